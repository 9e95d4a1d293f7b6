// A document together with the others that the store holds: what it is edited with, and what it is saved with.

import weakMemoize from '@emotion/weak-memoize'
import { descriptorOf, partFilesOf, type Content } from './documents'
import { typesFilesOf } from './instances'
import { entryOf, isDirty, type OpenDocument } from './openDocument'

type Find = (file: string) => OpenDocument | undefined

/** `known` has what each content last resolved to, which is given again until something in it changes. */
export function resolveWith({ file, content }: OpenDocument, find: Find, known: WeakMap<Content, Content>): Content {
  const { parts, withSurroundings } = descriptorOf(content.kind)
  function partAt(partFile: string): Content | undefined {
    const part = find(partFile)
    // Only a room has parts of its own. A link to a document of the wrong kind must not be followed in a circle.
    return content.kind === 'world' && part?.content.kind === 'map' ? resolveWith(part, find, known) : part?.content
  }
  const last = known.get(content) ?? content
  const whole = parts?.resolve(last, partAt) ?? last
  const resolved = withSurroundings?.(whole, file, (other) => find(other)?.content) ?? whole
  if (resolved !== last) known.set(content, resolved)
  return resolved
}

/** The parts that were edited through it, what it needs that was never saved, and then itself: those that are unsaved. */
export function unsavedWith(document: OpenDocument, find: Find): OpenDocument[] {
  const others = new Set<OpenDocument>()
  function addNeeds({ content }: OpenDocument): void {
    for (const file of filesNeededBy(content)) add(find(file), true)
  }
  function add(other: OpenDocument | undefined, isNew: boolean): void {
    if (!other || other === document || others.has(other) || (other.saved === null) !== isNew) return
    others.add(other)
    addNeeds(other)
  }
  addNeeds(document)
  for (const file of entryOf(document).editedParts) add(find(file), false)
  return [...others, document].filter((each) => isDirty(each))
}

const filesNeededBy = weakMemoize((content: Content): string[] =>
  content.kind === 'map' && content.world !== undefined
    ? [...partFilesOf(content), ...typesFilesOf(content), content.world]
    : partFilesOf(content),
)
