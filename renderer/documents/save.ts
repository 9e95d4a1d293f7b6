import { difference, uniq, without } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { create } from 'zustand'
import { listOfNames } from '#shared/base/names'
import { Cancelled, InputError } from '#shared/base/problems'
import { t, type MessageKey } from '#shared/messages/translate'
import { documentKindOf, linkedPaths, partFilesOf, type Content, type NamedDocument } from '#shared/project/documents'
import { pathsAfter, type FileMove } from '#shared/project/moves'
import { hasWork, isDirty, type OpenDocument } from '#shared/project/openDocument'
import { typesFilesOf } from '#shared/project/instances'
import { call } from '../bridge/call'
import { attempt, report, showStatus } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { workspaceFolder } from '../workspace/workspace'
import { workspaceEditsDone, workspaceEditsSaved } from './editWorkspace'
import { isGone } from './movedFiles'
import { placeNewDocument, takenFiles } from './newFiles'
import { betweenSaves, fingerprints, writeDocument } from './ownFile'
import { forgetRecoveryCopies } from './recoveryCopies'
import { documentStore, Tab } from './Tab'
import { removeTab, useTabs } from './tabs'

/** How many saves are under way, with those that wait for an answer. */
export const useSaveCount = create(() => 0)

/** Resolves to whether it was saved. When it was not, the tab stays dirty and the reason stays on screen. */
export function saveTab(tab: Tab, { chooseFile = false } = {}): Promise<boolean> {
  return saveAs(tab, async () => (chooseFile ? null : await currentFileOf(tab)) ?? chooseFileFor(tab))
}

/** Those with unsaved work, and those that have no document yet. */
export function unsavedTabs(): Tab[] {
  return useTabs.getState().tabs.filter(isUnsaved)
}

/** Asks for no file names. One that fails does not stop the rest. Resolves to whether all were saved. */
export async function saveTabs(tabs: Tab[]): Promise<boolean> {
  let count = 0
  for (const tab of tabs) {
    // Saving one may have saved the next, which is a part of it. And the user may have closed it meanwhile.
    const isDone = !isUnsaved(tab) || !useTabs.getState().tabs.includes(tab)
    if (isDone || (await saveAs(tab, async () => (await currentFileOf(tab)) ?? freeFileFor(tab)))) count++
  }
  if (tabs.length > 1) showStatus(t('browser.savedSome', { count, total: tabs.length }))
  return count === tabs.length
}

export function closeTab(tab: Tab): Promise<boolean> {
  return closeTabs([tab])
}

/** With one question for all their unsaved work. Resolves to whether they were closed. */
export async function closeTabs(tabs: Tab[]): Promise<boolean> {
  if (!(await mayClose(tabs))) return false
  discardTabs(tabs)
  return true
}

/** Closes them, and gives up their unsaved work. */
export function discardTabs(tabs: Tab[]): void {
  const givenUp = unsavedOnlyIn(tabs)
  for (const tab of tabs) removeTab(tab)
  documentStore.discard(...givenUp)
}

export async function closeWindow(): Promise<void> {
  await workspaceEditsDone()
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

function saveAs(tab: Tab, findFile: () => Promise<string>): Promise<boolean> {
  const topic = `save ${tab.id}`
  useSaveCount.setState((count) => count + 1)
  return attempt(async () => {
    // A rename that was typed just now belongs in this save.
    if (!(await workspaceEditsSaved())) throw new Cancelled()
    const file = await findFile()
    const newFile = file === tab.document.file ? undefined : file
    const { file: from, content } = tab.source
    if (newFile !== undefined && from !== null) {
      if (isOnlyPromised(tab.source)) documentStore.move(pathsAfter([{ from, to: newFile }]))
      else if (content.kind === 'world') await copyWithRooms(tab.source, { from, to: newFile })
    }
    for (const part of savedWith(tab)) {
      if (await isGone(part)) await askWhere(part, ['move.saveThere'])
      await writeDocument(part)
    }
    await writeDocument(tab.source, { newFile })
    report([], topic)
    showStatus(t('app.saved', { name: basename(file) }))
  }, topic).finally(() => useSaveCount.setState((count) => count - 1))
}

/** A new world or room has only been promised its file, which others name already. */
function isOnlyPromised(document: OpenDocument): boolean {
  return document.saved === null && !fingerprints.get(document)
}

/** A map is a room of one world only, so the saved world keeps its rooms, and the new one gets copies beside it. */
async function copyWithRooms(world: OpenDocument, move: FileMove): Promise<void> {
  const rooms = partFilesOf(world.content).flatMap((file) => documentStore.find(file) ?? [])
  const moves = [move]
  for (const { name, file: from } of rooms) {
    const reserved = moves.map(({ to }) => to)
    if (from !== null) moves.push({ from, to: (await placeNewDocument(name, 'map', move.to, reserved)).file })
  }
  await betweenSaves(async () => {
    for (const document of [world, ...rooms]) fingerprints.delete(document)
    documentStore.turnIntoCopies([world, ...rooms], pathsAfter(moves))
  })
}

/** It would otherwise be exported without the fields, the neighbours or the rooms that the window shows. */
function savedWith({ content, source }: Tab): OpenDocument[] {
  const held = (files: string[]): OpenDocument[] => files.flatMap((file) => documentStore.find(file) ?? [])
  const unsavedIn = (documents: OpenDocument[]): OpenDocument[] =>
    documents.flatMap((each) => documentStore.unsavedWith(each))
  const related = held(worldOrRoomsOf(content))
  const parts = unsavedIn([...related, source])
  const typesFiles = [content, ...[...related, ...parts].map((each) => each.content)].flatMap(typesFilesOf)
  return without(uniq([...unsavedIn(held(uniq(typesFiles))), ...parts]), source)
}

function worldOrRoomsOf(content: Content): string[] {
  if (content.kind === 'world') return content.rooms.map(({ file }) => file)
  return content.kind === 'map' && content.world ? [content.world] : []
}

function isUnsaved(tab: Tab): boolean {
  return tab.isDirty || tab.document.file === null
}

/** Its own file, wherever that has been moved. If it cannot be found, the user says. */
async function currentFileOf(tab: Tab): Promise<string | null> {
  if (!(await isGone(tab.source))) return ownFileOf(tab)
  const answer = await askWhere(tab.source, ['move.saveThere', 'app.saveAs'])
  return answer === 'app.saveAs' ? chooseFileFor(tab) : ownFileOf(tab)
}

async function askWhere<Choice extends MessageKey>({ file }: OpenDocument, choices: Choice[]): Promise<Choice> {
  const answer = await ask({
    title: t('move.goneTitle', { name: basename(file ?? '') }),
    text: t('move.goneText'),
    choices,
  })
  if (answer === null) throw new Cancelled()
  return answer
}

/** None for a document that was opened under another extension: it gets a name by which a workspace will know it. */
function ownFileOf({ document: { file, content } }: Tab): string | null {
  return file !== null && documentKindOf(file) === content.kind ? file : null
}

/** Beside what it was made from. Only a document with no art and no workspace has to be asked about. */
async function freeFileFor(tab: Tab): Promise<string> {
  const [{ origin }, { name, file, content }, workspace] = [tab, tab.document, workspaceFolder()]
  const art = file ?? (origin && 'file' in origin ? origin.file : linkedPaths(content)[0]) ?? workspace
  if (art === undefined) return chooseFileFor(tab)
  return call('placeDocument', { name, kind: content.kind, art, workspace, taken: takenFiles() })
}

async function chooseFileFor(tab: Tab): Promise<string> {
  const { name, content } = tab.document
  const file = await call('chooseSaveFile', { name, kind: content.kind, near: folderNear(tab.document) })
  if (file === null) throw new Cancelled()
  if (file !== tab.document.file) refuseIfOpen(file)
  return file
}

/** The unsaved documents that no other tab could save, with or without a tab of their own. */
export function unsavedOnlyIn(closing: Tab[]): OpenDocument[] {
  const unsavedIn = (tabs: Tab[]): OpenDocument[] => tabs.flatMap(({ source }) => documentStore.unsavedWith(source))
  return difference(uniq(unsavedIn(closing)), unsavedIn(difference(useTabs.getState().tabs, closing)))
}

async function mayClose(tabs: Tab[]): Promise<boolean> {
  const unsaved = unsavedOnlyIn(tabs).filter(hasWork)
  if (unsaved.length === 0) return true
  const [dirty, names] = [tabs.filter((tab) => tab.isDirty), listOfNames(unsaved)]
  const placesSome = dirty.length > 1 && dirty.some((tab) => ownFileOf(tab) === null)
  const answer = await ask({
    title: t('app.unsavedTitle'),
    text: t('app.unsavedText', { names }) + (placesSome ? ` ${t('browser.savedBeside')}` : ''),
    choices: ['app.discard', dirty.length > 1 ? 'app.saveAll' : 'app.save'],
  })
  if (answer === 'app.save' && dirty[0]) return saveTab(dirty[0])
  return answer === 'app.discard' || (answer === 'app.saveAll' && saveTabs(dirty))
}
