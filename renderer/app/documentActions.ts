import { Redo2, Save, Undo2 } from 'lucide-react'
import type { Action } from '../actions/action'
import { closeTab, saveTab, saveTabs, unsavedTabs } from '../documents/save'
import type { Tab } from '../documents/Tab'
import { cycleTabs } from '../documents/tabs'
import { openExportPanel, repeatExport } from '../export/actions'
import { workspaceEditsDone } from '../documents/editWorkspace'

export const save: Action<Tab> = {
  label: 'app.save',
  icon: Save,
  menu: 'file',
  separated: true,
  keys: ['Mod+S'],
  run: (tab) => saveTab(tab),
}

export const undo: Action<Tab> = {
  label: 'app.undo',
  icon: Undo2,
  menu: 'edit',
  keys: ['Mod+Z'],
  enabled: (tab) => tab.store.getState().past.length > 0,
  // An edit of the whole workspace becomes an undo step only once its files are saved.
  run: (tab) => workspaceEditsDone().then(() => tab.undo()),
}

export const redo: Action<Tab> = {
  label: 'app.redo',
  icon: Redo2,
  menu: 'edit',
  keys: ['Mod+Shift+Z', 'Mod+Y'],
  enabled: (tab) => tab.store.getState().future.length > 0,
  run: (tab) => workspaceEditsDone().then(() => tab.redo()),
}

/** What can be done to any open document. */
export const DOCUMENT_ACTIONS: Action<Tab>[] = [
  save,
  { label: 'app.saveAs', menu: 'file', keys: ['Mod+Shift+S'], run: (tab) => saveTab(tab, { chooseFile: true }) },
  { label: 'app.saveAll', menu: 'file', enabled: () => unsavedTabs().length > 0, run: () => saveTabs(unsavedTabs()) },
  openExportPanel,
  repeatExport,
  { label: 'app.closeTab', menu: 'file', separated: true, keys: ['Mod+W'], run: closeTab },
  undo,
  redo,
  { label: 'app.nextTab', menu: 'view', keys: ['Mod+Tab', 'Mod+PageDown'], run: () => cycleTabs(1) },
  { label: 'app.previousTab', menu: 'view', keys: ['Mod+Shift+Tab', 'Mod+PageUp'], run: () => cycleTabs(-1) },
]
