import { basename } from 'pathe'
import { Cancelled, InputError } from '#shared/base/problems'
import { unsavedTilesets, updateTileset, withTilesetSaved } from '#shared/map/edits/tilesets'
import type { GameMap, Tileset } from '#shared/map/model'
import { isSameTileset, mergeTilesets } from '#shared/map/stored/mergeTilesets'
import { t } from '#shared/messages/translate'
import type { NamedDocument } from '#shared/project/documents'
import { call } from '../bridge/call'
import { ask } from '../ui/Dialog'
import type { Edit, Tab } from './Tab'
import { tabOfFile } from './tabs'

type Write = (document: Pick<NamedDocument, 'content'> & { file: string }) => Promise<unknown>

/** Writes the shared tilesets that were edited through a map. Other open maps then see their files change. */
export async function saveSharedTilesets(tab: Tab<GameMap>, write: Write): Promise<void> {
  const next = (): ReturnType<typeof unsavedTilesets>[number] | undefined => unsavedTilesets(tab.content)[0]
  // Asked afresh each time, so that an edit made during a write is not taken for saved.
  for (let unsaved = next(); unsaved; unsaved = next()) {
    const { id, file, base } = unsaved
    const merge = base && (await changesElsewhere(file, base, unsaved.content))
    if (merge) tab.edit((map) => updateTileset(map, id, merge))
    const written = unsavedTilesets(tab.content).find((each) => each.id === id)
    if (!written) continue
    await write(written)
    tab.rewrite((map) => withTilesetSaved(map, written))
    const own = tabOfFile(file)
    if (own && !own.isDirty) own.follow(written.content)
  }
}

/** Before a tileset's own tab is saved over its file, which a map may have saved meanwhile. */
export async function takeInChangesElsewhere(tab: Tab<Tileset>): Promise<void> {
  const { file, saved } = tab.store.getState()
  const merge = file !== null && saved && (await changesElsewhere(file, saved, tab.content))
  if (merge) tab.edit(merge)
}

/** The edit that takes in what the file has gained since it held `base`, if it has and the user wants it. */
async function changesElsewhere(file: string, base: Tileset, ours: Tileset): Promise<Edit<Tileset> | undefined> {
  const theirs = await readStored(file)
  if (!theirs || isSameTileset(theirs, base, file) || isSameTileset(theirs, ours, file)) return undefined
  const merge: Edit<Tileset> = (tileset) => mergeTilesets(base, tileset, theirs, file)
  if (isSameTileset(ours, base, file)) return merge
  const answer = await ask({
    title: t('tileset.clashTitle', { name: basename(file) }),
    text: t('tileset.clashText'),
    choices: ['tileset.overwrite', 'tileset.merge'],
  })
  if (answer === null) throw new Cancelled()
  return answer === 'tileset.merge' ? merge : undefined
}

/** Undefined when there is nothing to keep: the file is gone, or is damaged and the user gives it up. */
async function readStored(file: string): Promise<Tileset | undefined> {
  try {
    const content = (await call('importFile', { file })).documents[0]?.content
    return content?.kind === 'tileset' ? content : undefined
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    if (error.problem.key === 'files.missing') return undefined
    const title = t('tileset.cannotRead', { name: basename(file) })
    if (!(await ask({ title, text: error.message, choices: ['tileset.overwrite'] }))) throw new Cancelled()
    return undefined
  }
}
