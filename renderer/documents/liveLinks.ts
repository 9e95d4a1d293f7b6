import { difference, isEqual } from 'es-toolkit'
import pLimit from 'p-limit'
import { isWithin } from '#shared/base/paths'
import type { Problem } from '#shared/base/problems'
import { linkedPaths, originalOf, type Content } from '#shared/project/documents'
import { isDirty, type OpenDocument } from '#shared/project/openDocument'
import { lacksSignatures } from '#shared/pipeline/refresh/signatures'
import type { Sprite } from '#shared/sprite/model'
import { call, onMainEvent } from '../bridge/call'
import { keepImagesWithin, reloadImages } from '../canvas/images'
import { attempt, report } from '../notices/notices'
import { relistFiles, useWorkspace } from '../workspace/workspace'
import type { Editor } from './editor'
import { reportNewLayouts } from './newLayouts'
import { addSignatures, fingerprints, followOwnFile, recordFingerprint } from './ownFile'
import { loadReferred, loadStandIns, retryUnreadable } from './referredDocuments'
import { refreshWithoutBulk } from './refresh'
import { relinkOffers } from './relink'
import { forgetSounds, loadSounds } from './sounds'
import { documentStore, Tab } from './Tab'
import { activateTab, awaitedTabsRead, useTabs } from './tabs'

const SETTLE_MS = 200

/** Refreshing forty tabs at once would keep the one in front, and its saves, waiting for them all. */
const oneBehindAtATime = pLimit(1)

/** Keeps one document of the store in step with its own file, and with the files that it is drawn from. */
class Link {
  paths: string[]
  #tab: Tab | undefined
  #shown: Content
  /** A variant's, as it was last followed. */
  #original: Sprite | undefined
  #timer: number | undefined
  #isRefreshing = false
  #isFileChanged = false
  #problems: Problem[] | undefined

  constructor(private readonly document: OpenDocument) {
    const { file, saved } = document
    this.#tab = Tab.of(document)
    this.#shown = documentStore.resolve(document)
    this.paths = this.#currentPaths()
    if (file !== null && !fingerprints.has(document)) {
      // A part that came with another document, as from the clipboard, may be older than its file.
      if (this.#tab || saved === null) void attempt(() => recordFingerprint(document, file))
      else void this.#followFile()
    }
    // Only a fresh import is sure to match its sources.
    if (file !== null || isDirty(document)) this.#markStale()
    else void attempt(() => Promise.all([this.#sign(), loadStandIns(document.content)]))
  }

  async #sign(): Promise<void> {
    await addSignatures(this.document)
    // It was edited meanwhile, or its art cannot be read.
    if (lacksSignatures(this.document.content)) this.#markStale()
  }

  onEdits(changed: OpenDocument[]): void {
    const shown = documentStore.resolve(this.document)
    if (this.#currentOriginal() !== this.#original) this.#markStale()
    if (shown === this.#shown && !changed.includes(this.document)) return
    this.#shown = shown
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#afterEdit(), SETTLE_MS)
  }

  onFilesChanged(isChanged: (path: string) => boolean): void {
    const { file } = this.document
    if (linkedPaths(this.#shown).some(isChanged)) this.#markStale()
    if (file !== null && isChanged(file)) void this.#followFile()
  }

  /** A document's problems show only while it has a tab. */
  onTabsChanged(): void {
    const tab = Tab.of(this.document)
    if (tab === this.#tab) return
    this.#tab = tab
    if (tab) return this.#markStale()
    this.#withdrawProblems()
    // Work that was given up may have been holding a changed file back.
    if (this.document.file !== null) void this.#followFile()
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#withdrawProblems()
  }

  #withdrawProblems(): void {
    const { id } = this.document
    this.#problems = undefined
    for (const topic of [id, `import ${id}`, `reload ${id}`]) report([], topic)
  }

  /** Not halfway through a drag, each step of which would cost a refresh. */
  #currentOriginal(): Sprite | undefined {
    return originalOf(this.document.content, (file) => {
      const original = documentStore.find(file)
      return original && documentStore.isInGesture(original) ? this.#original : original?.content
    })
  }

  #currentPaths(): string[] {
    const { file } = this.document
    return [...linkedPaths(this.#shown), ...(file === null ? [] : [file])]
  }

  async #followFile(): Promise<void> {
    const { document } = this
    this.#isFileChanged = documentStore.isInGesture(document)
    if (this.#isFileChanged) return
    const [before, topic] = [document.content, `reload ${document.id}`]
    const isNeeded = (): boolean => Tab.of(document) !== undefined || isDirty(document)
    report([], topic)
    await attempt(async () => {
      const isThere = await followOwnFile(document).catch((error: unknown) => {
        if (isNeeded()) throw error
        return false
      })
      // Whatever refers to it tries to read it again, and says why it cannot.
      if (!isThere && !isNeeded()) {
        documentStore.remove(document)
        for (const link of links.values()) link.onFilesChanged((path) => path === document.file)
      }
    }, topic)
    if (document.content !== before) this.#markStale()
  }

  #afterEdit(): void {
    const paths = this.#currentPaths()
    const relinked = !isEqual(paths, this.paths)
    const added = relinked ? difference(paths, this.paths) : []
    this.paths = paths
    // Its new art, or the file that it has just been saved as, may have changed before it was watched.
    if (relinked) void watchLinkedFiles().then(() => reloadImages(added))
    if (this.#isFileChanged || (relinked && fingerprints.get(this.document))) void this.#followFile()
    if (relinked || this.document.isStale || this.#problems?.length) this.#markStale()
  }

  #markStale(): void {
    this.document.isStale = true
    const isBehind = this.#tab !== undefined && this.#tab !== useTabs.getState().active
    void (isBehind ? oneBehindAtATime(() => awaitedTabsRead().then(() => this.catchUp())) : this.catchUp())
  }

  /** Refreshes it, if it is stale. */
  async catchUp(): Promise<void> {
    if (this.#isRefreshing) return
    this.#isRefreshing = true
    await attempt(() => this.#refresh().finally(() => (this.#isRefreshing = false)))
  }

  async #refresh(): Promise<void> {
    const { document } = this
    while (document.isStale && documentStore.has(document) && !documentStore.isInGesture(document)) {
      document.isStale = false
      // A room needs the other rooms of its world, whether or not that has a tab.
      const readsOthers = this.#tab !== undefined || document.content.kind === 'world'
      const unreadable = [...(readsOthers ? await loadReferred(document) : []), ...(await loadSounds(document.content))]
      const sent = { name: document.name, file: document.file, content: documentStore.resolve(document) }
      const original = (this.#original = this.#currentOriginal())
      const { content, problems } = await refreshWithoutBulk(sent, (light) =>
        call('refresh', { document: light, original }),
      )
      // An edit made meanwhile must not be overwritten: start again from it.
      document.isStale ||= documentStore.resolve(document) !== sent.content || documentStore.isInGesture(document)
      if (document.isStale || !documentStore.has(document)) continue
      if (content) documentStore.follow(document, content)
      const others = unreadable.filter(({ file }) => problems.every((other) => other.file !== file))
      this.#report([...reportNewLayouts(problems), ...others])
    }
  }

  #report(problems: Problem[]): void {
    const tab = this.#tab
    // What was dismissed must not come back after every edit.
    if (!tab || isEqual(problems, this.#problems)) return
    this.#problems = problems
    report(
      problems.map((problem) => ({
        ...problem,
        locate: () => activateTab(tab),
        offers: relinkOffers(tab, problem) ?? editorOfTab?.(tab).offersFor?.(tab, problem),
      })),
      tab.id,
    )
  }
}

const links = new Map<OpenDocument, Link>()
let held: string[] | undefined
let editorOfTab: ((tab: Tab) => Editor<Content>) | undefined

/** From now on, a file that changes outside shows in the file list, on the canvas and in the documents. */
export function followOutsideChanges(editorOf: typeof editorOfTab): void {
  editorOfTab = editorOf
  // Later, so that a document's tab exists by then, and many that open together cost one round.
  documentStore.subscribe((changed) => {
    for (const link of links.values()) link.onEdits(changed)
    if (changed.some((document) => links.has(document) !== documentStore.has(document))) queueMicrotask(linkDocuments)
  })
  useTabs.subscribe(({ tabs, active }, before) => {
    if (active?.source.isStale && active !== before.active) void links.get(active.source)?.catchUp()
    if (tabs === before.tabs) return
    // Only the files of the store's documents are watched, so any other may have changed unheard.
    retryUnreadable(() => true)
    queueMicrotask(linkDocuments)
  })
  useWorkspace.subscribe(({ folder }, before) => {
    if (folder !== before.folder) void watchLinkedFiles()
  })
  onMainEvent('filesChanged', ({ paths }) => (held ? held.push(...paths) : onFilesChanged(paths)))
}

/** Until the work is done, the disk is halfway between two states, and no document is compared with it. */
export async function withOutsideChangesHeld<Result>(work: () => Promise<Result>): Promise<Result> {
  const paths: string[] = (held = [])
  try {
    return await work()
  } finally {
    held = undefined
    if (paths.length > 0) onFilesChanged(paths)
  }
}

export function onFilesChanged(paths: string[]): void {
  const isChanged = (path: string): boolean => paths.some((each) => isWithin(path, each) || isWithin(each, path))
  reloadImages(paths)
  forgetSounds(isChanged)
  void attempt(() => relistFiles(paths))
  retryUnreadable(isChanged)
  for (const link of links.values()) link.onFilesChanged(isChanged)
}

function linkDocuments(): void {
  const added = documentStore.documents.filter((document) => !links.has(document))
  const released = [...links].filter(([document]) => !documentStore.has(document))
  for (const [document, link] of released) {
    link.close()
    links.delete(document)
  }
  for (const link of links.values()) link.onTabsChanged()
  for (const document of added) links.set(document, new Link(document))
  if (added.length + released.length > 0) void watchLinkedFiles()
}

let watched: string[] = []

async function watchLinkedFiles(): Promise<void> {
  const { folder } = useWorkspace.getState()
  const linked = [...new Set([...links.values()].flatMap((link) => link.paths))]
  keepImagesWithin(linked)
  forgetSounds((file) => !linked.includes(file))
  const paths = folder === null ? linked : [folder, ...linked]
  const change = { added: difference(paths, watched), removed: difference(watched, paths) }
  watched = paths
  await attempt(() => call('watch', change))
}
