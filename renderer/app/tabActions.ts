import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import { closeTab } from '../documents/save'
import type { Tab } from '../documents/Tab'
import { useTabs } from '../documents/tabs'

const othersThan = (tab: Tab): Tab[] => useTabs.getState().tabs.filter((other) => other !== tab)

/** The menu of a tab's handle. */
export const TAB_ACTIONS: Action<Tab>[] = [
  { label: 'app.closeTab', run: closeTab },
  {
    label: 'app.closeOtherTabs',
    enabled: (tab) => othersThan(tab).length > 0,
    async run(tab) {
      for (const other of othersThan(tab)) {
        await closeTab(other)
        const wasKept = othersThan(tab).includes(other)
        if (wasKept) return
      }
    },
  },
  {
    label: 'app.reveal',
    separated: true,
    enabled: ({ document }) => document.file !== null,
    run: ({ document: { file } }) => file !== null && call('reveal', { path: file }),
  },
]

export function moveTab(id: string, onto: Tab): void {
  useTabs.setState(({ tabs }) => {
    const moved = tabs.find((tab) => tab.id === id)
    return moved ? { tabs: tabs.filter((tab) => tab !== moved).toSpliced(tabs.indexOf(onto), 0, moved) } : {}
  })
}
