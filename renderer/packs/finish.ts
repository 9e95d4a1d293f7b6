import { t } from '#shared/messages/translate'
import { documentKindOf, linkedPaths, type NamedDocument } from '#shared/project/documents'
import { call } from '../bridge/call'
import { openPaths } from '../documents/open'
import { writeDocument } from '../documents/ownFile'
import { closePack, type Pack } from '../documents/packs'
import { documentStore } from '../documents/Tab'
import { openTab, useTabs } from '../documents/tabs'
import { showStatus } from '../notices/notices'
import { relistFiles, useWorkspace } from '../workspace/workspace'
import type { Review } from './review'

/** Writes the ticked sprites, and opens the first. If one fails, those not yet written stay in the review. */
export async function saveTicked(review: Review, pack: Pack & { kind: 'found' }): Promise<void> {
  const { workspace, folder } = pack
  const held = documentStore.documents.flatMap(({ file }) => file ?? [])
  const taken = [...useWorkspace.getState().files.filter(documentKindOf), ...held]
  const files = new Map<string, string>()
  try {
    for (const { id, name, content } of review.getState().drafts.filter(({ isTicked }) => isTicked)) {
      const art = linkedPaths(content)[0] ?? folder
      const file = await call('placeDocument', { name, kind: 'sprite', art, workspace, taken })
      await writeWithoutTab({ name, file: null, content }, file)
      taken.push(file)
      files.set(id, file)
    }
  } catch (error) {
    review.setState(({ drafts }) => ({ drafts: drafts.filter(({ id }) => !files.has(id)), past: [] }))
    throw error
  }
  closePack(pack)
  await relistFiles()
  await openPaths([...files.values()].slice(0, 1))
  showStatus(t('packs.saved', { count: files.size }))
}

async function writeWithoutTab(document: NamedDocument, newFile: string): Promise<void> {
  try {
    await writeDocument(documentStore.add(document), { newFile })
  } finally {
    documentStore.keepOnly(useTabs.getState().tabs.map(({ source }) => source))
  }
}

/** One undo step in each tab that changed, and a new tab for each sprite that was split off. */
export function applyToTabs(review: Review, pack: Pack & { kind: 'open' }): void {
  const before = new Map(review.getInitialState().drafts.map(({ id, content }) => [id, content]))
  for (const { id, name, content } of review.getState().drafts) {
    const tab = pack.tabs.find((each) => each.id === id)
    if (!tab) openTab({ name, file: null, content }, { unsaved: true })
    else if (content !== before.get(id)) tab.edit(() => content)
  }
  closePack(pack)
}
