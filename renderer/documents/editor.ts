import { useSyncExternalStore, type ComponentType } from 'react'
import type { Content } from '#shared/project/documents'
import type { Action } from '../actions/action'
import type { Tab } from './Tab'

export interface TabProps<Of extends Content> {
  tab: Tab<Of>
}

/** What a kind of document puts into the window. */
export interface Editor<Of extends Content> {
  Main: ComponentType<TabProps<Of>>
  /** Under the workspace's files. */
  Sidebar?: ComponentType<TabProps<Of>>
  Inspector: ComponentType<TabProps<Of>>
  actions: Action<Tab<Of>>[]
}

/** Follows the document and all its views. `read` must give the same value, by identity, until something changes. */
export function useTabValue<Of extends Pick<Tab, 'subscribe'>, Value>(tab: Of, read: (tab: Of) => Value): Value {
  return useSyncExternalStore(tab.subscribe, () => read(tab))
}
