import type { Context } from 'konva/lib/Context'
import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { useEffect, useMemo, useRef, type JSX } from 'react'
import { Shape } from 'react-konva'
import { groupBy } from '#shared/base/collections'
import { inflated } from '#shared/base/geometry'
import { objectsInDrawOrder } from '#shared/map/drawing/blits'
import { isArt, typeArtOf } from '#shared/map/drawing/typeArt'
import { geometryOf } from '#shared/map/gridGeometry'
import type { MapObject, ObjectLayer } from '#shared/map/model'
import type { ProjectTypes } from '#shared/types/model'
import { useImagesRevision } from '../../../canvas/images'
import { linkedTypes } from '../../../documents/projectTypes'
import { spriteNow, useSpritesRevision } from '../../../documents/referredDocuments'
import { loadAhead } from '../../../spriteDrawing/playback'
import type { LayerProps } from '../../tool'
import { isInView } from '../extent'
import { drawArt } from './drawArt'

interface Props extends LayerProps<ObjectLayer> {
  animated: boolean
  /** Where play has put an object. Undefined if it is gone. */
  placeOf: (object: MapObject) => MapObject | undefined
}

/** A later frame, or a tileset's offset, can reach outside an object's box. */
const OVERHANG_PIXELS = 128

/** What a game would draw of a layer: tiles, sprites and text. Outlines and names are `ObjectGuides`. */
export function ObjectLayerView({ map, layer, placed, visible, animated, placeOf }: Props): JSX.Element {
  useImagesRevision()
  const spritesRevision = useSpritesRevision()
  const [types, { grid }] = [linkedTypes(map), geometryOf(map)]
  const art = useMemo(
    () => objectsInDrawOrder(layer, grid).filter((object) => isArt(object, types)),
    [layer, grid, types],
  )
  useEffect(() => (animated ? loadSprites(art, types) : undefined), [art, types, animated, spritesRevision])
  const redraw = useRef<number>(undefined)
  useEffect(() => () => clearTimeout(redraw.current), [])

  function draw(context: Context, shape: KonvaShape): void {
    const timeMs = animated ? performance.now() : 0
    const view = inflated(visible, OVERHANG_PIXELS)
    let nextMs = Infinity
    for (const object of art.map(placeOf)) {
      if (object && isInView(map, object, view))
        nextMs = Math.min(nextMs, drawArt(context, map, object, timeMs, placed.tint))
    }
    clearTimeout(redraw.current)
    if (!animated || nextMs === Infinity) return
    redraw.current = window.setTimeout(() => shape.getLayer()?.batchDraw(), nextMs - timeMs)
  }

  return <Shape opacity={placed.opacity} sceneFunc={draw} />
}

export function loadSprites(objects: MapObject[], types: ProjectTypes): void {
  const shapes = objects
    .map((object) => typeArtOf(object, types) ?? object.shape)
    .filter((each) => each.kind === 'sprite')
  for (const [shape] of groupBy(shapes, ({ file, animation }) => JSON.stringify([file, animation])).values()) {
    const sprite = spriteNow(shape.file)
    if (sprite) loadAhead(sprite, shape)
  }
}
