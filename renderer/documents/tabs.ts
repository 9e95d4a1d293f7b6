import { create } from 'zustand'
import type { ContentByKind, DocumentKind, NamedDocument } from '#shared/project/documents'
import type { TabRecord } from '#shared/project/recovery/session'
import { documentStore, Tab, type TabOptions } from './Tab'

interface Tabs {
  tabs: Tab[]
  active: Tab | null
}

export const useTabs = create<Tabs>(() => ({ tabs: [], active: null }))

/** The last session's tabs, from when the one in front shows until the others have been read. */
export const useAwaitedTabs = create<{ records: TabRecord[] }>(() => ({ records: [] }))

export async function awaitedTabsRead(): Promise<void> {
  if (useAwaitedTabs.getState().records.length === 0) return
  await new Promise<void>((resolve) => {
    const stop = useAwaitedTabs.subscribe(() => resolve(stop()))
  })
}

export function activateTab(tab: Tab): void {
  if (useTabs.getState().tabs.includes(tab)) useTabs.setState({ active: tab })
}

/** Shows a document, in the tab that already has its file if there is one. */
export function openTab(document: NamedDocument, options?: TabOptions): Tab {
  const tab = tabFor(document, options)
  showTabs([tab])
  return tab
}

/** The tab that has the document's file, or else a new one that is not yet shown. */
export function tabFor(document: NamedDocument, options?: TabOptions): Tab {
  return Tab.of(documentStore.find(document.file)) ?? new Tab(document, options)
}

/** With the first in front. They come as one change, since much follows from each. */
export function showTabs(shown: Tab[]): void {
  useTabs.setState(({ tabs, active }) => ({
    tabs: shown.every((tab) => tabs.includes(tab)) ? tabs : [...new Set([...tabs, ...shown])],
    active: shown[0] ?? active,
  }))
}

/** Puts back earlier tabs. What the user has opened meanwhile stays in front, and is not opened twice. */
export function restoreTabs(restored: Tab[], shown = restored.at(-1)): void {
  useTabs.setState(({ tabs, active }) => ({
    tabs: [...new Set([...restored, ...tabs])],
    active: active ?? shown ?? null,
  }))
}

export function removeTab(tab: Tab): void {
  useTabs.setState(({ tabs, active }) => {
    const rest = tabs.filter((other) => other !== tab)
    return { tabs: rest, active: active === tab ? (rest[tabs.indexOf(tab)] ?? rest.at(-1) ?? null) : active }
  })
  tab.close()
}

export function cycleTabs(step: 1 | -1): void {
  const { tabs, active } = useTabs.getState()
  const next = active && tabs.at((tabs.indexOf(active) + step) % tabs.length)
  if (next) activateTab(next)
}

export function tabOfFile(file: string): Tab | undefined {
  return useTabs.getState().tabs.find((tab) => tab.document.file === file)
}

export function tabsOfKind<Kind extends DocumentKind>(tabs: Tab[], kind: Kind): Tab<ContentByKind[Kind]>[] {
  return tabs.filter((tab) => tab.content.kind === kind) as Tab<ContentByKind[Kind]>[]
}
