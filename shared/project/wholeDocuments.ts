// A document together with the others that the store holds: what it is edited with, and what it is saved with.

import weakMemoize from '@emotion/weak-memoize'
import type { ContentAt } from '../document/gate'
import { descriptorOf, documentsReferredTo, partFilesOf, type Content } from './documents'
import { typesFilesOf } from './instances'
import { entryOf, isDirty, type OpenDocument } from './openDocument'

type Find = (file: string) => OpenDocument | undefined

/** Gives documents with their parts and their surroundings. Each is the same object until one of those changes. */
export class Resolver {
  /** What each content last resolved to. */
  readonly #last = new WeakMap<Content, Content>()
  /** Holds until any document changes, since each of a world's rooms is asked for several times after every edit. */
  #now: { resolved: Map<OpenDocument, Content>; storedAt: ContentAt } | undefined

  constructor(private readonly find: Find) {}

  resolve(document: OpenDocument): Content {
    const { resolved, storedAt } = (this.#now ??= { resolved: new Map(), storedAt: (file) => this.find(file)?.content })
    const known = resolved.get(document)
    if (known) return known
    const { file, content } = document
    const { parts, withSurroundings } = descriptorOf(content.kind)
    const last = this.#last.get(content) ?? content
    const whole = parts?.resolve(last, content.kind === 'world' ? this.#roomAt : storedAt) ?? last
    const result = withSurroundings?.(whole, file, storedAt) ?? whole
    if (result !== last) this.#last.set(content, result)
    resolved.set(document, result)
    return result
  }

  /** Editors may know a content by its identity, so they get back the very object that they made. */
  prefer(stored: Content, edited: Content): void {
    if (stored !== edited) this.#last.set(stored, edited)
    this.onChange()
  }

  onChange(): void {
    this.#now = undefined
  }

  /** Only a room has parts of its own. A link to a document of the wrong kind must not be followed in a circle. */
  readonly #roomAt: ContentAt = (file) => {
    const room = this.find(file)
    return room?.content.kind === 'map' ? this.resolve(room) : undefined
  }
}

/** The parts that were edited through it, what it needs that was never saved or came with an import, and then itself: those that are unsaved. */
export function unsavedWith(document: OpenDocument, find: Find): OpenDocument[] {
  const others = new Set<OpenDocument>()
  function addNeeds({ content }: OpenDocument): void {
    for (const other of filesNeededBy(content).map(find))
      if (other && (other.saved === null || entryOf(other).imported)) add(other)
  }
  function add(other: OpenDocument): void {
    if (other === document || others.has(other)) return
    others.add(other)
    addNeeds(other)
  }
  addNeeds(document)
  for (const part of Array.from(entryOf(document).editedParts, find)) if (part?.saved) add(part)
  return [...others, document].filter((each) => isDirty(each))
}

export function forgetSavedParts(document: OpenDocument, find: Find): void {
  const { editedParts } = entryOf(document)
  for (const file of editedParts) {
    const part = find(file)
    if (!part || !isDirty(part)) editedParts.delete(file)
  }
}

/** These, and all that they or their histories refer to. */
export function withReferred(documents: OpenDocument[], find: Find): Set<OpenDocument> {
  const all = new Set(documents)
  // The set grows meanwhile.
  for (const document of all) {
    const files = [...documentsReferredTo(document.content), ...entryOf(document).knownParts]
    for (const other of files.map(find)) if (other) all.add(other)
  }
  return all
}

const filesNeededBy = weakMemoize((content: Content): string[] => [
  ...partFilesOf(content),
  ...typesFilesOf(content),
  ...(content.kind === 'map' && content.world !== undefined ? [content.world] : []),
])
