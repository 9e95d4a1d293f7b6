import { difference } from 'es-toolkit'
import type { Imported } from '#shared/convert/format'
import type { OpenDocument } from '#shared/project/openDocument'
import type { KeptReview, Origin, Session, TabRecord } from '#shared/project/recovery/session'
import { call } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'
import { takeInLinked } from './newImports'
import { openWorkspace } from './open'
import { importFrom, recordOf } from './origins'
import { reviewFound, reviewOpen, spritesAmong } from './packs'
import { addRecovered, completed, holdBack, offerRecovered, tabsForRecovered } from './recoveredWork'
import { loadReferred } from './referredDocuments'
import { Tab } from './Tab'
import { restoreTabs, tabFor, tabsOfKind, useAwaitedTabs, useTabs } from './tabs'

const MOST_TABS_READ_TOGETHER = 8
/** For the tab in front to be drawn, before the others are read. */
const LONGEST_WAIT_MS = 500

/** Puts back what was open, with its unsaved work. With `isCautious`, no document opens until the user says so. */
export async function restoreSession(isCautious: boolean): Promise<void> {
  const { session, work, review, problems } = await call('lastSession', undefined)
  const { workspace } = session
  report(problems)
  if (workspace !== null) void attempt(() => openWorkspace(workspace))
  if (isCautious) return holdBack(work)

  const recovered = new Map((await Promise.all(work.map(completed))).map((each) => [addRecovered(each), each]))
  await Promise.all([...recovered.keys()].map(loadReferred))
  const reopen = reopener([...recovered.keys()])
  // Recovered work waits for every tab, since any of them may be the one that saves it.
  const showsFrontFirst = session.tabs.length > MOST_TABS_READ_TOGETHER && recovered.size === 0
  const reopened = await (showsFrontFirst ? reopenFrontFirst(session, reopen) : reopen(session.tabs))
  const others = [...recovered].flatMap(([document, each]) => tabsForRecovered(document, each))
  restoreTabs([...reopened.values(), ...others], reopened.get(session.active))
  useAwaitedTabs.setState({ records: [] })
  const placeOf = (document: OpenDocument): number =>
    useTabs.getState().tabs.findIndex(({ source }) => source === document)
  void attempt(async () => {
    if (recovered.size > 0) await offerRecovered([...recovered.keys()].sort((a, b) => placeOf(a) - placeOf(b)))
    if (review) await reopenReview(review)
  })
}

async function reopenReview({ of, drafts }: KeptReview): Promise<void> {
  if ('folder' in of) {
    const { documents, problems } = await importFrom(of)
    return reviewFound(of.folder, spritesAmong(documents), problems, drafts)
  }
  const tabs = tabsOfKind(useTabs.getState().tabs, 'sprite').filter(({ id }) => of.tabs.includes(id))
  if (tabs[0]) reviewOpen(tabs, tabs[0], drafts)
}

/** From now on, the next start opens what is open. */
export function keepSession(): void {
  let kept = ''
  let tabSubscriptions: (() => void)[] = []
  function keep(): void {
    const session = currentSession()
    if (JSON.stringify(session) === kept) return
    kept = JSON.stringify(session)
    void attempt(() => call('keepSession', session))
  }
  function subscribeToTabs(): void {
    for (const stop of tabSubscriptions) stop()
    tabSubscriptions = useTabs.getState().tabs.map(({ store }) => {
      return store.subscribe((now, before) => now.file !== before.file && keep())
    })
    keep()
  }
  useTabs.subscribe(subscribeToTabs)
  useWorkspace.subscribe(keep)
  subscribeToTabs()
}

function currentSession(): Session {
  const { tabs, active } = useTabs.getState()
  return {
    workspace: useWorkspace.getState().folder,
    tabs: tabs.map(({ source }) => recordOf(source)),
    active: active?.id ?? null,
  }
}

/** By the records' ids. */
type Reopened = Map<string | null, Tab>
type Reopen = (records: TabRecord[]) => Promise<Reopened>

/** Shows the tab that was in front, and reads the others while it is worked in. */
async function reopenFrontFirst({ tabs, active, workspace }: Session, reopen: Reopen): Promise<Reopened> {
  const front = await reopen(tabs.filter(({ id }) => id === active))
  useAwaitedTabs.setState({ records: tabs })
  restoreTabs([...front.values()])
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: LONGEST_WAIT_MS }))
  const others = await reopen(tabs.filter(({ id }) => id !== active))
  // Meanwhile the user may have closed the first, or gone to another workspace.
  const isLeft = workspace !== null && workspaceFolder() !== workspace
  if (isLeft) for (const tab of difference([...others.values()], useTabs.getState().tabs)) tab.close()
  return new Map(
    tabs.flatMap(({ id }) => {
      const tab = front.get(id) ?? others.get(id)
      return tab && Tab.of(tab.source) === tab ? [[id, tab]] : []
    }),
  )
}

/** Those that were not recovered are read as their files are now. One that fails does not stop the rest. */
function reopener(recovered: OpenDocument[]): Reopen {
  // A folder of frames may have given many tabs.
  const imports = new Map<string, Promise<Imported>>()
  function importOnce(origin: Origin): Promise<Imported> {
    const imported =
      imports.get(JSON.stringify(origin)) ?? importFrom(origin).then((each) => takeInLinked(each, origin))
    imports.set(JSON.stringify(origin), imported)
    return imported
  }
  return async (records) => {
    const tabs: Reopened = new Map()
    for (const { id, name, file, origin } of records) {
      const kept = recovered.find((each) => each.id === id || (file !== null && each.file === file))
      const source = file === null ? origin : { file }
      await attempt(async () => {
        const document =
          kept ?? (source && (await importOnce(source)).documents.find((each) => file !== null || each.name === name))
        if (document) tabs.set(id, tabFor(document, { id, origin }))
      })
    }
    return tabs
  }
}
