import { intersection, type Rect } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { stemOf } from '../../base/names'
import { readImage, type Reading } from '../../convert/maps/reading'
import { boundsOf } from '../../imaging/image'
import { makeCell } from '../../map/cell'
import { createCollection, createImageLayer, createObject, createObjectLayer } from '../../map/create'
import type { Layer, MapTileset, SizedImage } from '../../map/model'
import type { LdtkLevel } from './schema'
import { BACKGROUND_SLOT } from './tilesets'

/** A level's background image: an image layer or, where it is cropped or scaled, a tile object. */
export async function backgroundOf(level: LdtkLevel, reading: Reading): Promise<{ layer?: Layer; use?: MapTileset }> {
  const { bgRelPath, bgPos, bgPivotX, bgPivotY, pxWid, pxHei, __bgPos: placed } = level
  const [left, top, width, height] = placed?.cropRect ?? [0, 0, pxWid, pxHei]
  const stated = { width: Math.max(1, Math.ceil(left + width)), height: Math.max(1, Math.ceil(top + height)) }
  const image = await readImage({ image: bgRelPath }, stated, reading)
  if (!image) return {}
  const named = { id: derivedId('layer', 'background'), name: stemOf(image.file), locked: true, isBackground: true }
  if (bgPos === 'Repeat') {
    const offset = {
      x: Math.trunc(bgPivotX * (pxWid - image.width)) + 0,
      y: Math.trunc(bgPivotY * (pxHei - image.height)) + 0,
    }
    return { layer: createImageLayer({ ...named, image, offset, repeatX: true, repeatY: true }) }
  }

  const [[x, y], [scaleX, scaleY]] = [placed?.topLeftPx ?? [0, 0], placed?.scale ?? [1, 1]]
  const crop = { x: Math.round(left), y: Math.round(top), width: Math.round(width), height: Math.round(height) }
  const rect = intersection(crop, boundsOf(image)) ?? boundsOf(image)
  if (scaleX === 1 && scaleY === 1 && rect.width === image.width && rect.height === image.height)
    return { layer: createImageLayer({ ...named, image, offset: { x, y } }) }
  const object = createObject({
    id: derivedId('background', level.uid),
    shape: { kind: 'tile', cell: makeCell(BACKGROUND_SLOT, 0) },
    x,
    y,
    width: Math.round(Math.abs(width * scaleX)),
    height: Math.round(Math.abs(height * scaleY)),
  })
  const use = collectionOf(`${level.identifier}_background`, BACKGROUND_SLOT, [{ image, rect }])
  return { layer: createObjectLayer({ ...named, objects: [object] }), use }
}

/** A tileset of one map's own, made of parts of images. */
export function collectionOf(name: string, slot: number, parts: { image: SizedImage; rect: Rect }[]): MapTileset {
  const sized = createCollection(
    name,
    parts.map(({ image, rect: { width, height } }) => ({ ...image, width, height })),
  )
  const tiles = new Map(parts.map(({ image, rect }, key) => [key, { image, rect }]))
  return { id: derivedId('own tileset', slot), slot, tileset: { ...sized, objectAlignment: 'topleft', tiles } }
}
