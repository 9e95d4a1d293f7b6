import { labelOf } from '../../../convert/notes'
import { fromTiledColor, type TiledObject, type TiledText } from '../../../convert/tiled/schema'
import type { MapObject, ObjectId, Shape, TextShape } from '../../../map/model'
import { importAnnotations } from './properties'
import type { Reading } from './reading'

export function importObject(tiled: TiledObject, id: ObjectId, shape: Shape, reading: Reading): MapObject {
  const { name = '', x = 0, y = 0, width = 0, height = 0, rotation = 0, visible = true, opacity = 1 } = tiled
  if (opacity !== 1) reading.notes.add('tiled.objectOpacities', labelOf({ name, tiledId: tiled.id }))
  return {
    id,
    ...(tiled.id && { tiledId: tiled.id }),
    name,
    x,
    y,
    width,
    height,
    rotation,
    visible,
    shape,
    ...importAnnotations(tiled.type || tiled.class, tiled.properties, reading),
  }
}

/** Any shape but a tile, which takes the map's tilesets to understand. */
export function importShape(tiled: TiledObject, { notes }: Reading): Shape {
  if (tiled.polygon) return { kind: 'polygon', points: tiled.polygon }
  if (tiled.polyline) return { kind: 'polyline', points: tiled.polyline }
  if (tiled.text) return importText(tiled.text)
  if (tiled.point) return { kind: 'point' }
  if (tiled.capsule) notes.add('tiled.capsules', labelOf({ name: tiled.name ?? '', tiledId: tiled.id }))
  return { kind: tiled.ellipse || tiled.capsule ? 'ellipse' : 'rectangle' }
}

function importText({ fontfamily, pixelsize, color, halign, valign, ...sameNames }: TiledText): TextShape {
  return {
    kind: 'text',
    ...sameNames,
    fontFamily: fontfamily,
    pixelSize: pixelsize,
    color: fromTiledColor(color),
    horizontalAlign: halign,
    verticalAlign: valign,
  }
}
