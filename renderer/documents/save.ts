import { basename, dirname } from 'pathe'
import { stemOf } from '#shared/base/names'
import { Cancelled, InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentKindOf, linkedPaths, serializeDocument, type NamedDocument } from '#shared/project/documents'
import { call, runJob } from '../bridge/call'
import { attempt, report, showStatus } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { workspaceFolder } from '../workspace/workspace'
import { confirmOverwrite, inTurn, noteOwnFile } from './ownFile'
import { forgetRecoveryCopies } from './recoveryCopies'
import { saveSharedTilesets, takeInChangesElsewhere } from './sharedTilesets'
import type { Tab } from './Tab'
import { removeTab, tabOfFile, tabsOfKind, useTabs } from './tabs'

/** Resolves to whether it was saved. When it was not, the tab stays dirty and the reason stays on screen. */
export function saveTab(tab: Tab, { chooseFile = false } = {}): Promise<boolean> {
  const topic = `save ${tab.id}`
  return attempt(async () => {
    // A document that was opened under another extension gets a name by which a workspace will know it.
    const isMisnamed = documentKindOf(tab.document.file ?? '') !== tab.content.kind
    const file = (chooseFile || isMisnamed ? null : tab.document.file) ?? (await chooseFileFor(tab))
    if (file === tab.document.file && tab.content.kind !== 'tileset') await confirmOverwrite(tab, file)
    await settleTilesets(tab, file)
    const saved = { name: stemOf(file), file, content: tab.content }
    await inTurn(() => write(saved).then(() => noteOwnFile(tab, file)))
    tab.markSaved(saved)
    report([], topic)
    showStatus(t('app.saved', { name: basename(file) }))
  }, topic)
}

function write({ file, content }: Pick<NamedDocument, 'content'> & { file: string }): Promise<unknown> {
  return runJob(t('app.save'), 'save', { file, text: serializeDocument(content, file) })
}

export async function saveTabs(tabs: Tab[]): Promise<boolean> {
  for (const tab of tabs) if (!(await saveTab(tab))) return false
  return true
}

export async function closeTab(tab: Tab): Promise<void> {
  if (await mayClose([tab])) removeTab(tab)
}

export async function closeWindow(): Promise<void> {
  if (!(await mayClose(useTabs.getState().tabs))) return
  await forgetRecoveryCopies()
  await call('close', undefined)
}

/** Where a file picker for this document should start. */
export function folderNear({ file, content }: NamedDocument): string | undefined {
  const [linked] = linkedPaths(content)
  return file === null ? (workspaceFolder() ?? (linked && dirname(linked))) : dirname(file)
}

/** A shared tileset has many editors, and none may save over another's work unasked. */
async function settleTilesets(tab: Tab, file: string): Promise<void> {
  const [[map], [tileset]] = [tabsOfKind([tab], 'map'), tabsOfKind([tab], 'tileset')]
  if (map) await saveSharedTilesets(map, (shared) => inTurn(() => write(shared)))
  if (tileset?.document.file === file) await takeInChangesElsewhere(tileset)
}

async function chooseFileFor(tab: Tab): Promise<string> {
  const { name, content } = tab.document
  const file = await call('chooseSaveFile', { name, kind: content.kind, near: folderNear(tab.document) })
  if (file === null) throw new Cancelled()
  if ((tabOfFile(file) ?? tab) !== tab) throw new InputError(file, 'app.openElsewhere')
  return file
}

async function mayClose(tabs: Tab[]): Promise<boolean> {
  const dirty = tabs.filter((tab) => tab.isDirty)
  if (dirty.length === 0) return true
  const answer = await ask({
    title: t('app.unsavedTitle'),
    text: t('app.unsavedText', { names: dirty.map((tab) => tab.document.name).join(', ') }),
    choices: ['app.discard', 'app.save'],
  })
  return answer === 'app.discard' || (answer === 'app.save' && (await saveTabs(dirty)))
}
