import { union } from 'es-toolkit'
import pLimit from 'p-limit'
import { newId } from '#shared/base/ids'
import { toProblem } from '#shared/base/problems'
import { descriptorOf } from '#shared/project/documents'
import { hasWork, isDirty, unsavedElsewhere, type OpenDocument } from '#shared/project/openDocument'
import { entriesFor, partialEntryFor, type Mark, type Work } from '#shared/project/recovery/journal'
import { call } from '../bridge/call'
import { report } from '../notices/notices'
import { recordOf } from './origins'
import { fingerprints } from './ownFile'
import { documentStore } from './Tab'
import { useTabs } from './tabs'

export const DELAY_MS = 1000
const RETRY_MS = 10_000

/**
 * An edit of several documents, open or closed. Until it ends, what the open ones' journals gain counts only if a
 * `saveTogether` with its id has begun. So a crash leaves it in all of them or in none.
 */
export interface JointEdit {
  id: string
  /** Resolves once the journals hold it, and it may be saved. */
  kept: Promise<unknown>
  end: () => Promise<unknown>
}

interface PendingEdit {
  id: string
  /** With what each is about to become, where the store does not hold that yet. */
  documents: Map<OpenDocument, Partial<Work>>
}

/** Oldest first. */
const pendingEdits = new Set<PendingEdit>()

/** While files are being moved, the documents still name them as they were then. */
let movingSinceMs: number | undefined

function pendingEditsOf(document: OpenDocument): PendingEdit[] {
  return [...pendingEdits].filter(({ documents }) => documents.has(document))
}

function comingWork(document: OpenDocument): Partial<Work> | undefined {
  return pendingEditsOf(document)
    .map(({ documents }) => documents.get(document))
    .find((work) => work?.content)
}

/** What an import made can be made again, so it is kept only with work that rests on it. */
function isAtStake(document: OpenDocument): boolean {
  if (!documentStore.has(document)) return false
  if (comingWork(document) || hasWork(document)) return true
  const restsOnIt = (other: OpenDocument): boolean =>
    hasWork(other) && documentStore.unsavedWith(other).includes(document)
  return isDirty(document) && documentStore.documents.some(restsOnIt)
}

/** Keeps one document's journal a second behind it. */
class RecoveryCopy {
  readonly #inTurn = pLimit(1)
  /** What the journal holds. Without it, the next write begins a new one. */
  #kept: Work | undefined
  #saved: OpenDocument['saved']
  #timer: number | undefined
  /** A write is waiting for the one that is under way. */
  #isOverdue = false
  #hasJournal: boolean
  #hasWarned = false
  #isForgotten = false

  constructor(private readonly document: OpenDocument) {
    this.#hasJournal = isAtStake(document)
    this.#saved = document.saved
  }

  onChange(): void {
    // What has just been saved must not be offered as unsaved.
    if (this.document.saved !== this.#saved && this.#hasJournal) void this.writeNow()
    else this.#writeIn(DELAY_MS)
    this.#saved = this.document.saved
  }

  writeNow(): Promise<void> {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#isOverdue = true
    return this.#inTurn(() => this.#write().catch((error: unknown) => this.#fail(error)))
  }

  forget(): Promise<unknown> {
    this.#isForgotten = true
    clearTimeout(this.#timer)
    return this.#inTurn(() => {
      report([], this.#topic)
      return call('forgetWork', { id: this.document.id })
    }).catch(console.warn)
  }

  get #topic(): string {
    return `recovery ${this.document.id}`
  }

  /** Further edits do not put it off, so a stroke that never ends is kept as it goes. */
  #writeIn(delayMs: number): void {
    if (!this.#isForgotten) this.#timer ??= setTimeout(() => void this.writeNow(), delayMs)
  }

  #revision(): [Work, Mark] {
    const { document } = this
    const { content, saved, file } = document
    const work = { content, saved: (file !== null && saved) || undefined, elsewhere: unsavedElsewhere(document) }
    const mark: Mark = {
      ...recordOf(document),
      isDirty: isAtStake(document),
      fingerprint: fingerprints.get(document) ?? null,
      pathsAsOfMs: movingSinceMs ?? Date.now(),
      jointEdit: pendingEditsOf(document).at(-1)?.id,
    }
    return [{ ...work, ...comingWork(document) }, mark]
  }

  async #write(): Promise<void> {
    const { document } = this
    // What can be huge is copied before its first edit, so that no stroke has to wait for the whole of it.
    const canBeHuge = descriptorOf(document.content.kind).withoutBulk !== undefined
    this.#hasJournal ||= isAtStake(document) || (canBeHuge && useTabs.getState().active?.source === document)
    if (!this.#hasJournal) return
    const [work, mark] = this.#revision()
    const isBeginning = !this.#kept
    let [isOvergrown, isOvertaken, needsPartial] = [false, false, isBeginning]
    this.#isOverdue = false
    for (const entry of entriesFor(this.#kept, work, mark)) {
      if (this.#isForgotten) return
      if (isBeginning && !entry.isFirst && !entry.mark && (needsPartial || this.#isOverdue)) {
        isOvertaken ||= this.#isOverdue
        needsPartial = this.#isOverdue = false
        await this.#writePartial()
      }
      // A mark would put this revision in the place of a newer one. The write that is waiting makes the next.
      isOvergrown = (await call('keepWork', isOvertaken ? { ...entry, mark: undefined } : entry)).isOvergrown
    }
    this.#kept = isOvergrown ? undefined : work
    if (this.#hasWarned) report([], this.#topic)
    this.#hasWarned = false
  }

  /** Keeps the edits alone, for the seconds that it takes to copy a huge document. */
  async #writePartial(): Promise<void> {
    const [[work, mark], { saved }] = [this.#revision(), this.document]
    const entry = saved && partialEntryFor({ ...work, saved }, mark)
    if (entry) await call('keepWork', entry)
  }

  #fail(error: unknown): void {
    this.#kept = undefined
    if (!isAtStake(this.document)) return
    this.#writeIn(RETRY_MS)
    if (this.#hasWarned) return
    this.#hasWarned = true
    const { name, file } = this.document
    const notKept = { severity: 'warning', file: file ?? name, key: 'recovery.notKept' } as const
    report([notKept, { ...toProblem(error, ''), severity: 'warning' }], this.#topic)
  }
}

const copies = new Map<OpenDocument, RecoveryCopy>()

/** From now on all unsaved work is kept. */
export function keepRecoveryCopies(): void {
  documentStore.subscribe((changed) => {
    const imported = documentStore.documents.filter((each) => isDirty(each) && !hasWork(each))
    for (const document of union(changed, imported)) {
      if (documentStore.has(document)) {
        const copy = copies.get(document) ?? new RecoveryCopy(document)
        copies.set(document, copy)
        copy.onChange()
      } else {
        // Later, since giving up its work may be about to begin a joint edit.
        queueMicrotask(() => void forgetIfGone(document))
      }
    }
  })
  // Only the tab in front is about to be edited.
  useTabs.subscribe(({ active }, before) => {
    if (active && active !== before.active) copies.get(active.source)?.onChange()
  })
}

/** A document leaves the store only once it is saved or given up, and its copy goes too. */
function forgetIfGone(document: OpenDocument): Promise<unknown> | undefined {
  if (documentStore.has(document) || pendingEditsOf(document).length > 0) return undefined
  const copy = copies.get(document)
  copies.delete(document)
  return copy?.forget()
}

export function beginJointEdit(
  changed: Iterable<OpenDocument>,
  coming = new Map<OpenDocument, Partial<Work>>(),
): JointEdit {
  const documents = new Map(Array.from(changed, (document) => [document, coming.get(document) ?? {}]))
  const pending = { id: newId(), documents }
  const keep = (): Promise<unknown> =>
    Promise.all(Array.from(documents.keys(), async (each) => forgetIfGone(each) ?? copies.get(each)?.writeNow()))
  pendingEdits.add(pending)
  return { id: pending.id, kept: keep(), end: () => (pendingEdits.delete(pending), keep()) }
}

/** For an edit that has been made to open documents alone, each of which has a journal of its own. */
export async function keepTogether(changed: OpenDocument[]): Promise<void> {
  const apart = changed.filter((each) => copies.has(each) && pendingEditsOf(each).length === 0)
  if (apart.length < 2) return
  const { id, kept, end } = beginJointEdit(apart)
  await kept
  // The journals themselves report a disk that refuses.
  await call('saveTogether', { files: [], jointEdit: id }).catch(console.warn)
  await end()
}

/** For work that moves files, and then has the documents follow them. */
export async function whileMoving<Result>(work: () => Promise<Result>): Promise<Result> {
  movingSinceMs = Date.now()
  return work().finally(() => (movingSinceMs = undefined))
}

/** For when the window closes with the user's consent. */
export async function forgetRecoveryCopies(): Promise<void> {
  await Promise.all(Array.from(copies.values(), (copy) => copy.forget()))
}
