import { pick } from 'es-toolkit'
import { stemOf } from '../../../base/names'
import type { MapObject, Property, TextShape } from '../../../map/model'
import { labelOf } from '../../notes'
import { toTiledColor, type TiledObject, type TiledText } from '../schema'
import { exportProperties, type ExportContext } from './context'

export function exportObject(object: MapObject, id: number | undefined, context: ExportContext): TiledObject {
  const { name, type = '', x, y, width, height, rotation, visible } = object
  const properties = exportProperties(object, context)
  return { id, name, type, x, y, width, height, rotation, visible, properties, ...exportShape(object, context) }
}

function exportShape(object: MapObject, context: ExportContext): TiledObject {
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
      return { gid: context.gidFor(shape.cell) || undefined }
    case 'sprite': {
      context.notes.add('tiled.spritesAsPoints', labelOf(object) || stemOf(shape.file))
      const said: Property[] = [
        { name: 'sprite', type: 'string', value: stemOf(shape.file) },
        { name: 'animation', type: 'string', value: shape.animation ?? '' },
        { name: 'flipX', type: 'bool', value: shape.flipX ?? false },
      ]
      const byName = new Map([...said, ...(object.properties ?? [])].map((property) => [property.name, property]))
      return {
        point: true,
        width: 0,
        height: 0,
        properties: exportProperties({ properties: [...byName.values()] }, context),
      }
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
