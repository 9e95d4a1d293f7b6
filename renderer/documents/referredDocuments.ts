// Reads into the store the documents that others refer to: shared tilesets, types, placed sprites, players, attachments and effects.

import { create } from 'zustand'
import { compareNaturally } from '#shared/base/names'
import { InputError, toProblem, unlessFailed, warning, type Problem } from '#shared/base/problems'
import { allObjects } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import {
  documentKindOf,
  documentsReferredTo,
  exportBeside,
  spritesShippedWith,
  type Content,
  type NamedDocument,
} from '#shared/project/documents'
import type { OpenDocument } from '#shared/project/openDocument'
import type { Sprite } from '#shared/sprite/model'
import type { ProjectTypes } from '#shared/types/model'
import { call } from '../bridge/call'
import { useWorkspace } from '../workspace/workspace'
import { reportNewLayouts } from './newLayouts'
import { fingerprints } from './ownFile'
import { documentStore, type Tab } from './Tab'
import { tabsOfKind, useTabs } from './tabs'

const loading = new Map<string, Promise<void>>()
const unreadable = new Map<string, Problem>()
/** Exported sprites, by the files of the documents that they stand in for. */
const standIns = new Map<string, Content>()

/** Changes whenever `spriteNow` or `typesNow` may answer differently, but for the active tab's own document. */
export const useSpritesRevision = create(() => 0)

documentStore.subscribe((changed) => {
  const active = useTabs.getState().active?.source
  if (changed.some((document) => document !== active && ['sprite', 'types'].includes(document.content.kind))) announce()
})

export function spriteNow(file: string): Sprite | null | undefined {
  const content = contentNow(file)
  return content && (content.kind === 'sprite' ? content : null)
}

/** Throws the reason why there is none. */
export async function loadSprite(file: string): Promise<Sprite> {
  await load(file)
  const [sprite, problem] = [spriteNow(file), unreadable.get(file)]
  if (sprite) return sprite
  throw new InputError(file, problem?.key ?? 'app.notADocument', problem?.values)
}

export function typesNow(file: string): ProjectTypes | null | undefined {
  const content = contentNow(file)
  return content && (content.kind === 'types' ? content : null)
}

/** With its unsaved work. Undefined while it loads, and null when it cannot be read. */
function contentNow(file: string): Content | null | undefined {
  const content = documentStore.find(file)?.content
  if (content) return content
  void load(file)
  return standIns.get(file) ?? (unreadable.has(file) ? null : undefined)
}

/** Resolves to a warning for each that cannot be read. */
export async function loadReferred({ file: own, content }: OpenDocument): Promise<Problem[]> {
  const files = documentsReferredTo(content)
  await load(...files)
  const exported = own === null ? await loadStandIns(content) : []
  return files.flatMap((file) =>
    documentStore.find(file) || exported.includes(file) ? [] : (unreadable.get(file) ?? []),
  )
}

/** An export that was opened finds its sprites among the exports beside it. Resolves to the files that have a stand-in. */
export async function loadStandIns(holder: Content): Promise<string[]> {
  const found: string[] = []
  const files = new Set(spritesShippedWith(holder))
  // The set grows meanwhile.
  for (const file of files) {
    await load(file)
    if (unreadable.get(file)?.key !== 'files.missing') continue
    const [exported] = (await unlessFailed(call('importFile', { file: exportBeside(file) })))?.documents ?? []
    if (exported?.content.kind !== 'sprite') continue
    standIns.set(file, exported.content)
    found.push(file)
    for (const held of spritesShippedWith(exported.content)) files.add(held)
  }
  if (found.length > 0) announce()
  return found
}

/** With what it refers to in turn. Throws the reason why it cannot be read. */
export async function readReferred(file: string): Promise<OpenDocument> {
  unreadable.delete(file)
  await load(file)
  const document = documentStore.find(file)
  if (!document) throw InputError.from(unreadable.get(file) ?? warning(file, 'files.missing'))
  await loadReferred(document)
  return document
}

/** Has the unreadable files that may have changed tried again. */
export function retryUnreadable(mayHaveChanged: (file: string) => boolean): void {
  const files = [...unreadable.keys()].filter(mayHaveChanged)
  for (const file of files) unreadable.delete(file)
  if (files.length > 0) announce()
}

/** They come into the store together, since the window would otherwise be laid out again for each of a world's rooms. */
async function load(...files: string[]): Promise<void> {
  const unread = files.filter((file) => !documentStore.find(file) && !unreadable.has(file) && !loading.has(file))
  const reading = Promise.all(unread.map(read)).then((documents) => {
    for (const file of unread) loading.delete(file)
    for (const { document, fingerprint } of documents.flat())
      if (!documentStore.find(document.file)) fingerprints.set(documentStore.add(document), fingerprint)
  })
  for (const file of unread) loading.set(file, reading)
  await Promise.all(files.flatMap((file) => loading.get(file) ?? []))
}

/** Empty where it cannot be read. */
async function read(file: string): Promise<{ document: NamedDocument; fingerprint: string | null }[]> {
  // Taken first, so that a change during the reading is not missed. The reading says what is wrong with the file.
  const fingerprint = await call('fingerprint', { file }).catch(() => null)
  try {
    const { documents, problems } = await call('importFile', { file })
    const [document] = documents
    if (document?.file !== file) throw new InputError(file, 'app.notADocument')
    reportNewLayouts(problems)
    return [{ document, fingerprint }]
  } catch (error) {
    unreadable.set(file, { ...toProblem(error, file), severity: 'warning' })
    announce()
    return []
  }
}

function announce(): void {
  useSpritesRevision.setState((revision) => revision + 1, true)
  useTabs.getState().active?.announce()
}

/** The saved sprites that a map could use: the workspace's, the open ones and its own. */
export function spriteFiles(tab: Tab<GameMap>): string[] {
  const files = [
    ...useWorkspace.getState().files.filter((file) => documentKindOf(file) === 'sprite'),
    ...tabsOfKind(useTabs.getState().tabs, 'sprite').flatMap(({ document }) => document.file ?? []),
    ...allObjects(tab.content).flatMap(({ shape }) => (shape.kind === 'sprite' ? shape.file : [])),
    ...(tab.content.player ? [tab.content.player.sprite] : []),
  ]
  return [...new Set(files)].sort(compareNaturally)
}
