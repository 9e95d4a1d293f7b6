import { z } from 'zod'
import type { Content } from '../documents'
import { changesBetween, type Change } from './changes'
import { tabId, tabRecord } from './session'

/** Half a megabyte of chunks: little enough to leave the page between two frames. */
const CHANGES_AN_ENTRY = 128

const mark = tabRecord.extend({
  isDirty: z.boolean(),
  /** Of its file, as the tab last read or wrote it. */
  fingerprint: z.string().nullable(),
})

export const journalEntry = z.object({
  id: tabId,
  /** It begins a journal, which takes the old one's place at its first mark. */
  isFirst: z.boolean(),
  changes: z.custom<Change[]>(Array.isArray),
  /** With this entry the changes add up to a whole revision. */
  mark: mark.optional(),
})

export type JournalEntry = z.output<typeof journalEntry>
export type Mark = z.output<typeof mark>

/** What a tab's recovery copy holds. */
export interface Work {
  content: Content
  /** For a tileset, which is merged with its file when both have changed. */
  saved?: Content
}

export type RecoveredWork = Mark & Work

/** The entries that bring a journal from what it holds, if anything, up to `work`. */
export function* entriesFor(kept: Work | undefined, work: Work, mark: Mark): Generator<JournalEntry> {
  let entry: JournalEntry = { id: mark.id, isFirst: !kept, changes: [] }
  for (const change of changesBetween(kept, work)) {
    if (entry.changes.push(change) < CHANGES_AN_ENTRY) continue
    yield entry
    entry = { id: mark.id, isFirst: false, changes: [] }
  }
  yield { ...entry, mark }
}
