import { z } from 'zod'
import { descriptorOf, type Content } from '../documents'
import type { FileChange } from '../openDocument'
import { changesBetween, type Change } from './changes'
import { tabId, tabRecord } from './session'

/** Half a megabyte of chunks: little enough to leave the page between two frames. */
const CHANGES_AN_ENTRY = 128

/** A partial journal is written whole each time. An edit of more than this is as slow to keep as the document. */
const MOST_PARTIAL_CHANGES = 8 * CHANGES_AN_ENTRY

const mark = tabRecord.extend({
  isDirty: z.boolean(),
  /** Of its file, as it was last read or written. */
  fingerprint: z.string().nullable(),
  /** Its paths have yet to follow the moves that were made after this. */
  pathsAsOfMs: z.number().optional(),
  /** The revision counts only if the save with this id has begun. */
  jointEdit: tabId.optional(),
  /** The revision lacks the bulk that its file or origin holds, and stands in until a new journal is whole. */
  isPartial: z.boolean().optional(),
})

/** Of the model that the changes build. A journal without one is of version 1, and needs `upgradeWork`. */
const VERSION = 2

export const journalEntry = z.object({
  id: tabId,
  version: z.literal(VERSION).optional(),
  /** It begins a journal, which takes the old one's place at its first mark. */
  isFirst: z.boolean(),
  changes: z.custom<Change[]>(Array.isArray),
  /** With this entry the changes add up to what the file holds. */
  isSaved: z.boolean().optional(),
  /** With this entry the changes add up to a whole revision. */
  mark: mark.optional(),
})

export type JournalEntry = z.output<typeof journalEntry>
export type Mark = z.output<typeof mark>

/** What a document's recovery copy holds. */
export interface Work {
  content: Content
  /** What its file held, so that the two can be merged if that changes. */
  saved?: Content
  /** What giving it up must take back in other files. */
  elsewhere?: FileChange[]
}

export type RecoveredWork = Mark & Work

/** The entries that bring a journal from what it holds, if anything, up to `work`, by way of what is newly saved. */
export function* entriesFor(
  kept: Work | undefined,
  { content, saved, elsewhere }: Work,
  mark: Mark,
): Generator<JournalEntry> {
  const stops = [...(saved && saved !== kept?.saved ? [{ to: saved, isSaved: true }] : []), { to: content, mark }]
  let [from, isFirst] = [kept && { content: kept.content, elsewhere: kept.elsewhere }, !kept]
  function entryOf(changes: Change[]): JournalEntry {
    const entry = { id: mark.id, version: VERSION, isFirst, changes } as const
    isFirst = false
    return entry
  }
  for (const { to, ...ending } of stops) {
    const changes: Change[] = []
    for (const change of changesBetween(from, { content: to, elsewhere })) {
      if (changes.push(change) === CHANGES_AN_ENTRY) yield entryOf(changes.splice(0))
    }
    yield { ...entryOf(changes), ...ending }
    from = { content: to, elsewhere }
  }
}

/** A journal of one entry, with only what the edits have changed. None where that would save no time, or lose work. */
export function partialEntryFor(work: Work & { saved: Content }, mark: Mark): JournalEntry | undefined {
  const { content, saved } = work
  const { sharedBulk } = descriptorOf(content.kind)
  if (!sharedBulk || mark.jointEdit || (mark.file === null && !mark.origin)) return undefined
  const partial = { ...work, content: sharedBulk.without(content, saved), saved: sharedBulk.without(saved, content) }
  const changes = [...changesBetween(undefined, partial)]
  if (changes.length > MOST_PARTIAL_CHANGES) return undefined
  return { id: mark.id, version: VERSION, isFirst: true, changes, mark: { ...mark, isPartial: true } }
}

/** Partial work with the rest of its bulk, from what its file or origin holds now. */
export function completedFrom(source: Content, work: RecoveredWork): RecoveredWork {
  const { content, saved, file } = work
  const { sharedBulk } = descriptorOf(content.kind)
  if (!sharedBulk || !saved) return work
  return {
    ...work,
    isPartial: false,
    content: sharedBulk.restore(content, saved, source),
    saved: file === null ? undefined : sharedBulk.restore(saved, content, source),
  }
}
