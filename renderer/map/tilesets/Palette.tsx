import { Ellipsis, ImagePlus, Plus } from 'lucide-react'
import { useEffect, useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { makeCell, slotOf } from '#shared/map/cell'
import type { GameMap, MapTileset } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { bindAll } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { useTabValue, type TabProps } from '../../documents/editor'
import { isTilesetSource } from '../../tilesetPanes/source/choose'
import { currentUse, showTileset, tilesetView } from '../../tilesetPanes/view'
import { useDropHandler } from '../../ui/fileDrop'
import { Placeholder } from '../../ui/Placeholder'
import { Hint } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { cellsIn } from '../stamps'
import { mapView, useSettledMap, type MapTab } from '../view'
import { ADD_TILESET_ACTIONS, addFile, addFromImage, CURRENT_TILESET_ACTIONS, openTilesetEditor } from './actions'
import css from './Palette.module.css'
import { TerrainPicker } from './TerrainPicker'
import { TilePicker } from './TilePicker'

const PAGES = ['tiles', 'terrains'] as const

/** The map's tilesets, to pick stamps and terrains from. */
export function Palette({ tab }: TabProps<GameMap>): JSX.Element {
  const { tilesets } = useSettledMap(tab)
  const use = useTabValue(tab, currentUse)
  useEffect(() => followPicks(tab), [tab])
  // An editor that closed because its tileset went away must not come back with the next one.
  useEffect(() => tilesetView(tab).setState({ isOpen: false }), [tab])

  return (
    <section aria-label={t('tileset.tilesets')} className={css.palette}>
      <header>
        <Select
          label={t('tileset.tileset')}
          value={use?.id}
          options={tilesets.map(({ id, tileset }) => ({ value: id, label: tileset.name }))}
          placeholder={t('tileset.noTileset')}
          disabled={!use}
          onChange={(id) => id !== undefined && showTileset(tab, id)}
        />
        <ActionButton action={openTilesetEditor} tab={tab} />
        <MenuButton icon={Plus} label={t('tileset.addTileset')} actions={() => bindAll(ADD_TILESET_ACTIONS, tab)} />
        <MenuButton
          icon={Ellipsis}
          label={t('tileset.moreCommands')}
          disabled={!use}
          actions={() => bindAll(CURRENT_TILESET_ACTIONS, tab)}
        />
      </header>
      {use ? <Pickers tab={tab} use={use} /> : <NoTileset tab={tab} />}
    </section>
  )
}

function NoTileset({ tab }: TabProps<GameMap>): JSX.Element {
  useDropHandler((file) => (isTilesetSource(file) ? addFile(tab, file) : undefined))
  return (
    <Placeholder>
      <ImagePlus />
      <Hint>{t('tileset.noTilesetHint')}</Hint>
      <ActionButton action={addFromImage} tab={tab} labelled />
    </Placeholder>
  )
}

function Pickers({ tab, use }: { tab: MapTab; use: MapTileset }): JSX.Element {
  const suited = useStore(mapView(tab), ({ toolId }) => (toolId === 'terrain' ? 'terrains' : 'tiles'))
  // The page follows the tool, and the user's own choice holds until the tool changes.
  const [chosen, setChosen] = useState<{ page: (typeof PAGES)[number]; over: string }>()
  if (chosen && chosen.over !== suited) setChosen(undefined)
  const hasTerrains = use.tileset.terrainSets.some(({ terrains }) => terrains.length > 0)
  const page = hasTerrains ? (chosen?.page ?? suited) : 'tiles'
  return (
    <>
      {hasTerrains && (
        <div className={css.pages}>
          <Segmented
            label={t('tileset.pickFrom')}
            value={page}
            options={PAGES.map((value) => ({ value, label: t(`tileset.page_${value}`) }))}
            onChange={(value) => setChosen({ page: value, over: suited })}
          />
        </div>
      )}
      {page === 'tiles' ? <TilePicker key={use.id} tab={tab} use={use} /> : <TerrainPicker tab={tab} use={use} />}
    </>
  )
}

/** Turns to the tileset of whatever is picked up from the map. */
function followPicks(tab: MapTab): () => void {
  return mapView(tab).subscribe(({ stamp, terrain }, before) => {
    if (terrain && terrain !== before.terrain) showTileset(tab, terrain.tileset)
    if (!stamp || stamp === before.stamp) return
    const slots = cellsIn(stamp).map(slotOf)
    const source = tilesetOf(tab.content, makeCell(slots[0] ?? 0, 0))
    if (source && !slots.includes(currentUse(tab)?.slot ?? 0)) showTileset(tab, source.id)
  })
}
