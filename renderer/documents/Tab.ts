import weakMemoize from '@emotion/weak-memoize'
import { createStore, useStore, type StoreApi } from 'zustand'
import { shallow } from 'zustand/shallow'
import type { Content, NamedDocument } from '#shared/project/documents'
import { DocumentStore } from '#shared/project/DocumentStore'
import { hasWork, type Edit, type Gesture, type OpenDocument } from '#shared/project/openDocument'
import type { Origin } from '#shared/project/recovery/session'

export type { Edit, Gesture }

export interface TabState<Of extends Content> extends NamedDocument<Of>, Pick<OpenDocument, 'past' | 'future'> {
  /** Saving it would write something: itself, or a part that was edited through it. */
  isDirty: boolean
}

export interface TabOptions {
  unsaved?: boolean
  /** Of the earlier tab that this one brings back. */
  id?: string
  origin?: Origin
}

/** The window's documents: those in tabs, and those that they refer to. */
export const documentStore = new DocumentStore()

/** For `useSyncExternalStore`. */
export function subscribeToDocuments(listener: () => void): () => void {
  return documentStore.subscribe(listener)
}

/** Every document in the store, whole, with its unsaved work. */
export function resolvedDocuments(): NamedDocument[] {
  return documentStore.documents.map((each) => ({
    name: each.name,
    file: each.file,
    content: documentStore.resolve(each),
  }))
}

const viewers = new Map<OpenDocument, Tab>()

documentStore.subscribe((changed) => {
  for (const [document, tab] of viewers) tab.update(changed.includes(document))
})

/** A view of one document in the store. View state lives beside it, in `defineView` stores. */
export class Tab<Of extends Content = Content> {
  readonly source: OpenDocument
  origin: Origin | undefined
  readonly store: Pick<StoreApi<TabState<Of>>, 'getState' | 'getInitialState' | 'subscribe'>
  readonly #set: (state: TabState<Content>) => void
  readonly #listeners = new Set<() => void>()

  /**
   * Of the store's own version of the document, if it has one. A document that was only imported can be imported again,
   * so it starts clean unless `unsaved` says otherwise.
   */
  constructor(document: NamedDocument<Of>, { unsaved = false, id, origin }: TabOptions = {}) {
    const held = documentStore.documents.find(
      (each) => Object.is(each, document) || (each.file !== null && each.file === document.file),
    )
    this.source = held ?? documentStore.add(document, { id, ...(unsaved && { saved: null }) })
    this.origin = origin
    const store = createStore(() => this.#currentState() as TabState<Of>)
    store.subscribe(this.announce)
    this.store = store
    this.#set = (state) => store.setState(state as TabState<Of>)
    viewers.set(this.source, this as Tab<Content>)
  }

  static of(document: OpenDocument | undefined): Tab | undefined {
    return document && viewers.get(document)
  }

  get id(): string {
    return this.source.id
  }

  /** Whole: a map holds its shared tilesets. */
  get content(): Of {
    return this.store.getState().content
  }

  get document(): NamedDocument<Of> {
    const { name, file, content } = this.store.getState()
    return { name, file, content }
  }

  /** The first of the files that it was imported from. */
  get firstOrigin(): string | undefined {
    return Object.values(this.origin ?? {}).flat()[0]
  }

  get isDirty(): boolean {
    return this.store.getState().isDirty
  }

  get isInGesture(): boolean {
    return documentStore.isInGesture(this.source)
  }

  /** One undo step. Edits in a row with the same `mergeKey`, such as arrow-key nudges, share one. */
  edit(edit: Edit<Of>, mergeKey?: string): void {
    documentStore.edit(this.source, (content) => edit(content as Of), mergeKey)
  }

  begin(): Gesture<Of> {
    return documentStore.begin(this.source) as unknown as Gesture<Of>
  }

  undo(): void {
    documentStore.undo(this.source)
  }

  redo(): void {
    documentStore.redo(this.source)
  }

  /** The store keeps its document only while another refers to it. */
  close(): void {
    viewers.delete(this.source)
    documentStore.keepOnly([...viewers.keys()])
  }

  /** Catches up with the store. The end of a gesture changes no state, so listeners are told whenever `isAffected`. */
  update(isAffected: boolean): void {
    const state = this.#currentState()
    if (isAffected || !shallow<TabState<Content>>(state, this.store.getState())) this.#set(state)
  }

  /** Hears every change to the document or to any of its views. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  readonly announce = (): void => {
    for (const listener of this.#listeners) listener()
  }

  #currentState(): TabState<Content> {
    const { name, file, past, future } = this.source
    const isDirty = documentStore.unsavedWith(this.source).some(hasWork)
    return { name, file, content: documentStore.resolve(this.source), past, future, isDirty }
  }
}

export function useContent<Of extends Content>(tab: Tab<Of>): Of {
  return useStore(tab.store, (state) => state.content)
}

/** Declares state that each tab keeps but never saves or undoes: a selection, a zoom, a tool. */
export function defineView<Of extends Content, State>(
  initial: (content: Of) => State,
): (tab: Tab<Of>) => StoreApi<State> {
  return weakMemoize((tab) => {
    const store = createStore(() => initial(tab.content))
    store.subscribe(tab.announce)
    return store
  })
}

/** Of a map that is a room, once it has been read. */
export function worldDocumentOf(content: Content): OpenDocument | undefined {
  const document = content.kind === 'map' && content.world !== undefined ? documentStore.find(content.world) : undefined
  return document?.content.kind === 'world' ? document : undefined
}
