import { Info, Keyboard, Search } from 'lucide-react'
import { LANGUAGES } from '#shared/messages/translate'
import { bind, isEnabled, type Action } from '../actions/action'
import { CommandPalette } from '../actions/CommandPalette'
import { DOCUMENT_ACTIONS } from '../documents/actions'
import { closeWindow } from '../documents/save'
import { useTabs } from '../documents/tabs'
import { About } from '../help/About'
import { ShortcutSheet } from '../help/ShortcutSheet'
import { newMap, newMapFromFile } from '../map/settings/newMap'
import { addFileToMap } from '../map/tilesets/actions'
import { showDialog } from '../ui/Dialog'
import { openSample, WORKSPACE_ACTIONS } from '../workspace/actions'
import { editorOf, EDITORS } from './editors'
import { usePreferences } from './preferences'

export const showCommands: Action = {
  label: 'app.commands',
  icon: Search,
  menu: 'view',
  separated: true,
  keys: ['Mod+K'],
  run() {
    const actions = currentActions().filter((action) => action !== showCommands)
    showDialog((close) => <CommandPalette actions={actions} close={close} />)
  },
}

export const showShortcuts: Action = {
  label: 'help.shortcuts',
  icon: Keyboard,
  menu: 'help',
  keys: ['F1', 'Shift+?'],
  run() {
    const { sprite, map, tileset } = EDITORS
    const bindings = {
      window: [newMap, ...WORKSPACE_ACTIONS, ...DOCUMENT_ACTIONS, ...WINDOW_ACTIONS],
      sprite: sprite.actions,
      // A map borrows the tileset editor's actions, which have a page of their own.
      map: map.actions.filter(({ label }) => !tileset.actions.some((action) => action.label === label)),
      tileset: tileset.actions,
    }
    const firstTopic = useTabs.getState().active?.content.kind ?? 'window'
    showDialog((close) => <ShortcutSheet {...{ bindings, firstTopic, close }} />)
  },
}

const WINDOW_ACTIONS: Action[] = [
  showCommands,
  {
    label: 'app.lightTheme',
    menu: 'view',
    checked: () => usePreferences.getState().theme === 'light',
    run: () => usePreferences.setState(({ theme }) => ({ theme: theme === 'light' ? 'dark' : 'light' })),
  },
  ...[null, ...LANGUAGES].map((language): Action => ({
    label: `app.language_${language ?? 'system'}`,
    menu: 'view',
    separated: language === null,
    checked: () => usePreferences.getState().language === language,
    run: () => usePreferences.setState({ language }),
  })),
  { label: 'app.quit', menu: 'file', separated: true, keys: ['Mod+Q'], run: closeWindow },
  showShortcuts,
  openSample,
  {
    label: 'help.about',
    icon: Info,
    menu: 'help',
    separated: true,
    run: () => showDialog((close) => <About close={close} />),
  },
]

/** Everything that can be done now, in the order of the menus. */
export function currentActions(): Action[] {
  const { active } = useTabs.getState()
  const onTab = active ? [...DOCUMENT_ACTIONS, ...editorOf(active).actions].map((each) => bind(each, active)) : []
  return [newMap, ...WORKSPACE_ACTIONS, ...onTab, ...WINDOW_ACTIONS]
}

const FILE_ACTIONS: Action<string>[] = [newMapFromFile, addFileToMap]

/** What the editors offer to do with a file of the workspace. */
export function fileActions(file: string): Action[] {
  return FILE_ACTIONS.map((action) => bind(action, file)).filter(isEnabled)
}
