import { useSyncExternalStore, type ComponentType } from 'react'
import type { Problem } from '#shared/base/problems'
import type { DocumentPlace } from '#shared/document/references'
import type { Content } from '#shared/project/documents'
import type { Subject } from '#shared/uses/subject'
import type { Action } from '../actions/action'
import type { Offer } from '../notices/notices'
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
  /** Without it, "Find uses" knows such a document only as a whole. */
  places?: DocumentPlaces<Of>
  /** The buttons beside a problem that reading the document's files has found. */
  offersFor?(tab: Tab<Of>, problem: Problem): Offer[] | undefined
}

/** How a kind of document takes part in "Find uses". */
export interface DocumentPlaces<Of extends Content> {
  /** Names a place, from the outside in. The content is without its parts. */
  describe(content: Of, place: DocumentPlace): string[]
  /** Selects a place, and brings it into view. The tab is on screen by then. */
  show(tab: Tab<Of>, place: DocumentPlace): void
  /** What has the focus, if it can be referred to. */
  selected(tab: Tab<Of>): Subject | undefined
}

/** Follows the document and all its views. `read` must give the same value, by identity, until something changes. */
export function useTabValue<Of extends Pick<Tab, 'subscribe'>, Value>(tab: Of, read: (tab: Of) => Value): Value {
  return useSyncExternalStore(tab.subscribe, () => read(tab))
}
