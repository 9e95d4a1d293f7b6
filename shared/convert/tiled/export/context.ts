import type { Cell } from '../../../map/cell'
import type { FilePath } from '../../../map/filePaths'
import type { Annotated, ObjectId, Property, SizedImage } from '../../../map/model'
import type { Notes } from '../../notes'
import { toTiledColor, type TiledProperty } from '../schema'

export type Syntax = 'tmx' | 'tmj'

/** What the parts of one export share. */
export interface ExportContext {
  syntax: Syntax
  notes: Notes
  gidFor: (cell: Cell) => number
  objectIds: ReadonlyMap<ObjectId, number>
  /** The name that an image has in the output folder. */
  imageName(image: SizedImage): string
  filePath: FilePath
}

/** Tiled's numbers for layers or objects: the ones that they came with, and the next free ones for the rest. */
export function numberForTiled(items: { id: string; tiledId?: number }[]): { ids: Map<string, number>; next: number } {
  let next = items.reduce((highest, { tiledId = 0 }) => Math.max(highest, tiledId), 0) + 1
  const taken = new Set<number>()
  const ids = new Map<string, number>()
  for (const { id, tiledId = 0 } of items) {
    ids.set(id, tiledId > 0 && !taken.has(tiledId) ? tiledId : next++)
    taken.add(tiledId)
  }
  return { ids, next }
}

export function exportImage(
  image: SizedImage | undefined,
  context: ExportContext,
): { image?: string; imagewidth?: number; imageheight?: number } {
  return image ? { image: context.imageName(image), imagewidth: image.width, imageheight: image.height } : {}
}

export function exportProperties({ properties }: Annotated, context: ExportContext): TiledProperty[] | undefined {
  return properties?.length ? properties.map((property) => exportProperty(property, context)) : undefined
}

function exportProperty(property: Property, context: ExportContext): TiledProperty {
  const named = { name: property.name, type: property.type, propertytype: property.customType }
  switch (property.type) {
    case 'color':
      return { ...named, value: toTiledColor(property.value) }
    case 'file':
      return { ...named, value: context.filePath(property) }
    case 'object': {
      const value = context.objectIds.get(property.value) ?? 0
      if (value === 0 && property.value !== '') context.notes.add('tiled.danglingReferences', property.name)
      return { ...named, value }
    }
    case 'class': {
      const members = property.value.map((member) => exportProperty(member, context))
      if (context.syntax === 'tmx') return { ...named, members }
      return { ...named, value: Object.fromEntries(members.map(({ name, value }) => [name, value])) }
    }
    default:
      return { ...named, value: property.value }
  }
}
