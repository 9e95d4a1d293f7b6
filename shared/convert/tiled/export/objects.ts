import { omit, pick } from 'es-toolkit'
import { stemOf } from '../../../base/names'
import type { Cell } from '../../../map/cell'
import { placement, transformPoint } from '../../../map/drawing/matrix'
import { itemsOf } from '../../../map/instances'
import type { Annotated, MapObject, ObjectId, Property, TextShape } from '../../../map/model'
import { addressOf, type FilePath } from '../../../types/links'
import { labelOf, type Notes } from '../../notes'
import { overridden, toTiledColor, type TiledObject, type TiledProperty, type TiledText } from '../schema'

export type Syntax = 'tmx' | 'tmj'

/** What the parts of one export share. */
export interface Writing {
  syntax: Syntax
  notes: Notes
  gidFor: (cell: Cell) => number
  objectIds: ReadonlyMap<ObjectId, number>
  filePath: FilePath
}

export function exportObject(object: MapObject, id: number | undefined, writing: Writing): TiledObject {
  const { name, type = '', x, y, width, height, rotation, visible } = object
  const opacity = object.opacity === 1 ? undefined : object.opacity
  const properties = exportProperties(object, writing)
  return {
    id,
    name,
    type,
    x,
    y,
    width,
    height,
    rotation,
    opacity,
    visible,
    properties,
    ...exportShape(object, writing),
  }
}

function exportShape(object: MapObject, writing: Writing): TiledObject {
  const { shape } = object
  switch (shape.kind) {
    case 'rectangle':
      return {}
    case 'point':
    case 'ellipse':
      return { [shape.kind]: true }
    case 'polygon':
    case 'polyline':
      return { [shape.kind]: shape.points }
    case 'text':
      return { text: exportText(shape) }
    case 'tile':
      if (!shape.ofType?.box) return { gid: writing.gidFor(shape.cell) || undefined }
      // A game may collide with its box, which matters more than its picture.
      writing.notes.add('tiled.tilesAsBoxes', labelOf(object))
      return {}
    case 'sprite': {
      const { pivot } = shape
      // A type's sprite stands in a box, which a game may collide with.
      const hasBox = pivot !== undefined && object.width > 0 && object.height > 0
      writing.notes.add(
        hasBox ? 'tiled.spritesAsBoxes' : 'tiled.spritesAsPoints',
        labelOf(object) || stemOf(shape.file),
      )
      const said: Property[] = [
        { name: 'sprite', type: 'string', value: stemOf(shape.file) },
        { name: 'animation', type: 'string', value: shape.animation ?? '' },
        { name: 'flipX', type: 'bool', value: shape.flipX ?? false },
      ]
      if (hasBox)
        said.push({ name: 'pivotX', type: 'float', value: pivot.x }, { name: 'pivotY', type: 'float', value: pivot.y })
      const properties = exportProperties({ properties: overridden(said, object.properties) }, writing)
      if (!hasBox) return { point: true, width: 0, height: 0, properties }
      return { ...transformPoint(placement(object, object.rotation), { x: -pivot.x, y: -pivot.y }), properties }
    }
  }
}

function exportText(shape: TextShape): TiledText {
  return {
    text: shape.text,
    fontfamily: shape.fontFamily,
    pixelsize: shape.pixelSize,
    color: toTiledColor(shape.color),
    ...pick(shape, ['wrap', 'bold', 'italic', 'underline', 'strikeout', 'kerning']),
    halign: shape.horizontalAlign,
    valign: shape.verticalAlign,
  }
}

export function exportProperties({ properties }: Annotated, writing: Writing): TiledProperty[] | undefined {
  return properties?.length ? properties.map((property) => exportProperty(property, writing)) : undefined
}

function exportProperty(property: Property, writing: Writing): TiledProperty {
  const named = { name: property.name, type: property.type, propertytype: property.customType }
  switch (property.type) {
    case 'color':
      return { ...named, value: toTiledColor(property.value) }
    case 'file':
      return { ...named, value: writing.filePath(property) }
    case 'object': {
      // Tiled's own references stay within a map.
      if (property.room) return { ...named, type: 'string', value: addressOf(property) }
      const value = writing.objectIds.get(property.value) ?? 0
      if (value === 0 && property.value !== '') writing.notes.add('tiled.danglingReferences', property.name)
      return { ...named, value }
    }
    case 'json': {
      const items = itemsOf(property).map((item) => exportProperty(item, writing))
      if (!Array.isArray(property.value)) return { type: 'string', ...items[0], name: property.name }
      writing.notes.add('tiled.lists', property.name)
      if (writing.syntax === 'tmx') return { ...named, type: 'list', members: items }
      return { ...named, type: 'list', value: items.map((item) => omit(item, ['name'])) }
    }
    case 'class': {
      const members = property.value.map((member) => exportProperty(member, writing))
      if (writing.syntax === 'tmx') return { ...named, members }
      return { ...named, value: Object.fromEntries(members.map(({ name, value }) => [name, value])) }
    }
    default:
      return { name: property.name, type: property.type, propertytype: property.customType, value: property.value }
  }
}
