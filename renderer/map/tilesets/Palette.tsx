import type { Context } from 'konva/lib/Context'
import { Ellipsis, Eraser, ImagePlus, Plus } from 'lucide-react'
import { useEffect, useState, type JSX } from 'react'
import { Layer, Shape, Stage } from 'react-konva'
import { useStore } from 'zustand'
import { union } from '#shared/base/geometry'
import { makeCell, slotOf, type TileKey } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { blitBounds, tileBlit, type Blit } from '#shared/map/drawing/blits'
import { stampFromTiles, type Stamp } from '#shared/map/edits/stamps'
import type { GameMap, MapTileset } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { bindAll, type Action } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { drawBlit } from '../../canvas/drawBlit'
import { useImagesRevision, usePicture } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { CollisionChoice } from '../../tilesetPanes/CollisionChoice'
import { layoutOf, pickTiles } from '../../tilesetPanes/sheet/layout'
import { sheetCamera, TileSheet, ZoomButtons } from '../../tilesetPanes/sheet/TileSheet'
import { isTilesetSource, relinkImage } from '../../tilesetPanes/source/choose'
import { MissingFile } from '../../tilesetPanes/source/FileField'
import { TerrainRows } from '../../tilesetPanes/terrains/TerrainsPage'
import { currentUse, showTileset, tilesetView } from '../../tilesetPanes/view'
import { useDropHandler } from '../../ui/fileDrop'
import { usePanel } from '../../ui/focus'
import { ListRow } from '../../ui/ListRow'
import { Placeholder } from '../../ui/Placeholder'
import { Hint, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { ToolbarSpace } from '../../ui/Toolbar'
import { cellsIn, stampKeys } from '../stamps'
import {
  chooseStamp,
  chooseTerrain,
  currentRuleLayer,
  currentStamp,
  currentTerrain,
  mapDisplay,
  mapView,
  paintsTerrain,
  useSettledMap,
  type MapProps,
  type MapTab,
} from '../view'
import {
  ADD_TILESET_ACTIONS,
  addFile,
  addFromImage,
  CURRENT_TILESET_ACTIONS,
  openTilesetEditor,
  relinkTileset,
} from './actions'
import css from './Palette.module.css'

const PAGES = ['tiles', 'terrains'] as const

/** The map's tilesets, to pick stamps and terrains from. `actions` are more buttons for its header. */
export function Palette({ tab, actions }: MapProps & { actions: Action<MapTab>[] }): JSX.Element {
  const { tilesets } = useSettledMap(tab)
  const use = useTabValue(tab, currentUse)
  useEffect(() => followPicks(tab), [tab])
  // An editor that closed because its tileset went away must not come back with the next one.
  useEffect(() => tilesetView(tab).setState({ isOpen: false }), [tab])

  return (
    <section aria-label={t('tileset.tilesets')} className={css.palette} {...usePanel('palette')}>
      <header>
        <Select
          label={t('tileset.tileset')}
          value={use?.id}
          options={tilesets.map(({ id, tileset }) => ({ value: id, label: tileset.name }))}
          placeholder={t('tileset.noTileset')}
          disabled={!use}
          onChange={(id) => id !== undefined && showTileset(tab, id)}
        />
        <ActionButtons actions={[...actions, openTilesetEditor]} tab={tab} />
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

function NoTileset({ tab }: MapProps): JSX.Element {
  useDropHandler((file) => (isTilesetSource(file) ? addFile(tab, file) : undefined))
  return (
    <Placeholder>
      <ImagePlus />
      <Hint>{t('tileset.noTilesetHint')}</Hint>
      <ActionButton action={addFromImage} tab={tab} labelled />
    </Placeholder>
  )
}

function Pickers({ tab, use }: MapProps & { use: MapTileset }): JSX.Element {
  const suited = useStore(mapView(tab), (view) => (paintsTerrain(view) ? 'terrains' : 'tiles'))
  // The page follows the tool, and the user's own choice holds until the tool changes.
  const [chosen, setChosen] = useState<{ page: (typeof PAGES)[number]; over: string }>()
  if (chosen && chosen.over !== suited) setChosen(undefined)
  const isPinning = useTabValue(tab, () => currentRuleLayer(tab) !== undefined)
  const hasTerrains = !isPinning && use.tileset.terrainSets.some(({ terrains }) => terrains.length > 0)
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

function TilePicker({ tab, use }: MapProps & { use: MapTileset }): JSX.Element {
  const { tileset, shared } = use
  const { image } = tileset
  // Until one is chosen, the stamp depends on which tiles turn out to be blank.
  const picture = usePicture(image)
  const stamp = useTabValue(tab, currentStamp)
  const showsCollision = useTabValue(
    tab,
    () => mapDisplay(tab).getState().collision || mapView(tab).getState().paints === 'collision',
  )
  // On a rule layer it is the values that collide.
  const isPinning = useTabValue(tab, () => currentRuleLayer(tab) !== undefined)
  const keys = stampKeys(stamp, use)
  const camera = sheetCamera(tab, 'palette')

  function pick(picked: TileKey[]): void {
    if (picked.length > 0) chooseStamp(tab, stampFromTiles(use, picked))
  }

  if (shared?.isMissing) return <MissingFile file={shared.file} relink={() => relinkTileset(tab, use)} />
  if (image && picture === null) return <MissingFile file={image.file} relink={() => relinkImage(tab, image.file)} />
  return (
    <>
      <TileSheet
        label={t('tileset.palette')}
        store={camera}
        tileset={tileset}
        selection={keys}
        emphasis={showsCollision ? 'collision' : undefined}
        onSelect={pick}
        onPress={(pointer) => pickTiles(layoutOf(tileset), pointer, keys, pick)}
      />
      <footer className={css.footer}>
        {stamp && <StampPreview map={tab.content} stamp={stamp} />}
        {!isPinning && <CollisionChoice tab={tab} tileset={tileset} keys={keys} />}
        <ToolbarSpace />
        <ZoomButtons store={camera} tileset={tileset} />
      </footer>
    </>
  )
}

const SIDE = 32

/** The active stamp, with its flips, as it would be painted. */
function StampPreview({ map, stamp }: { map: GameMap; stamp: Stamp }): JSX.Element {
  useImagesRevision()
  const label = t('tileset.stamp', { width: stamp.width, height: stamp.height })
  return (
    <figure aria-label={label} title={label} className={css.stamp}>
      <Stage width={SIDE} height={SIDE} listening={false}>
        <Layer>
          <Shape sceneFunc={(context) => drawFitted(context, blitsOf(map, stamp))} />
        </Layer>
      </Stage>
    </figure>
  )
}

// A stamp with more cells than the preview has pixels shows its top left.
function blitsOf(map: GameMap, { cells, width, height }: Stamp): Blit[] {
  const [columns, rows] = [Math.min(width, SIDE), Math.min(height, SIDE)]
  return Array.from({ length: columns * rows }).flatMap((_, index) => {
    const [x, y] = [index % columns, Math.floor(index / columns)]
    return tileBlit(map, cellAt(cells, x, y), x, y) ?? []
  })
}

function drawFitted(context: Context, blits: Blit[]): void {
  if (blits.length === 0) return
  const { x, y, width, height } = blits.map(blitBounds).reduce(union)
  const scale = SIDE / Math.max(width, height)
  context.transform(scale, 0, 0, scale, SIDE / 2 - (x + width / 2) * scale, SIDE / 2 - (y + height / 2) * scale)
  for (const blit of blits) drawBlit(context, blit)
}

function TerrainPicker({ tab, use }: MapProps & { use: MapTileset }): JSX.Element {
  const active = paintsTerrain(useStore(mapView(tab))) ? currentTerrain(tab)?.choice : undefined
  const sets = use.tileset.terrainSets.filter(({ terrains }) => terrains.length > 0)
  return (
    <div className={css.terrains}>
      {sets.map((set) => {
        const chosen = active?.tileset === use.id && active.set === set.id ? active.terrain : undefined
        const choose = (terrain: number): void => chooseTerrain(tab, { tileset: use.id, set: set.id, terrain })
        return (
          <Section key={set.id} title={set.name} flush>
            <TerrainRows tileset={use.tileset} set={set} chosen={chosen} onChoose={choose} />
            <ListRow
              label={t('tileset.eraseTerrain')}
              leading={<Eraser />}
              selected={chosen === 0}
              onClick={() => choose(0)}
            />
          </Section>
        )
      })}
    </div>
  )
}
