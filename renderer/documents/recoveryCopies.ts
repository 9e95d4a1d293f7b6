import pLimit from 'p-limit'
import { toProblem } from '#shared/base/problems'
import { entriesFor, type Mark, type Work } from '#shared/project/recovery/journal'
import { call } from '../bridge/call'
import { report } from '../notices/notices'
import { recordOf } from './origins'
import { knownFingerprint } from './ownFile'
import type { Tab } from './Tab'
import { useTabs } from './tabs'

const DELAY_MS = 1000
const RETRY_MS = 10_000

/** Keeps one tab's journal a second behind it. */
class RecoveryCopy {
  readonly #inTurn = pLimit(1)
  readonly #unsubscribe: () => void
  /** What the journal holds. Without it, the next write begins a new one. */
  #kept: Work | undefined
  #timer: number | undefined
  #hasJournal: boolean
  #hasWarned = false
  #isForgotten = false

  constructor(private readonly tab: Tab) {
    this.#hasJournal = tab.isDirty
    this.#unsubscribe = tab.store.subscribe((now, before) => {
      // What has just been saved must not be offered as unsaved.
      if (now.saved !== before.saved && this.#hasJournal) this.#writeNow()
      else this.#writeIn(DELAY_MS)
    })
    this.#writeIn(DELAY_MS)
  }

  forget(): Promise<unknown> {
    this.#isForgotten = true
    this.#unsubscribe()
    clearTimeout(this.#timer)
    return this.#inTurn(() => {
      report([], this.#topic)
      return call('forgetWork', { id: this.tab.id })
    }).catch(console.warn)
  }

  get #topic(): string {
    return `recovery ${this.tab.id}`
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
    const { tab } = this
    const { content, saved } = tab.store.getState()
    // A map is copied before its first edit, so that no stroke has to wait for the whole of it.
    this.#hasJournal ||= tab.isDirty || content.kind === 'map'
    if (!this.#hasJournal) return
    const work: Work = saved?.kind === 'tileset' ? { content, saved } : { content }
    const mark: Mark = { ...recordOf(tab), isDirty: tab.isDirty, fingerprint: knownFingerprint(tab) }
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
    if (!this.tab.isDirty) return
    this.#writeIn(RETRY_MS)
    if (this.#hasWarned) return
    this.#hasWarned = true
    const { name, file } = this.tab.document
    const notKept = { severity: 'warning', file: file ?? name, key: 'recovery.notKept' } as const
    report([notKept, { ...toProblem(error, ''), severity: 'warning' }], this.#topic)
  }
}

const copies = new Map<Tab, RecoveryCopy>()

/** From now on every tab's unsaved work is kept. A tab closes only once it is saved or given up, and its copy goes too. */
export function keepRecoveryCopies(): void {
  useTabs.subscribe(({ tabs }) => {
    for (const [tab, copy] of copies) {
      if (tabs.includes(tab)) continue
      copies.delete(tab)
      void copy.forget()
    }
    for (const tab of tabs) if (!copies.has(tab)) copies.set(tab, new RecoveryCopy(tab))
  })
}

/** For when the window closes with the user's consent. */
export async function forgetRecoveryCopies(): Promise<void> {
  await Promise.all(Array.from(copies.values(), (copy) => copy.forget()))
}
