// What the store keeps of each document: its content, what is saved of it, and its history.

import { isAbsolute } from 'pathe'
import { isSame } from '../document/merge'
import { descriptorOf, type Content, type NamedDocument } from './documents'

export type Edit<Of> = (content: Of) => Of

/** An edit in progress. It shows live, and becomes one undo step or none. */
export interface Gesture<Of> {
  /** Applies an edit to the content as it was when the gesture began: for a drag. */
  preview(edit: Edit<Of>): void
  /** Applies an edit on top of the gesture so far: for a brush stroke. */
  extend(edit: Edit<Of>): void
  commit(): void
  cancel(): void
}

/** A document in the store, which alone changes it. Its `content` only names its parts: `resolve` gives it whole. */
export interface OpenDocument extends NamedDocument {
  readonly id: string
  /** What its file held when it was last read or written. Null when that is not known, or there is nothing to go back to. */
  saved: Content | null
  past: UndoStep[]
  future: UndoStep[]
  /** Undo has brought back a content from before its linked files changed. Whoever refreshes it clears this. */
  isStale: boolean
}

/** What one edit did to the document whose history it is in (under null), and to others (by their files, or else ids). */
export type UndoStep = Map<string | null, ContentChange>

export interface ContentChange {
  before: Content
  after: Content
  /** It was made in the file of a document that was closed. */
  isInFile?: boolean
}

/** A change to something that is no document, such as framefall.json, which an undo step takes back with the rest. */
export interface OutsideChange {
  undo(): void
  redo(): void
}

/** A change to a closed document. */
export interface FileChange extends ContentChange {
  file: string
}

/** Hears of an edit of several documents, its undo, redo or `discard`, and of what those need done to closed ones. */
export type JointEditListener = (changed: OpenDocument[], inFiles: FileChange[]) => void

export interface StoreEntry extends OpenDocument {
  /** Every part that its history may bring back. */
  readonly knownParts: Set<string>
  /** The parts that have unsaved edits made through it. */
  readonly editedParts: Set<string>
  /** What `editTogether`, and its undo and redo, did to it and others since it was saved. Those stand or fall with it. */
  unsavedTogether: UndoStep[]
  wasRefreshed: boolean
  /** What an import made of it since it was saved. It can be made again, so it is saved with the rest but is no work. */
  imported?: Content
}

/** Contents that differ only by a refresh are one revision. Any other is a revision by itself. */
const revisions = new WeakMap<Content, object>()

export function isOneRevision(a: Content, b: Content): boolean {
  return a === b || (revisions.get(a) ?? a) === revisions.get(b)
}

export function joinRevisions(known: Content, other: Content): void {
  const revision = revisions.get(known) ?? {}
  revisions.set(known, revision).set(other, revision)
}

export function isDirty({ content, saved }: OpenDocument): boolean {
  return saved === null || !isOneRevision(content, saved)
}

/** Whether giving it up would lose anything that the user did. */
export function hasWork(document: OpenDocument): boolean {
  const { content, imported } = entryOf(document)
  return isDirty(document) && !(imported && isOneRevision(content, imported))
}

export function takeImport(entry: StoreEntry, content: Content, isNew: boolean): void {
  if (!isNew && isSame(entry.content, content)) return
  if (isNew || !hasWork(entry)) entry.imported = content
  entry.content = content
}

export function noteEditedPart({ knownParts, editedParts }: StoreEntry, file: string): void {
  knownParts.add(file)
  editedParts.add(file)
}

const MAX_UNDO_STEPS = 1000
const outsideChanges = new WeakMap<UndoStep, OutsideChange>()

/** Unless it changed nothing. */
export function recordStep(entry: StoreEntry, step: UndoStep, outside?: OutsideChange): void {
  if (outside) outsideChanges.set(step, outside)
  else if (step.size === 0) return
  Object.assign(entry, { past: [...entry.past.slice(1 - MAX_UNDO_STEPS), step], future: [] })
}

const madeTogether = new WeakSet<UndoStep>()

export function isMadeTogether(step: UndoStep): boolean {
  return madeTogether.has(step)
}

/** Of a step that changed other documents along with this one. */
export function noteTogether(entry: StoreEntry, step: UndoStep): void {
  madeTogether.add(step)
  if (!isDirty(entry)) entry.unsavedTogether = []
  else if (step.has(null)) entry.unsavedTogether.push(step)
}

/** Undoes or redoes what a step did outside the documents, and hands its marks on to the step that leads back. */
export function noteReverted(entry: StoreEntry, step: UndoStep, reverted: UndoStep, way: keyof OutsideChange): void {
  if (madeTogether.has(step)) noteTogether(entry, reverted)
  const outside = outsideChanges.get(step)
  if (outside) outsideChanges.set(reverted, outside)
  outside?.[way]()
}

/** What a step did to other documents. Where one has no unsaved work, the change is in its file, and is undone there. */
export function changesElsewhere(step: UndoStep, find: (key: string) => OpenDocument | undefined): UndoStep {
  const others: UndoStep = new Map()
  for (const [key, change] of step) {
    if (key === null) continue
    const other = find(key)
    others.set(key, { isInFile: isAbsolute(key) && !(other && isDirty(other)), ...change })
  }
  return others
}

/** What was done to other files along with its unsaved work, oldest first. It stands or falls with that work. */
export function unsavedElsewhere(document: OpenDocument): FileChange[] {
  const changes = entryOf(document).unsavedTogether.flatMap((step) => [...step])
  return changes.flatMap(([file, change]) => (file !== null && isAbsolute(file) ? { ...change, file } : []))
}

/** For recovered work, whose history is lost. */
export function setUnsavedElsewhere(document: OpenDocument, changes: FileChange[]): void {
  entryOf(document).unsavedTogether = changes.map(({ file, ...change }) => new Map([[file, change]]))
}

/** Every document that the store hands out is one of its entries. */
export function entryOf(document: OpenDocument): StoreEntry {
  return document as StoreEntry
}

export function noHistory(): Pick<StoreEntry, 'past' | 'future' | 'knownParts' | 'editedParts'> {
  return { past: [], future: [], knownParts: new Set(), editedParts: new Set() }
}

export function withoutParts(content: Content): Content {
  const { parts, withSurroundings } = descriptorOf(content.kind)
  const alone = withSurroundings?.(content, null, () => undefined) ?? content
  return parts?.resolve(alone, () => undefined) ?? alone
}
