import type { Notes } from '../../convert/notes'
import type { MessageKey } from '../../messages/translate'
import type { LoadedProject } from './readProject'
import type { FieldDefinition } from './schema'
import { tilesetUidOf } from './sheets'

/** Lists the settings of a project that Framefall has no place for, but not those that only guide editing in LDtk. */
export function noteLeftOut(project: LoadedProject, notes: Notes): void {
  const { layers, entities, tilesets, enums, externalEnums, levelFields } = project.defs
  const fields = [...entities.flatMap((each) => named(each.fieldDefs, `${each.identifier}.`)), ...levelFields]
  const allEnums = [...enums, ...externalEnums]
  function note<Of extends { identifier: string }>(key: MessageKey, all: Of[], has: (each: Of) => unknown): void {
    for (const each of all) if (has(each)) notes.add(key, each.identifier)
  }

  const icons = new Set<number | undefined>(tilesets.flatMap(({ uid, embedAtlas }) => (embedAtlas ? uid : [])))
  note('ldtk.icons', layers, (layer) => icons.has(tilesetUidOf(layer)))
  note('ldtk.icons', entities, ({ tileRect }) => icons.has(tileRect?.tilesetUid))
  note('ldtk.icons', allEnums, ({ iconTilesetUid }) => icons.has(iconTilesetUid))
  note('ldtk.icons', fields, ({ tilesetUid }) => icons.has(tilesetUid))

  note('ldtk.parallaxScaling', layers, (layer) => layer.parallaxScaling && layer.parallaxFactorX !== 0)
  note('ldtk.externalEnums', externalEnums, ({ externalRelPath }) => externalRelPath)
  note('ldtk.biomeFields', levelFields, ({ uid }) => layers.some(({ biomeFieldUid }) => biomeFieldUid === uid))
  if (project.customCommands.length > 0) notes.add('ldtk.commands')
  if (project.toc.length > 0) notes.add('ldtk.toc')
}

function named(fields: FieldDefinition[], prefix: string): FieldDefinition[] {
  return fields.map((field) => ({ ...field, identifier: prefix + field.identifier }))
}
