import { newId } from '../base/ids'
import { stemOf } from '../base/names'
import { isSame } from '../document/merge'
import { descriptorOf, mergeBranches, mergeDocuments, partFilesOf, type Content, type NamedDocument } from './documents'
import { followMoves } from './followMoves'
import type { MovePath } from './moves'
import {
  changesElsewhere,
  entryOf,
  isDirty,
  isMadeTogether,
  isOneRevision,
  joinRevisions,
  noHistory,
  noteEditedPart,
  noteReverted,
  noteTogether,
  recordStep,
  takeImport,
  withoutParts,
  type Edit,
  type StoreEntry,
  type FileChange,
  type Gesture,
  type JointEditListener,
  type OpenDocument,
  type OutsideChange,
  type UndoStep,
} from './openDocument'
import { forgetSavedParts, Resolver, unsavedWith, withReferred } from './wholeDocuments'

/** Holds each document once, with its own history. It reads and writes no files. */
export class DocumentStore {
  readonly #entries = new Map<string, StoreEntry>()
  readonly #byFile = new Map<string | null, StoreEntry>()
  readonly #resolver = new Resolver((file) => this.find(file))
  readonly #listeners = new Set<(changed: OpenDocument[]) => void>()
  readonly #jointListeners = new Set<JointEditListener>()
  readonly #inFiles: FileChange[] = []
  readonly #changed = new Set<StoreEntry>()
  #gesture: { entry: StoreEntry; step: UndoStep; commit(): void } | undefined
  #lastEdit: { entry: StoreEntry; mergeKey: string } | undefined

  get documents(): OpenDocument[] {
    return [...this.#entries.values()]
  }

  find(file: string | null): OpenDocument | undefined {
    return this.#byFile.get(file)
  }

  has(document: OpenDocument): boolean {
    return this.#entries.get(document.id) === document
  }

  /** Hears of the documents that were added, changed or released. */
  subscribe(listener: (changed: OpenDocument[]) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  onJointEdit(listener: JointEditListener): void {
    this.#jointListeners.add(listener)
  }

  /** Takes the place of any other with its file. Of the parts that it holds, those that are new here are added too. */
  add(document: NamedDocument, options: { id?: string; saved?: Content | null } = {}): OpenDocument {
    const entry = this.#add(document, options)
    this.#announce()
    return entry
  }

  /** Adds a document that an import has made, or gives one what an import has added to it. */
  addImported(document: NamedDocument): OpenDocument {
    const known = this.#byFile.get(document.file)
    const entry = known ?? this.#add(document, { saved: null })
    takeImport(entry, document.content, !known)
    this.#announce(entry)
    return entry
  }

  /** With its parts and its surroundings as they are now. It is the same object until one of them changes. */
  resolve(document: OpenDocument): Content {
    return this.#resolver.resolve(document)
  }

  /** What saving a document has to write. */
  unsavedWith(document: OpenDocument): OpenDocument[] {
    return unsavedWith(document, (file) => this.find(file))
  }

  /** For recovered work, whose history is lost: the unsaved parts of this document count as edited through it. */
  adoptUnsavedParts(document: OpenDocument): void {
    const entry = entryOf(document)
    for (const file of partFilesOf(entry.content)) noteEditedPart(entry, file)
    this.#announce(entry)
  }

  isInGesture(document: OpenDocument): boolean {
    const gesture = this.#gesture
    return gesture?.entry === document || (document.file !== null && gesture?.step.has(document.file) === true)
  }

  /** One undo step, whatever parts it changes. Edits in a row with one `mergeKey`, such as arrow-key nudges, share one. */
  edit(document: OpenDocument, edit: Edit<Content>, mergeKey?: string): void {
    const [entry, before] = [entryOf(document), this.resolve(document)]
    const edited = edit(before)
    if (edited === before) return
    // A drag would write its next preview over this edit, so it ends where it is.
    this.#gesture?.commit()
    const continues = this.#lastEdit?.entry === entry && this.#lastEdit.mergeKey === mergeKey
    const step: UndoStep = new Map(continues ? entry.past.at(-1) : [])
    this.#apply(entry, edited, step)
    if (continues) entry.past = entry.past.slice(0, -1)
    this.#record(entry, step)
    if (mergeKey !== undefined) this.#lastEdit = { entry, mergeKey }
    this.#announce(entry)
  }

  /**
   * One undo step of `document` that changes any documents, which are then saved with it. `edited` is without parts,
   * and `saved` lists what the same edit has already done to closed documents. With `joinsLast`, it is a part of the last step.
   */
  editTogether(
    document: OpenDocument,
    edits: { document: OpenDocument; edited: Content }[],
    saved: FileChange[],
    { joinsLast, outside }: { joinsLast?: boolean; outside?: OutsideChange } = {},
  ): void {
    this.#gesture?.commit()
    const entry = entryOf(document)
    const step: UndoStep = new Map(saved.map(({ file, before, after }) => [file, { before, after, isInFile: true }]))
    for (const [key, change] of (joinsLast && entry.past.at(-1)) || []) step.set(key, change)
    if (joinsLast) entry.past = entry.past.slice(0, -1)
    for (const { document: other, edited } of edits) {
      this.#change(entryOf(other), other === document ? null : (other.file ?? other.id), edited, step)
      if (other !== document && other.file !== null) noteEditedPart(entry, other.file)
    }
    noteTogether(entry, step)
    this.#record(entry, step, outside)
    this.#announce(entry, true)
  }

  begin(document: OpenDocument): Gesture<Content> {
    this.#gesture?.commit()
    const [entry, step]: [StoreEntry, UndoStep] = [entryOf(document), new Map()]
    const rollBack = (): void => {
      for (const [file, { before }] of step) this.#put(this.#targetOf(entry, file), before)
      step.clear()
    }
    const whileOpen = (act: () => void): void => {
      if (this.#gesture?.step !== step) return
      act()
      this.#announce(entry)
    }
    const extend = (edit: Edit<Content>): void => this.#apply(entry, edit(this.resolve(entry)), step)
    const end = (settle: () => void): void =>
      whileOpen(() => {
        settle()
        this.#gesture = undefined
      })
    const commit = (): void => end(() => this.#record(entry, step))
    this.#gesture = { entry, step, commit }
    this.#lastEdit = undefined
    return {
      preview: (edit) =>
        whileOpen(() => {
          rollBack()
          extend(edit)
        }),
      extend: (edit) => whileOpen(() => extend(edit)),
      commit,
      cancel: () => end(rollBack),
    }
  }

  undo(document: OpenDocument): void {
    this.#travel(entryOf(document), 'past', 'future')
  }

  redo(document: OpenDocument): void {
    this.#travel(entryOf(document), 'future', 'past')
  }

  /** Takes in a change that came from the linked files. It is not the user's edit, so it is no undo step and needs no save. */
  follow(document: OpenDocument, refreshed: Content): void {
    const [entry, content] = [entryOf(document), withoutParts(refreshed)]
    if (isSame(content, entry.content)) return
    joinRevisions(entry.content, content)
    entry.content = content
    entry.wasRefreshed = true
    this.#announce(entry)
  }

  /** Merges what its file holds now with its unsaved work, or else replaces that work, as an undo step. */
  mergeFile(document: OpenDocument, read: Content, { keepsWork = true } = {}): void {
    const [entry, stored] = [entryOf(document), withoutParts(read)]
    const { content: ours, saved } = entry
    const merged = keepsWork && isDirty(entry) && !isSame(ours, stored) ? mergeBranches(saved, ours, stored) : stored
    if (!isSame(merged, ours)) {
      if (this.isInGesture(entry)) this.#gesture?.commit()
      this.#record(entry, new Map([[null, { before: entry.content, after: merged }]]))
      entry.content = merged
    }
    if (isSame(merged, stored)) joinRevisions(entry.content, stored)
    entry.saved = stored
    this.#announce(entry)
  }

  /** `written.content` is the document's own, as it was when the save began. */
  markSaved(document: OpenDocument, written: NamedDocument & { file: string }): void {
    const entry = entryOf(document)
    // The saved content must stay a stop on the way back, not vanish inside a merged step.
    this.#lastEdit = undefined
    this.#byFile.delete(entry.file)
    Object.assign(entry, {
      name: written.name,
      file: written.file,
      saved: written.content,
      unsavedTogether: [],
      imported: undefined,
    })
    this.#register(entry)
    this.#announce()
  }

  /** Gives up their unsaved work, and what was changed elsewhere along with that. One that was never saved leaves the store. */
  discard(...documents: OpenDocument[]): void {
    const entries = documents.map(entryOf)
    for (const entry of entries) {
      if (entry.saved === null) this.#remove(entry)
      else this.#put(entry, entry.saved)
      entry.isStale = entry.wasRefreshed
    }
    const steps = entries.flatMap((entry) => entry.unsavedTogether.splice(0).map((step) => ({ entry, step })))
    for (const { entry, step } of steps.toReversed()) {
      const find = (key: string): StoreEntry | undefined => this.#targetOf(entry, key)
      this.#revert(entry, changesElsewhere(step, find))
    }
    this.#announce(undefined, steps.length > 0)
  }

  /** These become unsaved copies under other files, with their histories. Other documents go on naming the originals. */
  turnIntoCopies(documents: OpenDocument[], moved: MovePath): void {
    for (const document of documents) entryOf(document).saved = null
    this.move(moved, documents)
  }

  /** Files have moved. Every document follows, with its history, and is as saved or unsaved as it was. */
  move(moved: MovePath, documents = this.documents): void {
    this.#gesture?.commit()
    const entries = followMoves(documents.map(entryOf), moved)
    for (const [file, entry] of this.#byFile) if (entry.file !== file) this.#byFile.delete(file)
    for (const entry of entries) this.#register(entry)
    this.#announce()
  }

  /** For one whose file is gone. What refers to it then finds it missing. */
  remove(document: OpenDocument): void {
    this.#remove(entryOf(document))
    this.#announce()
  }

  /** Releases every document but these, and those that they or their histories refer to. Only these keep their histories. */
  keepOnly(viewed: OpenDocument[]): void {
    if (this.#gesture && !viewed.includes(this.#gesture.entry)) this.#gesture.commit()
    for (const entry of this.#entries.values()) if (!viewed.includes(entry)) Object.assign(entry, noHistory())
    this.#lastEdit = undefined
    const kept = withReferred(viewed, (file) => this.find(file))
    for (const entry of this.#entries.values()) if (!kept.has(entry)) this.#remove(entry)
    this.#announce()
  }

  #add(
    { name, file, content: whole }: NamedDocument,
    { id = newId(), saved }: { id?: string; saved?: Content | null },
  ): StoreEntry {
    const content = withoutParts(whole)
    const state = { saved: saved === undefined ? content : saved, isStale: false, wasRefreshed: false }
    const entry: StoreEntry = { id, name, file, content, ...noHistory(), ...state, unsavedTogether: [] }
    this.#register(entry)
    this.#takeParts(entry, whole, undefined, new Map())
    return entry
  }

  #register(entry: StoreEntry): void {
    const other = this.#byFile.get(entry.file)
    if (other && other !== entry) this.#remove(other)
    this.#entries.set(entry.id, entry)
    if (entry.file !== null) this.#byFile.set(entry.file, entry)
    this.#noteChange(entry)
  }

  #remove(entry: StoreEntry): void {
    if (!this.has(entry)) return
    if (this.#gesture?.entry === entry) this.#gesture = undefined
    if (this.#lastEdit?.entry === entry) this.#lastEdit = undefined
    this.#entries.delete(entry.id)
    this.#byFile.delete(entry.file)
    this.#noteChange(entry)
  }

  /** Splits an edit's result into the documents that it changed, and adds those changes to the step. */
  #apply(entry: StoreEntry, edited: Content, step: UndoStep): void {
    const before = this.resolve(entry)
    if (edited === before) return
    const changedParts = this.#takeParts(entry, edited, before, step)
    const own = withoutParts(edited)
    if (!changedParts || !isSame(own, entry.content)) this.#change(entry, null, own, step)
    this.#resolver.prefer(entry.content, edited)
  }

  /** True when a part was edited. */
  #takeParts(entry: StoreEntry, whole: Content, before: Content | undefined, step: UndoStep): boolean {
    const parts = descriptorOf(whole.kind).parts?.split(whole, before) ?? []
    for (const { file, isEdited, ...part } of parts) {
      const known = this.#byFile.get(file)
      // A room has parts of its own.
      if (isEdited) this.#takeParts(entry, part.content as Content, known && this.resolve(known), step)
      const content = withoutParts(part.content as Content)
      const held = known ?? this.#add({ name: stemOf(file), file, content }, isEdited ? { saved: null } : {})
      entry.knownParts.add(file)
      if (!isEdited) continue
      this.#change(held, file, content, step)
      entry.editedParts.add(file)
    }
    return parts.some(({ isEdited }) => isEdited)
  }

  #change(target: StoreEntry, key: string | null, after: Content, step: UndoStep): void {
    const before = step.get(key)?.before ?? target.content
    if (before === after) step.delete(key)
    else step.set(key, { before, after })
    this.#put(target, after)
  }

  #put(target: StoreEntry | undefined, content: Content): void {
    if (!target) return
    target.content = content
    this.#noteChange(target)
  }

  #noteChange(entry: StoreEntry): void {
    this.#changed.add(entry)
    this.#resolver.onChange()
  }

  #targetOf(entry: StoreEntry, key: string | null): StoreEntry | undefined {
    return key === null ? entry : (this.#byFile.get(key) ?? this.#entries.get(key))
  }

  #record(entry: StoreEntry, step: UndoStep, outside?: OutsideChange): void {
    this.#lastEdit = undefined
    recordStep(entry, step, outside)
  }

  /** Reverts the last step of one list, and puts what that did on the other. Changes that others made since are kept. */
  #travel(entry: StoreEntry, from: 'past' | 'future', to: 'past' | 'future'): void {
    const step = entry[from].at(-1)
    if (!step || this.#gesture?.entry === entry) return
    this.#gesture?.commit()
    const reverted = this.#revert(entry, step)
    noteReverted(entry, step, reverted, from === 'past' ? 'undo' : 'redo')
    Object.assign(entry, { [from]: entry[from].slice(0, -1), [to]: [...entry[to], reverted] })
    this.#lastEdit = undefined
    this.#announce(entry, isMadeTogether(step))
  }

  /** Gives what that did. */
  #revert(entry: StoreEntry, step: UndoStep): UndoStep {
    const reverted: UndoStep = new Map()
    for (const [file, { before, after, isInFile }] of step) {
      if (isInFile && file !== null) {
        const change = { before: after, after: before, isInFile }
        reverted.set(file, change)
        this.#inFiles.push({ file, ...change })
        continue
      }
      const target = this.#targetOf(entry, file)
      if (!target) continue
      const { content, saved } = target
      const merged = isOneRevision(content, after) ? before : mergeDocuments(after, content, before).content
      this.#change(target, file, merged !== before && saved && isSame(merged, saved) ? saved : merged, reverted)
      target.isStale ||= target.wasRefreshed
      if (file !== null) entry.editedParts.add(file)
    }
    return reverted
  }

  #announce(entry?: StoreEntry, isJoint = false): void {
    if (entry) this.#noteChange(entry)
    const [changed, inFiles] = [[...this.#changed], this.#inFiles.splice(0)]
    this.#changed.clear()
    for (const each of this.#entries.values()) forgetSavedParts(each, (file) => this.find(file))
    if (changed.length > 0) for (const listener of this.#listeners) listener(changed)
    if (isJoint) for (const listener of this.#jointListeners) listener(changed, inFiles)
  }
}
