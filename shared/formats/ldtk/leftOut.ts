import type { Notes } from '../../convert/notes'
import type { MessageKey } from '../../messages/translate'
import type { LoadedProject } from './readProject'
import type { FieldDefinition } from './schema'
import { tilesetUidOf } from './sheets'

/** Lists the settings of a project that Framefall has no place for. */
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

  const isOwnArt = (uid: number | undefined): boolean => uid !== undefined && !icons.has(uid)
  note('ldtk.valueIcons', allEnums, ({ iconTilesetUid }) => isOwnArt(iconTilesetUid))
  note('ldtk.valueIcons', layers, ({ intGridValues }) => intGridValues.some(({ tile }) => tile))
  note('ldtk.parallaxScaling', layers, (layer) => layer.parallaxScaling && layer.parallaxFactorX !== 0)
  note('ldtk.layerTags', layers, ({ requiredTags, excludedTags }) => requiredTags.length + excludedTags.length > 0)
  note('ldtk.limits', entities, ({ maxCount }) => maxCount > 0)
  note('ldtk.limits', fields, isRestricted)
  note('ldtk.docs', [...layers, ...entities, ...fields], ({ doc }) => doc)
  note('ldtk.externalEnums', externalEnums, ({ externalRelPath }) => externalRelPath)
  note('ldtk.savedSelections', tilesets, ({ savedSelections }) => savedSelections.length > 0)
  note('ldtk.biomeFields', levelFields, ({ uid }) => layers.some(({ biomeFieldUid }) => biomeFieldUid === uid))
  if (project.customCommands.length > 0) notes.add('ldtk.commands')
  if (project.toc.length > 0) notes.add('ldtk.toc')
}

function named(fields: FieldDefinition[], prefix: string): FieldDefinition[] {
  return fields.map((field) => ({ ...field, identifier: prefix + field.identifier }))
}

function isRestricted(field: FieldDefinition): boolean {
  const { __type, regex, arrayMinLength, arrayMaxLength, acceptFileTypes, allowedRefs = 'Any' } = field
  const limitsTargets = __type.includes('EntityRef') && allowedRefs !== 'Any'
  return limitsTargets || acceptFileTypes.length > 0 || [regex, arrayMinLength, arrayMaxLength].some(Boolean)
}
