import { linkedPaths, type Content } from '#shared/documents/document'
import { isWithin } from '#shared/paths'
import { call, onMainEvent } from '../bridge/call'
import { keepImagesWithin, reloadImages } from '../canvas/images'
import { attempt, report } from '../notices/notices'
import { relistFiles, useWorkspace } from '../workspace/workspace'
import type { Tab } from './Tab'
import { activateTab, useTabs } from './tabs'

const SETTLE_MS = 200

/** Keeps one tab in step with the files that it is drawn from. */
class Link {
  paths: string[]
  /** Contents from before the files last changed, to which undo may return. */
  readonly #outdated = new WeakSet<Content>()
  readonly #unsubscribe: () => void
  #timer: number | undefined
  #isStale = false
  #isRefreshing = false
  #hasProblems = false

  constructor(private readonly tab: Tab) {
    this.paths = linkedPaths(tab.content)
    this.#unsubscribe = tab.store.subscribe(() => {
      clearTimeout(this.#timer)
      this.#timer = setTimeout(() => this.#afterEdit(), SETTLE_MS)
    })
    if (tab.document.file !== null) this.markStale()
  }

  markStale(): void {
    this.#isStale = true
    void attempt(() => this.#refresh())
  }

  close(): void {
    this.#unsubscribe()
    clearTimeout(this.#timer)
    this.#isStale = false
    report([], this.tab.id)
  }

  #afterEdit(): void {
    const paths = linkedPaths(this.tab.content)
    const relinked = paths.join('\n') !== this.paths.join('\n')
    this.paths = paths
    if (relinked) watchLinkedFiles()
    const undoneTooFar = this.#outdated.delete(this.tab.content)
    if (relinked || undoneTooFar || this.#isStale || this.#hasProblems) this.markStale()
  }

  async #refresh(): Promise<void> {
    const { tab } = this
    while (this.#isStale && !this.#isRefreshing && !tab.isInGesture) {
      const { document } = tab
      this.#isStale = false
      this.#isRefreshing = true
      const { content, problems } = await call('refresh', { document }).finally(() => (this.#isRefreshing = false))
      if (links.get(tab) !== this) return
      // An edit made meanwhile must not be overwritten: start again from it.
      if (tab.content !== document.content || tab.isInGesture) this.#isStale = true
      else {
        if (content) this.#follow(content)
        this.#hasProblems = problems.length > 0
        report(
          problems.map((problem) => ({ ...problem, locate: () => activateTab(tab) })),
          tab.id,
        )
      }
    }
  }

  #follow(content: Content): void {
    const { past, future } = this.tab.store.getState()
    for (const other of [...past, ...future]) this.#outdated.add(other)
    this.tab.follow(content)
  }
}

const links = new Map<Tab, Link>()

/** From now on, a file that changes outside shows in the file list, on the canvas and in the documents. */
export function followOutsideChanges(): void {
  useTabs.subscribe(({ tabs }, before) => {
    if (tabs !== before.tabs) linkTabs(tabs)
  })
  useWorkspace.subscribe(({ folder }, before) => {
    if (folder !== before.folder) watchLinkedFiles()
  })
  onMainEvent('filesChanged', ({ paths }) => {
    reloadImages(paths)
    void attempt(relistFiles)
    for (const link of links.values()) {
      if (paths.some((changed) => link.paths.some((linked) => isWithin(linked, changed)))) link.markStale()
    }
  })
}

function linkTabs(tabs: Tab[]): void {
  for (const [tab, link] of links) {
    if (tabs.includes(tab)) continue
    link.close()
    links.delete(tab)
  }
  for (const tab of tabs) if (!links.has(tab)) links.set(tab, new Link(tab))
  watchLinkedFiles()
}

let indirectPaths: string[] = []

/** For files that a document is drawn from without naming them: the images of the sprites on a map. */
export function watchIndirectly(paths: string[]): void {
  if (paths.join('\n') === indirectPaths.join('\n')) return
  indirectPaths = paths
  watchLinkedFiles()
}

function watchLinkedFiles(): void {
  const { folder } = useWorkspace.getState()
  const paths = [
    ...(folder === null ? [] : [folder]),
    ...[...links.values()].flatMap((link) => link.paths),
    ...indirectPaths,
  ]
  keepImagesWithin(paths)
  void attempt(() => call('watch', { paths }))
}
