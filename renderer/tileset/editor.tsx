import { Map as MapIcon } from 'lucide-react'
import type { JSX } from 'react'
import type { Tileset } from '#shared/map/model'
import type { Action } from '../actions/action'
import type { Editor, TabProps } from '../documents/editor'
import { useContent, type Tab } from '../documents/Tab'
import { showNewMap } from '../newMap/NewMapDialog'
import { TilesetPane } from '../tilesetPanes/canvas/TilesetPane'
import { TILESET_ACTIONS } from '../tilesetPanes/canvas/tools'
import { TilesetInspector } from '../tilesetPanes/inspector/TilesetInspector'
import { describeInTileset, selectedInTileset, showInTileset } from '../tilesetPanes/places'

function Main({ tab }: TabProps<Tileset>): JSX.Element {
  return <TilesetPane tab={tab} tileset={useContent(tab)} />
}

function Inspector({ tab }: TabProps<Tileset>): JSX.Element {
  return <TilesetInspector tab={tab} tileset={useContent(tab)} />
}

const newMapFromTileset: Action<Tab<Tileset>> = {
  label: 'tileset.newMapFromFile',
  icon: MapIcon,
  menu: 'tileset',
  separated: true,
  run: ({ document: { content, file } }) => showNewMap({ tileset: content, sharedFile: file ?? undefined }),
}

export const tilesetEditor: Editor<Tileset> = {
  Main,
  Inspector,
  actions: [...TILESET_ACTIONS, newMapFromTileset],
  places: { describe: describeInTileset, show: showInTileset, selected: selectedInTileset },
}
