import { union } from 'es-toolkit'
import pLimit from 'p-limit'
import { toProblem } from '#shared/base/problems'
import { descriptorOf, type Content } from '#shared/project/documents'
import { hasWork, isDirty, unsavedElsewhere, type OpenDocument } from '#shared/project/openDocument'
import { entriesFor, type Mark, type Work } from '#shared/project/recovery/journal'
import { call } from '../bridge/call'
import { report } from '../notices/notices'
import { recordOf } from './origins'
import { fingerprints } from './ownFile'
import { documentStore } from './Tab'
import { useTabs } from './tabs'

export const DELAY_MS = 1000
const RETRY_MS = 10_000

/** What documents are about to become, by an edit that is being saved to others. */
let coming = new Map<OpenDocument, Content>()

/** What an import made can be made again, so it is kept only with work that rests on it. */
function isAtStake(document: OpenDocument): boolean {
  const restsOnIt = (other: OpenDocument): boolean =>
    hasWork(other) && documentStore.unsavedWith(other).includes(document)
  return coming.has(document) || hasWork(document) || (isDirty(document) && documentStore.documents.some(restsOnIt))
}

/** Keeps one document's journal a second behind it. */
class RecoveryCopy {
  readonly #inTurn = pLimit(1)
  /** What the journal holds. Without it, the next write begins a new one. */
  #kept: Work | undefined
  #saved: OpenDocument['saved']
  #timer: number | undefined
  #hasJournal: boolean
  #hasWarned = false
  #isForgotten = false

  constructor(private readonly document: OpenDocument) {
    this.#hasJournal = isAtStake(document)
    this.#saved = document.saved
  }

  hearOfChange(): void {
    // What has just been saved must not be offered as unsaved.
    if (this.document.saved !== this.#saved && this.#hasJournal) this.#writeNow()
    else this.#writeIn(DELAY_MS)
    this.#saved = this.document.saved
  }

  /** Resolves once the journal is no longer behind. */
  catchUp(): Promise<void> {
    if (this.#timer !== undefined) this.#writeNow()
    return this.#inTurn(() => undefined)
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
    if (!this.#isForgotten) this.#timer ??= setTimeout(() => this.#writeNow(), delayMs)
  }

  #writeNow(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    void this.#inTurn(() => this.#write().catch((error: unknown) => this.#fail(error)))
  }

  async #write(): Promise<void> {
    const { document } = this
    const [content, saved] = [coming.get(document) ?? document.content, document.saved]
    // What can be huge is copied before its first edit, so that no stroke has to wait for the whole of it.
    const canBeHuge = descriptorOf(content.kind).withoutBulk !== undefined
    this.#hasJournal ||= isAtStake(document) || (canBeHuge && useTabs.getState().active?.source === document)
    if (!this.#hasJournal) return
    const elsewhere = unsavedElsewhere(document)
    const work: Work = { content, saved: (document.file !== null && saved) || undefined, elsewhere }
    const mark: Mark = {
      ...recordOf(document),
      isDirty: isAtStake(document),
      fingerprint: fingerprints.get(document) ?? null,
    }
    let isOvergrown = false
    for (const entry of entriesFor(this.#kept, work, mark)) {
      if (this.#isForgotten) return
      isOvergrown = (await call('keepWork', entry)).isOvergrown
    }
    this.#kept = isOvergrown ? undefined : work
    if (this.#hasWarned) report([], this.#topic)
    this.#hasWarned = false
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

/** From now on all unsaved work is kept. A document leaves the store only once it is saved or given up, and its copy goes too. */
export function keepRecoveryCopies(): void {
  documentStore.subscribe((changed) => {
    const imported = documentStore.documents.filter((each) => isDirty(each) && !hasWork(each))
    for (const document of union(changed, imported)) {
      const copy = copies.get(document) ?? new RecoveryCopy(document)
      if (documentStore.has(document)) {
        copies.set(document, copy)
        copy.hearOfChange()
      } else if (copies.delete(document)) void copy.forget()
    }
  })
  // Only the tab in front is about to be edited.
  useTabs.subscribe(({ active }, before) => {
    if (active && active !== before.active) copies.get(active.source)?.hearOfChange()
  })
}

/** For a save that changes closed documents in step with open ones: after a crash, those must not be without `edits`. */
export async function withWorkKept<Result>(
  edits: Map<OpenDocument, Content>,
  save: () => Promise<Result>,
): Promise<Result> {
  async function keep(ahead: typeof coming): Promise<void> {
    coming = ahead
    for (const document of edits.keys()) copies.get(document)?.hearOfChange()
    await Promise.all(Array.from(copies.values(), (copy) => copy.catchUp()))
  }
  await keep(edits)
  return save().finally(() => keep(new Map()))
}

/** For when the window closes with the user's consent. */
export async function forgetRecoveryCopies(): Promise<void> {
  await Promise.all(Array.from(copies.values(), (copy) => copy.forget()))
}
