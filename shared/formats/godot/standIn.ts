import { SIGN, signPixels, signPlace, standInOf } from '../../adapters/standInLooks'
import { compileObject } from '../../map/compile/compileParts'
import type { MapObject } from '../../map/model'
import type { MapWriter } from './MapWriter'
import { bytes, color, dictionary, float, points, vector2 } from './values'

/** For an object that has no art: if it acts, the box that the web adapters draw. The addon shows it in play. */
export function addStandIn({ map, scene, names }: MapWriter, object: MapObject, parent: string): void {
  const standIn = standInOf(map, compileObject(object, { x: 0, y: 0 }, { map, ...names, gidOf: () => 0 }))
  if (!standIn) return
  const { corners, pivot } = standIn.box
  const box = scene.addChild(parent, 'StandIn', 'Polygon2D', {
    visible: 'false',
    rotation: object.rotation !== 0 && float((-object.rotation * Math.PI) / 180),
    color: color(standIn.color),
    polygon: points(corners),
  })
  const pixels = Uint8Array.from(signPixels(standIn.sign).flatMap((isDrawn) => [255, isDrawn ? 255 : 0]))
  const side = String(SIGN.side)
  const data = dictionary({ data: bytes(pixels), format: '"LumAlpha8"', height: side, mipmaps: 'false', width: side })
  const { x, y, scale } = signPlace(standIn.box)
  scene.addChild(box, 'Sign', 'Sprite2D', {
    modulate: color(SIGN.color),
    position: vector2({ x: x - pivot[0], y: y - pivot[1] }),
    scale: vector2({ x: scale, y: scale }),
    texture: scene.resource('ImageTexture', { image: scene.resource('Image', { data }) }),
    centered: 'false',
  })
}
