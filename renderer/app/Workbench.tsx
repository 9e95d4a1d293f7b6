import { useSyncExternalStore, type JSX, type ReactNode } from 'react'
import { t } from '#shared/messages/translate'
import { useTabValue } from '../documents/editor'
import type { Tab } from '../documents/Tab'
import { useTabs } from '../documents/tabs'
import { AssetGrid, AssetTree } from '../explorer/AssetBrowser'
import { useExplorer } from '../explorer/view'
import { useFocusedPanel, useHomePanel } from '../ui/focus'
import { ConflictPanel } from '../merging/ConflictPanel'
import { Split, type Pane } from '../ui/Split'
import { useWorkspace } from '../workspace/workspace'
import css from './App.module.css'
import { DocumentNote } from './DocumentNote'
import { editorOf, FILE_ACTIONS } from './registry'
import { Welcome } from './Welcome'

const SIDEBAR = { id: 'sidebar', size: 208, minSize: 160 }

/** Here the inspector starts wider, which a tile palette needs. */
const WIDE_WINDOW = matchMedia('(min-width: 1700px)')

function subscribeToWidth(listener: () => void): () => void {
  WIDE_WINDOW.addEventListener('change', listener)
  return () => WIDE_WINDOW.removeEventListener('change', listener)
}

/** The panels around the open document, or the welcome screen when there is none. */
export function Workbench(): JSX.Element {
  const tab = useTabs((state) => state.active)
  const hasWorkspace = useWorkspace((state) => state.folder !== null)
  const gridFolder = useExplorer((view) => view.gridFolder)
  const isWide = useSyncExternalStore(subscribeToWidth, () => WIDE_WINDOW.matches)
  if (!tab && !hasWorkspace) return <Welcome />
  if (!tab || gridFolder !== null) return <FilesAlone gridFolder={gridFolder} />

  const { Main, Sidebar, Inspector } = editorOf(tab)
  const sidebar: Pane[] = [
    ...(hasWorkspace || !Sidebar ? [{ id: 'files', size: '34%', content: <Files tab={tab} /> } as const] : []),
    ...(Sidebar ? [{ id: 'outline', content: <Sidebar key={tab.id} tab={tab} /> }] : []),
  ]
  const main = (
    <EditorArea>
      <DocumentNote tab={tab} />
      <ConflictPanel key={`conflicts ${tab.id}`} tab={tab} places={editorOf(tab).places} />
      <Main key={tab.id} tab={tab} />
    </EditorArea>
  )
  const inspector = (
    <aside aria-label={t('app.inspector')} className={css.inspector}>
      <Inspector key={tab.id} tab={tab} />
    </aside>
  )
  return (
    <Split
      direction="horizontal"
      panes={[
        { ...SIDEBAR, content: <Split direction="vertical" panes={sidebar} /> },
        { id: 'main', minSize: 400, content: main },
        { id: 'inspector', size: isWide ? 368 : 280, minSize: 248, content: inspector },
      ]}
    />
  )
}

/** No editor is in sight, so the keys are the files'. */
function FilesAlone({ gridFolder }: { gridFolder: string | null }): JSX.Element {
  useHomePanel('files')
  const files = { activeFile: null, actions: FILE_ACTIONS }
  if (gridFolder !== null) return <AssetGrid folder={gridFolder} {...files} />
  return (
    <Split
      direction="horizontal"
      panes={[
        { ...SIDEBAR, content: <AssetTree {...files} /> },
        { id: 'main', content: <Welcome /> },
      ]}
    />
  )
}

function EditorArea({ children }: { children: ReactNode }): JSX.Element {
  return (
    <main className={css.main} data-focused={useFocusedPanel() === 'canvas'}>
      {children}
    </main>
  )
}

function Files({ tab }: { tab: Tab }): JSX.Element {
  const file = useTabValue(tab, () => tab.document.file)
  return <AssetTree activeFile={file} actions={FILE_ACTIONS} />
}
