import { clsx } from 'clsx'
import { uniq } from 'es-toolkit'
import { X } from 'lucide-react'
import { useEffect, useRef, useSyncExternalStore, type JSX } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { t } from '#shared/messages/translate'
import { bindAll, type Action } from '../actions/action'
import { ActionContextMenu } from '../actions/ActionMenu'
import { call } from '../bridge/call'
import { MIDDLE_BUTTON } from '../canvas/drag'
import { closeTab, closeTabs, useSaveCount } from '../documents/save'
import { subscribeToDocuments, type Tab } from '../documents/Tab'
import { activateTab, useAwaitedTabs, useTabs } from '../documents/tabs'
import { reveal } from '../explorer/view'
import { IconButton } from '../ui/Button'
import { DOCUMENT_ICONS } from '../workspace/fileIcon'
import { isInWorkspace } from '../workspace/workspace'
import css from './TabBar.module.css'
import { tabHints } from './tabHints'

const DRAGGED_TAB = 'application/x-framefall-tab'

export function TabBar(): JSX.Element {
  const { tabs, active } = useTabs()
  const { records } = useAwaitedTabs()
  const isSaving = useSaveCount((count) => count > 0)
  const handles = uniq([...records.map((record) => tabs.find(({ id }) => id === record.id) ?? record), ...tabs])
  const hintsNow = useShallow(() =>
    tabHints(
      tabs.map(({ document: { name, file, content }, firstOrigin }) => ({
        name,
        kind: content.kind,
        path: file ?? firstOrigin,
      })),
    ),
  )
  const hints = useSyncExternalStore(subscribeToDocuments, () => hintsNow(undefined))
  return (
    <nav
      aria-label={t('app.openDocuments')}
      aria-busy={isSaving}
      className={css.bar}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      {handles.map((each) =>
        'store' in each ? (
          <TabHandle key={each.id} tab={each} hint={hints[tabs.indexOf(each)]} isActive={each === active} />
        ) : (
          <div key={each.id} className={clsx(css.tab, css.awaited)}>
            <span className={css.name}>{each.name}</span>
          </div>
        ),
      )}
    </nav>
  )
}

function TabHandle({ tab, hint, isActive }: { tab: Tab; hint?: string; isActive: boolean }): JSX.Element {
  const element = useRef<HTMLDivElement>(null)
  const name = useStore(tab.store, (state) => state.name)
  const file = useStore(tab.store, (state) => state.file)
  const isDirty = useStore(tab.store, () => tab.isDirty)
  const Icon = DOCUMENT_ICONS[tab.content.kind]
  useEffect(() => {
    if (isActive) element.current?.scrollIntoView({ inline: 'nearest', block: 'nearest' })
  }, [isActive, isDirty, name])

  return (
    <div ref={element} className={css.tab} data-active={isActive} data-untitled={file === null}>
      <ActionContextMenu actions={() => bindAll(TAB_ACTIONS, tab)}>
        <button
          aria-current={isActive}
          aria-label={isDirty ? t('app.unsavedTab', { name }) : name}
          title={file ?? t('app.notSavedYet')}
          onClick={() => activateTab(tab)}
          onAuxClick={({ button }) => button === MIDDLE_BUTTON && void closeTab(tab)}
          draggable
          onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_TAB, tab.id)}
          onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED_TAB) && event.preventDefault()}
          onDrop={({ dataTransfer }) => moveTab(dataTransfer.getData(DRAGGED_TAB), tab)}
        >
          <Icon />
          <span className={css.name}>{name}</span>
          {hint !== undefined && <span className={css.hint}>{hint}</span>}
          {isDirty && <span className={css.dirty} />}
        </button>
      </ActionContextMenu>
      <IconButton
        icon={X}
        className={css.close}
        label={t('app.closeNamed', { name })}
        onClick={() => void closeTab(tab)}
      />
    </div>
  )
}

const othersThan = (tab: Tab): Tab[] => useTabs.getState().tabs.filter((other) => other !== tab)

/** The menu of a tab's handle. */
const TAB_ACTIONS: Action<Tab>[] = [
  { label: 'app.closeTab', run: closeTab },
  {
    label: 'app.closeOtherTabs',
    enabled: (tab) => othersThan(tab).length > 0,
    run: (tab) => closeTabs(othersThan(tab)),
  },
  {
    label: 'browser.showInFiles',
    separated: true,
    enabled: ({ document: { file } }) => file !== null && isInWorkspace(file),
    run: ({ document: { file } }) => file !== null && reveal([file]),
  },
  {
    label: 'app.reveal',
    enabled: ({ document }) => document.file !== null,
    run: ({ document: { file } }) => file !== null && call('reveal', { path: file }),
  },
]

function moveTab(id: string, onto: Tab): void {
  useTabs.setState(({ tabs }) => {
    const moved = tabs.find((tab) => tab.id === id)
    return moved ? { tabs: tabs.filter((tab) => tab !== moved).toSpliced(tabs.indexOf(onto), 0, moved) } : {}
  })
}
