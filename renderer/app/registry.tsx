import { Info, Keyboard, Map as MapIcon, Search } from 'lucide-react'
import type { JSX } from 'react'
import { LANGUAGES, t } from '#shared/messages/translate'
import type { Content, ContentByKind, DocumentKind } from '#shared/project/documents'
import { license, version } from '../../package.json'
import { bindAll, type Action } from '../actions/action'
import { CommandPalette } from '../actions/CommandPalette'
import { reviewCollision } from '../collision/answering'
import type { Editor, DocumentPlaces } from '../documents/editor'
import { closeWindow } from '../documents/save'
import type { Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'
import { openSample, WORKSPACE_ACTIONS } from '../explorer/actions'
import { EXPORT_ALL_ACTIONS } from '../export/actions'
import { ASSET_ACTIONS } from '../explorer/assetActions'
import { useExplorer } from '../explorer/view'
import { ShortcutSheet } from '../help/ShortcutSheet'
import { mapEditor } from '../map/editor/editor'
import { addFileToMap } from '../map/tilesets/actions'
import { newMapFromFile, showNewMap } from '../newMap/NewMapDialog'
import { spriteEditor } from '../sprite/editor/editor'
import { isJustDropped, newMapFromSheet } from '../sprite/sheet/actions'
import { tilesetEditor } from '../tileset/editor'
import { showTypes } from '../types/actions'
import { typesEditor } from '../types/editor'
import { Dialog, showDialog } from '../ui/Dialog'
import { focusedPanel } from '../ui/focus'
import { Hint } from '../ui/Section'
import { documentSubject, findingUses } from '../uses/actions'
import { addFileToWorld } from '../world/actions'
import { worldEditor } from '../world/editor'
import { DOCUMENT_ACTIONS } from './documentActions'
import { usePreferences } from './preferences'
import { setUpMerging } from '../merging/driver'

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
  keys: ['F1', '?'],
  run() {
    const { sprite, map, tileset, world } = EDITORS
    const bindings = {
      window: [
        newMap,
        ...WORKSPACE_ACTIONS,
        ...DOCUMENT_ACTIONS,
        ...EXPORT_ALL_ACTIONS,
        ...USES_ACTIONS,
        ...ASSET_ACTIONS,
        ...WINDOW_ACTIONS,
      ],
      sprite: sprite.actions,
      // A map borrows the tileset editor's actions, which have a page of their own.
      map: map.actions.filter(({ label }) => !tileset.actions.some((action) => action.label === label)),
      tileset: tileset.actions,
      world: world.actions,
    }
    const kind = useTabs.getState().active?.content.kind
    const firstTopic = kind === undefined || kind === 'types' ? 'window' : kind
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

const USES_ACTIONS: Action<Tab>[] = [
  findingUses(
    (tab) => (focusedPanel() === 'files' ? undefined : (editorOf(tab).places?.selected(tab) ?? documentSubject(tab))),
    {
      menu: 'edit',
      separated: true,
      keys: ['Shift+F12'],
    },
  ),
  findingUses(documentSubject, { label: 'uses.findDocument', menu: 'edit' }),
]

/** Everything that can be done now, in the order of the menus. */
export function currentActions(): Action[] {
  const { active } = useTabs.getState()
  const inEditor =
    active && useExplorer.getState().gridFolder === null ? [...editorOf(active).actions, ...USES_ACTIONS] : []
  const onTab = active ? bindAll([...DOCUMENT_ACTIONS, ...inEditor], active) : []
  const onFiles = focusedPanel() === 'files' ? ASSET_ACTIONS : []
  return [
    newMap,
    ...WORKSPACE_ACTIONS,
    showTypes,
    setUpMerging,
    ...onFiles,
    ...onTab,
    ...EXPORT_ALL_ACTIONS,
    ...WINDOW_ACTIONS,
  ]
}

/** What the editors offer to do with a file or folder of the workspace. */
export const FILE_ACTIONS: Action<string>[] = [newMapFromFile, addFileToMap, addFileToWorld]

const EDITORS: { [Kind in DocumentKind]: Editor<ContentByKind[Kind]> } = {
  sprite: spriteEditor,
  map: { ...mapEditor, actions: [...mapEditor.actions, reviewCollision] },
  tileset: tilesetEditor,
  types: typesEditor,
  world: worldEditor,
}

export function editorOf(tab: Tab): Editor<Content> {
  // The table pairs each kind with its own editor, which a lookup by a union cannot show.
  return EDITORS[tab.content.kind] as Editor<Content>
}

export function placesIn(kind: DocumentKind): DocumentPlaces<Content> | undefined {
  return (EDITORS[kind] as Editor<Content>).places
}

export const newMap: Action = {
  label: 'tileset.newMap',
  icon: MapIcon,
  menu: 'file',
  keys: ['Mod+N'],
  run() {
    const { active } = useTabs.getState()
    const [sheet] = tabsOfKind(active ? [active] : [], 'sprite')
    return sheet && isJustDropped(sheet) ? newMapFromSheet.run(sheet) : showNewMap()
  },
}

function About({ close }: { close: () => void }): JSX.Element {
  return (
    <Dialog title={`Framefall ${version}`} onClose={close} closable>
      <p>{t('app.tagline')}</p>
      <Hint>{t('help.terms', { license })}</Hint>
    </Dialog>
  )
}
