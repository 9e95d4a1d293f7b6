import { dirname } from 'pathe'
import { derivedId } from '../../../base/ids'
import { labelOf } from '../../../convert/notes'
import {
  fromTiledColor,
  overridden,
  type TiledObject,
  type TiledProperty,
  type TiledText,
} from '../../../convert/tiled/schema'
import { importedPath } from '../../../map/filePaths'
import { listOf } from '../../../map/instances'
import type { Annotated, MapObject, ObjectId, Property, Shape, TextShape } from '../../../map/model'
import type { TiledReading } from './Classes'

export function labelOfTiled({ id, name, type, class: className, x, y }: TiledObject): string {
  return labelOf({ name, type: type || className, tiledId: id, x, y })
}

export function importObject(tiled: TiledObject, id: ObjectId, shape: Shape, reading: TiledReading): MapObject {
  const { name = '', x = 0, y = 0, width = 0, height = 0, rotation = 0, visible = true, opacity = 1 } = tiled
  const object: MapObject = { id, name, x, y, width, height, rotation, visible, shape }
  if (tiled.id) object.tiledId = tiled.id
  if (opacity < 1) object.opacity = Math.max(0, opacity)
  // Not spread, here and below: that takes several times as long, and a map may have 100,000 objects.
  return Object.assign(
    object,
    importAnnotations({ class: tiled.type || tiled.class, properties: tiled.properties }, reading),
  )
}

/** Any shape but a tile, which takes the map's tilesets to understand. */
export function importShape(tiled: TiledObject, { notes }: TiledReading): Shape {
  if (tiled.polygon) return { kind: 'polygon', points: tiled.polygon }
  if (tiled.polyline) return { kind: 'polyline', points: tiled.polyline }
  if (tiled.text) return importText(tiled.text)
  if (tiled.point) return { kind: 'point' }
  if (tiled.capsule) notes.add('tiled.capsules', labelOfTiled(tiled))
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

/** The same for the object and for the properties that refer to it. */
export function objectIdFor(tiledId: number): ObjectId {
  return derivedId('object', tiledId)
}

type TiledAnnotations = Pick<TiledObject, 'class' | 'properties'>

export function importAnnotations(
  { class: type, properties = [] }: TiledAnnotations,
  reading: TiledReading,
): Annotated {
  const annotated: Annotated = type ? { type } : {}
  const typed = properties.map((property) => reading.classes.typed(property, type))
  if (typed.length > 0) annotated.properties = importProperties(typed, reading)
  return annotated
}

function importProperties(properties: TiledProperty[], reading: TiledReading): Property[] {
  return overridden(properties.map((property) => importProperty(property, reading)))
}

function importProperty(tiled: TiledProperty, reading: TiledReading): Property {
  const property = importValue(tiled, reading)
  return tiled.propertytype ? { customType: tiled.propertytype, ...property } : property
}

function importValue({ name, type, value, members }: TiledProperty, reading: TiledReading): Property {
  const odd = <Value>(taken: Value): Value => {
    reading.notes.add('tiled.oddValues', `${name} (${JSON.stringify(value)?.slice(0, 40)})`)
    return taken
  }
  // Old files and other tools' files quote their numbers and flags.
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? undefined) || ''

  switch (type) {
    case 'string':
      return { name, type, value: text }
    case 'int':
    case 'float':
      return { name, type, value: Number.isFinite(Number(text)) ? Number(text) : odd(0) }
    case 'bool':
      return {
        name,
        type,
        value: /^(true|false|1|0|)$/.test(text) ? text === 'true' || text === '1' : odd(!/^false$/i.test(text)),
      }
    case 'color':
      return { name, type, value: fromTiledColor(text) ?? '' }
    case 'file':
      return {
        name,
        type,
        value: '',
        ...(text && importedPath(text, dirname(reading.file), dirname(reading.notes.file))),
      }
    case 'object':
      return { name, type, value: Number(text) > 0 ? objectIdFor(Number(text)) : '' }
    case 'class':
      return { name, type, value: importProperties(members ?? [], reading) }
    case 'list':
      return { name, ...listOf((members ?? odd([])).map((item) => importProperty(item, reading))) }
    default:
      reading.notes.add('tiled.unknownPropertyTypes', `${name} (${type})`)
      return { name, type: 'string', value: text }
  }
}
