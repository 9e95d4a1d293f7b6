import { dirname, join } from 'pathe'
import { fileNameFor } from '#shared/base/names'
import { linkedPaths } from '#shared/project/documents'
import {
  EMPTY_SESSION,
  keptReview,
  pathsOfTab,
  session,
  withTabPaths,
  type KeptReview,
  type Session,
  type TabRecord,
} from '#shared/project/recovery/session'
import { placeNow } from '../io/fileHistory'
import { kindOf } from '../io/listFiles'
import { finishMoves } from '../io/moves/journal'
import { RecoveryStore } from '../io/recovery/RecoveryStore'
import { finishRewrites } from '../io/rewrites'
import { sweepPartialFiles } from '../io/writeAtomically'
import type { Access } from './access'
import type { Handlers } from './gateway'
import { allRemembered, forget, recall, recoveryFolder, remember } from './userData'

type SessionHandlers = Pick<Handlers, 'lastSession' | 'keepSession' | 'keepReview' | 'keepWork' | 'forgetWork'>

const FILE = 'session.json'
const REVIEW_FILE = 'review.json'

/** What is kept is opened to the page at the next start, so it may name only what the page can reach now. */
export function sessionHandlers(access: Access): SessionHandlers {
  const folder = recoveryFolder()
  const store = new RecoveryStore(folder)

  function withAccessFlag<Tab extends TabRecord>(tab: Tab): Tab {
    for (const path of pathsOfTab(tab)) access.readable(path)
    return { ...tab, isChosen: tab.file !== null && access.canWrite(tab.file) }
  }

  function restoreAccess(tab: TabRecord): void {
    if (tab.file === null || !tab.isChosen) return access.link(pathsOfTab(tab))
    access.choose(tab.file)
    sweepPartialFiles(dirname(tab.file))
  }

  return {
    async lastSession() {
      // A page that is loaded again may ask before its last session has reached the disk.
      await allRemembered()
      const recalled = recall(FILE, session) ?? EMPTY_SESSION
      const saves = await finishRewrites(folder)
      const moves = await finishMoves(recalled.workspace === null ? [] : [recalled.workspace])
      // Nothing else can be saved during a review, so that save was its end.
      if (saves.some(({ key }) => key === 'recovery.saveFinished')) await forget(REVIEW_FILE)
      const review = await lastReview()
      if (review && 'folder' in review.of) access.link([review.of.folder])
      const { work, problems } = await store.recover()
      const tabs = recalled.tabs.map((tab) => withTabPaths(tab, placeNow))
      const last = await withoutMissing({ ...recalled, tabs }, work)
      if (last.workspace !== null) access.choose(last.workspace)
      for (const tab of [...last.tabs, ...work]) restoreAccess(tab)
      const placeholderFileFor = (name: string): string => join(last.workspace ?? folder, fileNameFor(name))
      // The link that allowed saving it is gone. Unless a map names it again, saving it outside the workspace asks first.
      for (const { name, file, isChosen } of work)
        if (file !== null && !isChosen) access.link([file], placeholderFileFor(name))
      for (const { name, file, content } of work) access.link(linkedPaths(content), file ?? placeholderFileFor(name))
      return { session: last, work, review, problems: [...saves, ...moves, ...problems] }
    },

    keepSession({ workspace, tabs, active }) {
      const reachable = tabs.filter((tab) => pathsOfTab(tab).every((path) => access.canRead(path)))
      return remember(FILE, {
        workspace: workspace && access.opened(workspace),
        tabs: reachable.map(withAccessFlag),
        active,
      })
    },

    keepReview(review) {
      if (review && 'folder' in review.of) access.readable(review.of.folder)
      return review ? remember(REVIEW_FILE, review) : forget(REVIEW_FILE)
    },

    keepWork: (entry) => store.append({ ...entry, mark: entry.mark && withAccessFlag(entry.mark) }),
    forgetWork: ({ id }) => store.forget(id),
  }
}

/** None if its folder is gone. */
async function lastReview(): Promise<KeptReview | undefined> {
  const review = recall(REVIEW_FILE, keptReview)
  return review && 'folder' in review.of && !(await kindOf(review.of.folder)) ? undefined : review
}

/** A tab with recovered work needs no file: a new room has none until its world is saved. */
async function withoutMissing({ workspace, tabs, active }: Session, work: TabRecord[]): Promise<Session> {
  const kinds = await Promise.all(tabs.map((tab) => Promise.all(pathsOfTab(tab).map(kindOf))))
  return {
    workspace: workspace !== null && (await kindOf(workspace)) === 'folder' ? workspace : null,
    tabs: tabs.filter((tab, index) => work.some(({ id }) => id === tab.id) || kinds[index]?.every(Boolean)),
    active,
  }
}
