import weakMemoize from '@emotion/weak-memoize'
import { createStore, useStore, type StoreApi } from 'zustand'
import { newId } from '#shared/base/ids'
import type { Content, NamedDocument } from '#shared/project/documents'
import type { Origin } from '#shared/project/recovery/session'

export type Edit<Of> = (content: Of) => Of

export interface TabState<Of extends Content> extends NamedDocument<Of> {
  /** Contents are immutable, so the object itself is the revision. */
  saved: Of | null
  past: Of[]
  future: Of[]
}

/** An edit in progress. It shows live, and becomes one undo step or none. */
export interface Gesture<Of> {
  /** Applies an edit to the content as it was when the gesture began: for a drag. */
  preview(edit: Edit<Of>): void
  /** Applies an edit on top of the gesture so far: for a brush stroke. */
  extend(edit: Edit<Of>): void
  commit(): void
  cancel(): void
}

export interface TabOptions {
  unsaved?: boolean
  /** Of the earlier tab that this one brings back. */
  id?: string
  origin?: Origin
}

const MAX_UNDO_STEPS = 1000

/** One open document with its history. View state lives beside it, in `defineView` stores. */
export class Tab<Of extends Content = Content> {
  readonly id: string
  readonly origin: Origin | undefined
  readonly store: Pick<StoreApi<TabState<Of>>, 'getState' | 'getInitialState' | 'subscribe'>
  readonly #set: (state: Partial<TabState<Content>>) => void
  readonly #listeners = new Set<() => void>()
  #gesture: Pick<Gesture<Content>, 'commit'> | null = null
  #mergeKey: string | undefined

  /** A document that was only imported can be imported again, so it starts clean unless `unsaved` says otherwise. */
  constructor(document: NamedDocument<Of>, { unsaved = false, id = newId(), origin }: TabOptions = {}) {
    this.id = id
    this.origin = origin
    const saved = unsaved ? null : document.content
    const store = createStore<TabState<Of>>(() => ({ ...document, saved, past: [], future: [] }))
    store.subscribe(this.announce)
    this.store = store
    this.#set = (state) => store.setState(state as Partial<TabState<Of>>)
  }

  get content(): Of {
    return this.store.getState().content
  }

  get document(): NamedDocument<Of> {
    const { name, file, content } = this.store.getState()
    return { name, file, content }
  }

  get isDirty(): boolean {
    return this.content !== this.store.getState().saved
  }

  get isInGesture(): boolean {
    return this.#gesture !== null
  }

  /** One undo step. Edits in a row with the same `mergeKey`, such as arrow-key nudges, share one. */
  edit(edit: Edit<Of>, mergeKey?: string): void {
    const before = this.content
    const content = edit(before)
    if (content === before) return
    // A drag would write its next preview over this edit, so it ends where it is.
    this.#gesture?.commit()
    const merges = mergeKey !== undefined && mergeKey === this.#mergeKey
    this.#set({ content, ...(!merges && this.#historyAfter(before)) })
    this.#mergeKey = mergeKey
  }

  begin(): Gesture<Of> {
    this.#gesture?.commit()
    const start = this.content
    let isOver = false
    const show = (content: Of): void => {
      if (!isOver) this.#set({ content })
    }
    const end = (state: Partial<TabState<Content>>): void => {
      if (isOver) return
      isOver = true
      this.#gesture = null
      this.#mergeKey = undefined
      this.#set(state)
    }
    const gesture: Gesture<Of> = {
      preview: (edit) => show(edit(start)),
      extend: (edit) => show(edit(this.content)),
      commit: () => end(this.content === start ? {} : this.#historyAfter(start)),
      cancel: () => end({ content: start }),
    }
    this.#gesture = gesture
    return gesture
  }

  undo(): void {
    const { content, past, future } = this.store.getState()
    this.#travel(past.at(-1), { past: past.slice(0, -1), future: [...future, content] })
  }

  redo(): void {
    const { content, past, future } = this.store.getState()
    this.#travel(future.at(-1), { past: [...past, content], future: future.slice(0, -1) })
  }

  /** Takes in a change that came from the linked files. It is not the user's edit, so it is no undo step. */
  follow(content: Of): void {
    this.#set({ content, ...(!this.isDirty && { saved: content }) })
  }

  /** Restates every revision, past and future too, when a fact that they all rest on has changed. It is no undo step. */
  rewrite(edit: Edit<Of>): void {
    const { content: before, saved, past, future } = this.store.getState()
    const restated = new Map([before, ...past, ...future].map((revision) => [revision, edit(revision)]))
    const restate = (revision: Of): Of => restated.get(revision) ?? revision
    const history = { past: past.map(restate), future: future.map(restate) }
    this.#set({ content: restate(before), saved: saved && restate(saved), ...history })
  }

  markSaved({ name, file, content }: NamedDocument<Of>): void {
    // The saved content must stay a stop on the way back, not vanish inside a merged step.
    if (content === this.content) this.#mergeKey = undefined
    this.#set({ name, file, saved: content })
  }

  /** Hears every change to the document or to any of its views. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  readonly announce = (): void => {
    for (const listener of this.#listeners) listener()
  }

  #historyAfter(before: Content): Pick<TabState<Content>, 'past' | 'future'> {
    return { past: [...this.store.getState().past.slice(1 - MAX_UNDO_STEPS), before], future: [] }
  }

  #travel(content: Content | undefined, history: Pick<TabState<Content>, 'past' | 'future'>): void {
    if (!content || this.isInGesture) return
    this.#mergeKey = undefined
    this.#set({ content, ...history })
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
