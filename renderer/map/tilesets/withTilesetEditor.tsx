import { ArrowLeft, FileSymlink, Grid2x2, Images, Plus } from 'lucide-react'
import { basename } from 'pathe'
import type { ComponentType, JSX } from 'react'
import type { GameMap, MapTileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { bindAll, onlyWhile, type Action } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { ActionContextMenu, MenuButton } from '../../actions/ActionMenu'
import { useTabValue, type Editor } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { TilesetPane } from '../../tilesetPanes/canvas/TilesetPane'
import { TILESET_ACTIONS } from '../../tilesetPanes/canvas/tools'
import { TilesetInspector } from '../../tilesetPanes/inspector/TilesetInspector'
import { showTileset, tilesetView } from '../../tilesetPanes/view'
import { ListRow } from '../../ui/ListRow'
import { Hint, Section } from '../../ui/Section'
import { ToolbarDivider } from '../../ui/Toolbar'
import type { MapProps, MapTab } from '../view'
import {
  ADD_TILESET_ACTIONS,
  CURRENT_TILESET_ACTIONS,
  embedTileset,
  openTilesetEditor,
  presentUse,
  shareTileset,
} from './actions'

type UseProps = MapProps & { use: MapTileset }

const backToMap: Action<MapTab> = {
  label: 'tileset.backToMap',
  icon: ArrowLeft,
  keys: ['Escape', 'Mod+T'],
  run: (tab) => tilesetView(tab).setState({ isOpen: false }),
}

/** Lets the tileset editor take the map's place in its tab, so that edits to both share one history. */
export function withTilesetEditor({
  Main,
  Sidebar,
  Inspector,
  actions,
  places,
}: Required<Omit<Editor<GameMap>, 'offersFor'>>): Editor<GameMap> {
  const onTileset = [...TILESET_ACTIONS, backToMap].map((action) => ({ ...action, menu: undefined }))
  return {
    Main: either(Main, Pane),
    Sidebar: either(Sidebar, TilesetList),
    Inspector: either(Inspector, Settings),
    places,
    actions: [
      ...onlyWhile(isOnMap, actions),
      ...ADD_TILESET_ACTIONS,
      ...onlyWhile(isOnMap, [openTilesetEditor]),
      ...CURRENT_TILESET_ACTIONS,
      ...onlyWhile((tab: MapTab) => !isOnMap(tab), onTileset),
    ],
  }
}

function editedUse(tab: MapTab): MapTileset | undefined {
  return tilesetView(tab).getState().isOpen ? presentUse(tab) : undefined
}

const isOnMap = (tab: MapTab): boolean => editedUse(tab) === undefined

function either(OfMap: ComponentType<MapProps>, OfTileset: ComponentType<UseProps>): typeof OfMap {
  return function Either({ tab }: MapProps): JSX.Element {
    const use = useTabValue(tab, editedUse)
    return use ? <OfTileset tab={tab} use={use} /> : <OfMap tab={tab} />
  }
}

function Pane({ tab, use }: UseProps): JSX.Element {
  return (
    <TilesetPane key={use.id} tab={tab} tileset={use.tileset}>
      <ActionButton action={backToMap} tab={tab} labelled />
      <ToolbarDivider />
    </TilesetPane>
  )
}

function Settings({ tab, use: { tileset, shared } }: UseProps): JSX.Element {
  return (
    <TilesetInspector tab={tab} tileset={tileset}>
      <Section title={t(shared ? 'tileset.shared' : 'tileset.embedded')}>
        <Hint>{shared ? t('tileset.sharedHint', { name: basename(shared.file) }) : t('tileset.embeddedHint')}</Hint>
        <ActionButton action={shared ? embedTileset : shareTileset} tab={tab} labelled />
      </Section>
    </TilesetInspector>
  )
}

function TilesetList({ tab, use }: UseProps): JSX.Element {
  const { tilesets } = useContent(tab)
  const add = (
    <MenuButton icon={Plus} label={t('tileset.addTileset')} actions={() => bindAll(ADD_TILESET_ACTIONS, tab)} />
  )
  return (
    <Section title={t('tileset.tilesets')} count={tilesets.length} tools={add} panel="tilesets" flush grow>
      {tilesets.map(({ id, tileset, shared }) => (
        <ActionContextMenu key={id} actions={() => bindAll(CURRENT_TILESET_ACTIONS, tab)}>
          <ListRow
            label={tileset.name}
            selected={id === use.id}
            leading={shared ? <FileSymlink /> : tileset.image ? <Grid2x2 /> : <Images />}
            onContextMenu={() => showTileset(tab, id)}
            onClick={() => showTileset(tab, id)}
          />
        </ActionContextMenu>
      ))}
    </Section>
  )
}
