import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { useTabValue } from '../documents/editor'
import type { Tab } from '../documents/Tab'
import { useTabs } from '../documents/tabs'
import { FileTree } from '../explorer/FileTree'
import { ConflictPanel } from '../merging/ConflictPanel'
import { Split, type Pane } from '../ui/Split'
import { useWorkspace } from '../workspace/workspace'
import css from './App.module.css'
import { DocumentNote } from './DocumentNote'
import { editorOf, fileActions } from './registry'
import { Welcome } from './Welcome'

const SIDEBAR = { id: 'sidebar', size: 208, minSize: 160 }

/** The panels around the open document, or the welcome screen when there is none. */
export function Workbench(): JSX.Element {
  const tab = useTabs((state) => state.active)
  const hasWorkspace = useWorkspace((state) => state.folder !== null)
  if (!tab) {
    if (!hasWorkspace) return <Welcome />
    const files = <FileTree activeFile={null} actionsFor={fileActions} />
    return (
      <Split
        key="welcome"
        direction="horizontal"
        panes={[
          { ...SIDEBAR, content: files },
          { id: 'main', content: <Welcome /> },
        ]}
      />
    )
  }

  const { Main, Sidebar, Inspector } = editorOf(tab)
  const sidebar: Pane[] = [
    ...(hasWorkspace || !Sidebar ? [{ id: 'files', size: '32%', content: <Files tab={tab} /> } as const] : []),
    ...(Sidebar ? [{ id: 'outline', content: <Sidebar key={tab.id} tab={tab} /> }] : []),
  ]
  const main = (
    <main className={css.main}>
      <DocumentNote tab={tab} />
      <ConflictPanel key={`conflicts ${tab.id}`} tab={tab} places={editorOf(tab).places} />
      <Main key={tab.id} tab={tab} />
    </main>
  )
  const inspector = (
    <aside aria-label={t('app.inspector')} className={css.inspector}>
      <Inspector key={tab.id} tab={tab} />
    </aside>
  )
  return (
    <Split
      key="document"
      direction="horizontal"
      panes={[
        { ...SIDEBAR, content: <Split direction="vertical" panes={sidebar} /> },
        { id: 'main', minSize: 400, content: main },
        { id: 'inspector', size: 280, minSize: 248, content: inspector },
      ]}
    />
  )
}

function Files({ tab }: { tab: Tab }): JSX.Element {
  const file = useTabValue(tab, () => tab.document.file)
  return <FileTree activeFile={file} actionsFor={fileActions} />
}
