import type { Imported } from '#shared/convert/format'
import type { RecoveredWork } from '#shared/project/recovery/journal'
import type { Origin, Session, TabRecord } from '#shared/project/recovery/session'
import { call } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { useWorkspace } from '../workspace/workspace'
import { openWorkspace } from './open'
import { importFrom, recordOf } from './origins'
import { holdBack, offerRecovered, recoveredTab } from './recoveredWork'
import { Tab } from './Tab'
import { restoreTabs, useTabs } from './tabs'

/** Puts back what was open, with its unsaved work. With `isCautious`, no document opens until the user says so. */
export async function restoreSession(isCautious: boolean): Promise<void> {
  const { session, work, problems } = await call('lastSession', undefined)
  const { workspace } = session
  report(problems)
  if (workspace !== null) void attempt(() => openWorkspace(workspace))
  if (isCautious) return holdBack(work)

  const recovered = work.map(recoveredTab)
  const reopened = await reopen(session.tabs.filter((record) => !work.some((each) => isSameTab(each, record))))
  const placeOf = (tab: Tab): number => session.tabs.findIndex(({ id }) => id === tab.id)
  const tabs = [...recovered, ...reopened].sort((a, b) => placeOf(a) - placeOf(b))
  restoreTabs(
    tabs,
    tabs.find(({ id }) => id === session.active),
  )
  if (recovered.length > 0) void attempt(() => offerRecovered(tabs.filter((tab) => recovered.includes(tab))))
}

/** From now on, the next start opens what is open. */
export function keepSession(): void {
  let kept = ''
  let stopHearingTabs: (() => void)[] = []
  function keep(): void {
    const session = currentSession()
    if (JSON.stringify(session) === kept) return
    kept = JSON.stringify(session)
    void attempt(() => call('keepSession', session))
  }
  function hearTabs(): void {
    for (const stop of stopHearingTabs) stop()
    stopHearingTabs = useTabs.getState().tabs.map(({ store }) => {
      return store.subscribe((now, before) => now.file !== before.file && keep())
    })
    keep()
  }
  useTabs.subscribe(hearTabs)
  useWorkspace.subscribe(keep)
  hearTabs()
}

function currentSession(): Session {
  const { tabs, active } = useTabs.getState()
  return { workspace: useWorkspace.getState().folder, tabs: tabs.map(recordOf), active: active?.id ?? null }
}

function isSameTab(work: RecoveredWork, record: TabRecord): boolean {
  return work.id === record.id || (work.file !== null && work.file === record.file)
}

/** Reads them as their files are now. One that fails does not stop the rest. */
async function reopen(records: TabRecord[]): Promise<Tab[]> {
  // A folder of frames may have given many tabs.
  const imports = new Map<string, Promise<Imported>>()
  function importOnce(origin: Origin): Promise<Imported> {
    const imported = imports.get(JSON.stringify(origin)) ?? importFrom(origin)
    imports.set(JSON.stringify(origin), imported)
    return imported
  }
  const tabs: Tab[] = []
  for (const { id, name, file, origin } of records) {
    const source = file === null ? origin : { file }
    if (!source) continue
    await attempt(async () => {
      const document = (await importOnce(source)).documents.find((each) => file !== null || each.name === name)
      if (document) tabs.push(new Tab(document, { id, origin }))
    })
  }
  return tabs
}
