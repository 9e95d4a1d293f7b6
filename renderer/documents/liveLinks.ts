import { isEqual } from 'es-toolkit'
import { isWithin } from '#shared/base/paths'
import type { Problem } from '#shared/base/problems'
import { linkedPaths, type Content } from '#shared/project/documents'
import { call, onMainEvent } from '../bridge/call'
import { keepImagesWithin, reloadImages } from '../canvas/images'
import { attempt, report } from '../notices/notices'
import { relistFiles, useWorkspace } from '../workspace/workspace'
import { changeTopic, followOwnFile, meetOwnFile } from './ownFile'
import { refreshLightly } from './refresh'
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
  #problems: Problem[] | undefined

  constructor(private readonly tab: Tab) {
    this.paths = pathsOf(tab)
    this.#unsubscribe = tab.store.subscribe(() => {
      clearTimeout(this.#timer)
      this.#timer = setTimeout(() => this.#afterEdit(), SETTLE_MS)
    })
    const { file } = tab.document
    if (file !== null) void attempt(() => meetOwnFile(tab, file))
    // Only a fresh import is sure to match its sources.
    if (file !== null || tab.isDirty) this.markStale()
  }

  hearOfChanges(changed: string[]): void {
    const { file, content } = this.tab.document
    const isChanged = (path: string): boolean => changed.some((each) => isWithin(path, each) || isWithin(each, path))
    if (linkedPaths(content).some(isChanged)) this.markStale()
    if (file !== null && isChanged(file)) void this.#reload(file)
  }

  markStale(): void {
    this.#isStale = true
    void attempt(() => this.#refresh())
  }

  close(): void {
    this.#unsubscribe()
    clearTimeout(this.#timer)
    this.#isStale = false
    for (const topic of [this.tab.id, `import ${this.tab.id}`, changeTopic(this.tab)]) report([], topic)
  }

  async #reload(file: string): Promise<void> {
    const before = this.tab.content
    report([], `reload ${file}`)
    await attempt(() => followOwnFile(this.tab, file), `reload ${file}`)
    if (this.tab.content !== before) this.markStale()
  }

  #afterEdit(): void {
    const paths = pathsOf(this.tab)
    const relinked = paths.join('\n') !== this.paths.join('\n')
    this.paths = paths
    if (relinked) watchLinkedFiles()
    const undoneTooFar = this.#outdated.delete(this.tab.content)
    if (relinked || undoneTooFar || this.#isStale || this.#problems?.length) this.markStale()
  }

  async #refresh(): Promise<void> {
    const { tab } = this
    while (this.#isStale && !this.#isRefreshing && !tab.isInGesture) {
      const { document } = tab
      this.#isStale = false
      this.#isRefreshing = true
      const refreshed = refreshLightly(document, (sent) => call('refresh', { document: sent }))
      const { content, problems } = await refreshed.finally(() => (this.#isRefreshing = false))
      if (links.get(tab) !== this) return
      // An edit made meanwhile must not be overwritten: start again from it.
      if (tab.content !== document.content || tab.isInGesture) this.#isStale = true
      else {
        if (content) this.#follow(content)
        this.#report(problems)
      }
    }
  }

  #report(problems: Problem[]): void {
    // What was dismissed must not come back after every edit.
    if (isEqual(problems, this.#problems)) return
    this.#problems = problems
    report(
      problems.map((problem) => ({ ...problem, locate: () => activateTab(this.tab) })),
      this.tab.id,
    )
  }

  #follow(content: Content): void {
    const { past, future } = this.tab.store.getState()
    for (const other of [...past, ...future]) this.#outdated.add(other)
    this.tab.follow(content)
  }
}

function pathsOf({ document: { file, content } }: Tab): string[] {
  return [...linkedPaths(content), ...(file === null ? [] : [file])]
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
    for (const link of links.values()) link.hearOfChanges(paths)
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
  const linked = [...[...links.values()].flatMap((link) => link.paths), ...indirectPaths]
  keepImagesWithin(linked)
  const paths = folder === null ? linked : [folder, ...linked.filter((path) => !path.startsWith(`${folder}/`))]
  void attempt(() => call('watch', { paths }))
}
