import type { Imported } from '#shared/convert/format'
import type { OpenDocument } from '#shared/project/openDocument'
import type { Origin, Session, TabRecord } from '#shared/project/recovery/session'
import { call } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { useWorkspace } from '../workspace/workspace'
import { takeInLinked } from './newImports'
import { openWorkspace } from './open'
import { importFrom, recordOf } from './origins'
import { addRecovered, holdBack, offerRecovered, tabsForRecovered } from './recoveredWork'
import { loadReferred } from './referredDocuments'
import type { Tab } from './Tab'
import { restoreTabs, tabFor, useTabs } from './tabs'

/** Puts back what was open, with its unsaved work. With `isCautious`, no document opens until the user says so. */
export async function restoreSession(isCautious: boolean): Promise<void> {
  const { session, work, problems } = await call('lastSession', undefined)
  const { workspace } = session
  report(problems)
  if (workspace !== null) void attempt(() => openWorkspace(workspace))
  if (isCautious) return holdBack(work)

  const recovered = new Map(work.map((each) => [addRecovered(each), each]))
  await Promise.all([...recovered.keys()].map(loadReferred))
  const reopened = await reopen(session.tabs, [...recovered.keys()])
  const others = [...recovered].flatMap(([document, each]) => tabsForRecovered(document, each))
  restoreTabs([...reopened.values(), ...others], reopened.get(session.active))
  const placeOf = (document: OpenDocument): number =>
    useTabs.getState().tabs.findIndex(({ source }) => source === document)
  if (recovered.size > 0)
    void attempt(() => offerRecovered([...recovered.keys()].sort((a, b) => placeOf(a) - placeOf(b))))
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
  return {
    workspace: useWorkspace.getState().folder,
    tabs: tabs.map(({ source }) => recordOf(source)),
    active: active?.id ?? null,
  }
}

/** By the records' ids. Those that were not recovered are read as their files are now. One that fails does not stop the rest. */
async function reopen(records: TabRecord[], recovered: OpenDocument[]): Promise<Map<string | null, Tab>> {
  // A folder of frames may have given many tabs.
  const imports = new Map<string, Promise<Imported>>()
  function importOnce(origin: Origin): Promise<Imported> {
    const imported =
      imports.get(JSON.stringify(origin)) ?? importFrom(origin).then((each) => takeInLinked(each, origin))
    imports.set(JSON.stringify(origin), imported)
    return imported
  }
  const tabs = new Map<string | null, Tab>()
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
