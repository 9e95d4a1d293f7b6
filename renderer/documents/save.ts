import { difference, uniq } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { Cancelled, InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentKindOf, linkedPaths, type NamedDocument } from '#shared/project/documents'
import { isDirty, type OpenDocument } from '#shared/project/openDocument'
import { call } from '../bridge/call'
import { attempt, report, showStatus } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { workspaceFolder } from '../workspace/workspace'
import { workspaceEditsSaved } from './editWorkspace'
import { writeDocument } from './ownFile'
import { forgetRecoveryCopies } from './recoveryCopies'
import { documentStore, Tab } from './Tab'
import { removeTab, useTabs } from './tabs'

/** Resolves to whether it was saved. When it was not, the tab stays dirty and the reason stays on screen. */
export function saveTab(tab: Tab, { chooseFile = false } = {}): Promise<boolean> {
  const topic = `save ${tab.id}`
  return attempt(async () => {
    // A rename that was typed just now belongs in this save.
    await workspaceEditsSaved()
    // A document that was opened under another extension gets a name by which a workspace will know it.
    const isMisnamed = documentKindOf(tab.document.file ?? '') !== tab.content.kind
    const file = (chooseFile || isMisnamed ? null : tab.document.file) ?? (await chooseFileFor(tab))
    for (const part of documentStore.unsavedWith(tab.source)) {
      if (part !== tab.source && part.file !== null) await writeDocument(part, part.file)
    }
    await writeDocument(tab.source, file)
    report([], topic)
    showStatus(t('app.saved', { name: basename(file) }))
  }, topic)
}

export async function saveTabs(tabs: Tab[]): Promise<boolean> {
  // Saving one may have saved the next, which is a part of it.
  for (const tab of tabs) if (tab.isDirty && !(await saveTab(tab))) return false
  return true
}

export async function closeTab(tab: Tab): Promise<void> {
  if (!(await mayClose([tab]))) return
  const givenUp = unsavedOnlyIn([tab])
  removeTab(tab)
  documentStore.discard(...givenUp)
}

export async function closeWindow(): Promise<void> {
  await workspaceEditsSaved()
  if (!(await mayClose(useTabs.getState().tabs))) return
  // Closed documents that followed the work which is given up go back with it.
  documentStore.discard(...unsavedOnlyIn(useTabs.getState().tabs))
  if (!(await workspaceEditsSaved())) return
  await forgetRecoveryCopies()
  await call('close', undefined)
}

/** Where a file picker for this document should start. */
export function folderNear({ file, content }: NamedDocument): string | undefined {
  const [linked] = linkedPaths(content)
  return file === null ? (workspaceFolder() ?? (linked && dirname(linked))) : dirname(file)
}

/** Refuses a file for a new document if another that is open, or has unsaved work, is there. */
export function refuseIfOpen(file: string): void {
  const other = documentStore.find(file)
  if (other && (Tab.of(other) || isDirty(other))) throw new InputError(file, 'app.openElsewhere')
}

async function chooseFileFor(tab: Tab): Promise<string> {
  const { name, content } = tab.document
  const file = await call('chooseSaveFile', { name, kind: content.kind, near: folderNear(tab.document) })
  if (file === null) throw new Cancelled()
  if (file !== tab.document.file) refuseIfOpen(file)
  return file
}

/** The unsaved documents that no other tab could save, with or without a tab of their own. */
function unsavedOnlyIn(closing: Tab[]): OpenDocument[] {
  const unsavedIn = (tabs: Tab[]): OpenDocument[] => tabs.flatMap(({ source }) => documentStore.unsavedWith(source))
  return difference(uniq(unsavedIn(closing)), unsavedIn(difference(useTabs.getState().tabs, closing)))
}

async function mayClose(tabs: Tab[]): Promise<boolean> {
  const unsaved = unsavedOnlyIn(tabs)
  if (unsaved.length === 0) return true
  const answer = await ask({
    title: t('app.unsavedTitle'),
    text: t('app.unsavedText', { names: unsaved.map(({ name }) => name).join(', ') }),
    choices: ['app.discard', 'app.save'],
  })
  return answer === 'app.discard' || (answer === 'app.save' && (await saveTabs(tabs)))
}
