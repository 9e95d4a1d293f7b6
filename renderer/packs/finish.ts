import { byId } from '#shared/base/collections'
import { warning } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { linkedPaths, mergeDocuments, serializeDocument } from '#shared/project/documents'
import { createSprite } from '#shared/sprite/create'
import type { Sprite } from '#shared/sprite/model'
import { call, runJob } from '../bridge/call'
import { takenFiles } from '../documents/newFiles'
import { openPaths } from '../documents/open'
import { signedContent, type FileToSave } from '../documents/ownFile'
import { closePack, type Pack } from '../documents/packs'
import { discardTabs } from '../documents/save'
import type { Tab } from '../documents/Tab'
import { openTab } from '../documents/tabs'
import { report, showStatus } from '../notices/notices'
import { relistFiles } from '../workspace/workspace'
import type { ReviewStore } from './review'

/** Writes all of the ticked sprites or none, and opens the first. */
export async function saveTicked(review: ReviewStore, pack: Pack & { kind: 'found' }): Promise<void> {
  const { workspace, folder } = pack
  const taken = takenFiles()
  const files: FileToSave[] = []
  for (const { name, content } of review.getState().drafts.filter(({ isTicked }) => isTicked)) {
    const art = linkedPaths(content)[0] ?? folder
    const file = await call('placeDocument', { name, kind: 'sprite', art, workspace, taken })
    const signed = await signedContent({ name, file, content })
    taken.push(file)
    files.push({ file, fingerprint: null, text: serializeDocument(signed, file) })
  }
  await runJob(t('app.save'), 'saveTogether', { files })
  closePack(pack)
  await relistFiles()
  await openPaths(files.slice(0, 1).map(({ file }) => file))
  showStatus(t('packs.saved', { count: files.length }))
}

/** One undo step in each tab that changed, and a new tab for each sprite that was split off. */
export function applyToTabs(review: ReviewStore, pack: Pack & { kind: 'open' }): void {
  const reviewed = byId(review.getState().drafts)
  const tabs = byId(pack.tabs)
  for (const { id, name, content } of reviewed.values())
    if (!tabs.has(id)) openTab({ name, file: null, content }, { unsaved: true })
  for (const { id, content: base } of review.getInitialState().drafts) {
    const [tab, result] = [tabs.get(id), reviewed.get(id)?.content]
    if (!tab || result === base) continue
    const isAsImported = tab.document.file === null && !tab.isDirty && tab.content === base
    if (!result && isAsImported) discardTabs([tab])
    else applyTo(tab, base, result ?? emptied(base))
    if (!result && tab.document.file !== null) report([warning(tab.document.file, 'packs.emptied')])
  }
  closePack(pack)
}

/** The tab may have changed since the review began, as when its art was repainted. Where the two disagree, it holds. */
function applyTo(tab: Tab<Sprite>, base: Sprite, result: Sprite): void {
  if (tab.content === base) return tab.edit(() => result)
  const { content, conflicts } = mergeDocuments(base, tab.content, result)
  tab.edit(() => content)
  const { file, name } = tab.document
  if (conflicts.length > 0) report([warning(file ?? name, 'packs.partlyApplied')])
}

/** What is left of a sprite that was merged into another. Its file is the user's to delete, since maps may place it. */
function emptied({ exports }: Sprite): Sprite {
  return createSprite(exports ? { exports } : {})
}
