import { viewFollowing } from '#shared/adapters/camera'
import { centerOf, type Point, type Rect } from '#shared/base/geometry'
import { chunksOf } from '#shared/map/chunks'
import { firstLayerToPaint, tilesetsDrawnBy } from '#shared/map/edits/startingPoints'
import type { TerrainBrush } from '#shared/map/edits/paintTerrain'
import type { Region } from '#shared/map/edits/regions'
import { valuesOf } from '#shared/map/edits/ruleLayers'
import type { Stamp } from '#shared/map/edits/stamps'
import { pixelBounds } from '#shared/map/gridGeometry'
import { findLayer } from '#shared/map/layers'
import type { CollisionKind, GameMap, Layer, LayerId, TerrainSet } from '#shared/map/model'
import { sourceOf } from '#shared/map/ruleLayers'
import type { RuleLayer } from '#shared/map/ruleModel'
import { tilesetOf } from '#shared/map/tiles'
import { DEFAULT_BODY_SETTINGS, type BodySettings } from '#shared/runtime/index'
import { toWorld, type CameraState } from '../canvas/camera'
import type { WorldPointer } from '../canvas/drag'
import { useTabValue, type TabProps } from '../documents/editor'
import { defineView, type Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'
import { currentUse, showTileset, tilesetView } from '../tilesetPanes/view'
import { cellsIn, defaultStamp, valueStamp } from './stamps'

export type MapTab = Tab<GameMap>
export type MapProps = TabProps<GameMap>

type TerrainChoice = Omit<TerrainBrush, 'seed'>

export type ToolId =
  | 'brush'
  | 'eraser'
  | 'line'
  | 'rectangle'
  | 'fill'
  | 'terrain'
  | 'select'
  | 'selectArea'
  | 'selectObjects'
  | 'placeObject'
  | 'drop'
  | 'route'
  | 'findRule'

/** Ids here may outlive what they name, after an undo or a reload: read them through the functions below. */
export interface MapView {
  toolId: ToolId
  layerId?: LayerId
  /** Whether the painting tools work on the current layer or on the map's collision. */
  paints: 'tiles' | 'collision'
  stamp?: Stamp
  terrain?: TerrainChoice
  /** Whether the line, the rectangle and the fill paint the terrain rather than the stamp. */
  usesTerrain: boolean
  /** What is painted on a rule layer: values, the stamp's tiles as pins, or pins with no tile. */
  onRules: 'values' | 'pins' | 'barePins'
  /** Its numbers are those of one rule set. */
  values?: { stamp: Stamp; ruleSet?: string }
  /** Paints one of the stamp's tiles at random in each cell. */
  random: boolean
  /** Decides the random choices of the next stroke, and so of its preview. */
  seed: number
  collisionKind: CollisionKind
  /** Collision that was picked or pasted. It is painted instead of `collisionKind`. */
  collisionStamp?: Stamp
  /** In cells. */
  selection: Rect | null
}

export const mapView = defineView<GameMap, MapView>(() => ({
  toolId: 'brush',
  paints: 'tiles',
  usesTerrain: false,
  onRules: 'values',
  random: false,
  seed: 0,
  collisionKind: 'blocked',
  selection: null,
}))

/** What the View menu switches on and off. */
export type MapDisplay = Record<
  'grid' | 'collision' | 'values' | 'animation' | 'parallax' | 'highlight' | 'minimap',
  boolean
>

export const mapDisplay = defineView<GameMap, MapDisplay>(() => ({
  grid: true,
  collision: false,
  values: false,
  animation: true,
  parallax: true,
  highlight: false,
  minimap: true,
}))

export const INSPECTOR_PAGES = ['objects', 'layer', 'map', 'playtest'] as const

export const inspectorView = defineView<GameMap, { page: (typeof INSPECTOR_PAGES)[number] }>(() => ({ page: 'layer' }))

/** While `isGame`, it follows the player and cannot be moved. */
export const mapCamera = defineView<GameMap, CameraState & { isGame?: boolean }>(() => ({ camera: null }))

interface PointerState {
  /** Null while it is off the canvas. */
  pointer: WorldPointer | null
  isDragging: boolean
  /** The cells that the drag in progress highlights. */
  touched: Region | null
}

export const pointerState = defineView<GameMap, PointerState>(() => ({
  pointer: null,
  isDragging: false,
  touched: null,
}))

export function currentLayer(tab: MapTab): Layer | undefined {
  const { layerId } = mapView(tab).getState()
  return (layerId === undefined ? undefined : findLayer(tab.content, layerId)) ?? firstLayerToPaint(tab.content)
}

/** Whether the selection is of every layer at once. */
export function spansLayers(tab: MapTab): boolean {
  return mapView(tab).getState().toolId === 'selectArea'
}

export const OBJECT_TOOLS: ToolId[] = ['selectObjects', 'placeObject']
const CELL_TOOLS: ToolId[] = ['brush', 'eraser', 'line', 'rectangle', 'fill', 'terrain', 'select']

/** As in Tiled and LDtk, the tool follows between cells and objects. */
export function chooseLayer(tab: MapTab, layerId: LayerId): void {
  const [before, layer] = [currentLayer(tab), findLayer(tab.content, layerId)]
  const kind = layer?.kind
  const { toolId } = mapView(tab).getState()
  const turnsToObjects = kind === 'objects' && CELL_TOOLS.includes(toolId)
  const turnsToCells = (kind === 'tiles' || kind === 'rules') && OBJECT_TOOLS.includes(toolId)
  mapView(tab).setState({
    layerId,
    paints: 'tiles',
    toolId: turnsToObjects ? 'selectObjects' : turnsToCells ? 'brush' : toolId,
    ...(before?.id !== layerId && { onRules: 'values' }),
  })
  if (layer && layer !== before) showTilesetOf(tab, layer)
}

/** The palette stays where it is once tiles have been chosen from it, or while its tileset is being edited. */
function showTilesetOf(tab: MapTab, layer: Layer): void {
  const { stamp, terrain } = mapView(tab).getState()
  if (stamp || terrain || tilesetView(tab).getState().isOpen) return
  const used = tilesetsDrawnBy(tab.content, layer)
  if (used[0] && !used.some((use) => use === currentUse(tab))) showTileset(tab, used[0].id)
}

export function currentRuleLayer(tab: MapTab): RuleLayer | undefined {
  const layer = currentLayer(tab)
  return layer?.kind === 'rules' ? layer : undefined
}

/** The chosen values or, until there are some, the first that the current layer has. */
export function currentValues(tab: MapTab): Stamp | undefined {
  const numbers = valuesOf(tab.content, currentLayer(tab)?.id ?? '').map(({ number }) => number)
  const { stamp, ruleSet } = mapView(tab).getState().values ?? {}
  const isUsable = stamp && ruleSet === paintedRuleSet(tab) && cellsIn(stamp).every((cell) => numbers.includes(cell))
  return isUsable ? stamp : numbers[0] === undefined ? undefined : valueStamp(numbers[0])
}

export function valueChoice(tab: MapTab, stamp: Stamp): MapView['values'] {
  return { stamp, ruleSet: paintedRuleSet(tab) }
}

function paintedRuleSet(tab: MapTab): string | undefined {
  const layer = currentRuleLayer(tab)
  return layer && sourceOf(tab.content, layer).ruleSet
}

/** The chosen tiles or, until there are some, the first of the tileset in the palette. */
export function currentStamp(tab: MapTab): Stamp | undefined {
  const { stamp } = mapView(tab).getState()
  if (stamp && hasTilesetOf(tab.content, stamp)) return stamp
  const shown = currentUse(tab)
  return shown && defaultStamp(shown)
}

function hasTilesetOf(map: GameMap, { cells }: Stamp): boolean {
  const [, chunk] = chunksOf(cells)[0] ?? []
  return chunk?.every((cell) => !cell || tilesetOf(map, cell)) ?? false
}

const STAMPING_TOOLS: ToolId[] = ['brush', 'line', 'rectangle', 'fill', 'placeObject']

export function stampingTool({ toolId }: MapView): ToolId {
  return STAMPING_TOOLS.includes(toolId) ? toolId : 'brush'
}

/** Also switches to the brush, unless the active tool uses stamps. */
export function chooseStamp(tab: MapTab, stamp: Stamp): void {
  mapView(tab).setState((view) => ({ toolId: stampingTool(view) }))
  if (stamp.holds === 'collision') return mapView(tab).setState({ collisionStamp: stamp, paints: 'collision' })
  const pinsTiles = currentRuleLayer(tab) && mapView(tab).getState().toolId !== 'placeObject'
  const choice: Partial<MapView> =
    stamp.holds === 'values'
      ? { values: valueChoice(tab, stamp), onRules: 'values' }
      : { stamp, usesTerrain: false, ...(pinsTiles && { onRules: 'pins' }) }
  mapView(tab).setState({ ...choice, paints: 'tiles' })
}

/** The chosen terrain or, until there is one, the map's first. */
export function currentTerrain(tab: MapTab): { choice: TerrainChoice; set: TerrainSet } | undefined {
  const { terrain: chosen } = mapView(tab).getState()
  const offered = tab.content.tilesets.flatMap(({ id, tileset }) =>
    tileset.terrainSets.map((set) => ({ set, choice: { tileset: id, set: set.id, terrain: 1 } })),
  )
  const set = offered.find(({ choice }) => choice.tileset === chosen?.tileset && choice.set === chosen.set)?.set
  if (chosen && set && chosen.terrain <= set.terrains.length) return { choice: chosen, set }
  return offered.find((each) => each.set.terrains.length > 0)
}

const SHAPE_TOOLS: ToolId[] = ['line', 'rectangle', 'fill']

/** Also switches to the terrain brush, unless the active tool paints shapes. */
export function chooseTerrain(tab: MapTab, terrain: TerrainChoice): void {
  const { toolId } = mapView(tab).getState()
  mapView(tab).setState({
    terrain,
    paints: 'tiles',
    usesTerrain: true,
    toolId: SHAPE_TOOLS.includes(toolId) ? toolId : 'terrain',
  })
}

/** Whether the active tool paints a terrain. */
export function paintsTerrain({ toolId, usesTerrain }: MapView): boolean {
  return toolId === 'terrain' || (usesTerrain && SHAPE_TOOLS.includes(toolId))
}

/**
 * The point that decides where parallax puts each layer: the middle of the canvas, unless parallax is off. It stops at the
 * map's edges as a game's camera does, or a backdrop would slide off the map.
 */
export function parallaxCenter(tab: MapTab): Point {
  const { camera, size, isGame } = mapCamera(tab).getState()
  if (isGame) return cameraCenter(tab)
  if (!mapDisplay(tab).getState().parallax) return tab.content.parallaxOrigin ?? { x: 0, y: 0 }
  if (!camera || !size) return cameraCenter(tab)
  const view = { width: size.width / camera.zoom, height: size.height / camera.zoom }
  return centerOf(viewFollowing(cameraCenter(tab), view, pixelBounds(tab.content), undefined))
}

export function cameraCenter(tab: MapTab): Point {
  const { camera, size } = mapCamera(tab).getState()
  if (camera && size) return toWorld(camera, { x: size.width / 2, y: size.height / 2 })
  return centerOf(pixelBounds(tab.content))
}

const lastSettled = new WeakMap<MapTab, GameMap>()

/** The map for panels. It does not change during a stroke, so that only the canvas renders meanwhile. */
export function useSettledMap(tab: MapTab): GameMap {
  return useTabValue(tab, () => {
    const isPainting = tab.isInGesture && pointerState(tab).getState().touched !== null
    const map = (isPainting && lastSettled.get(tab)) || tab.content
    lastSettled.set(tab, map)
    return map
  })
}

/** What a game gets: the map's settings, over the workspace's, over the runtime's. */
export function bodySettingsOf(tab: MapTab): BodySettings {
  const settings = { ...DEFAULT_BODY_SETTINGS, ...workspaceSettings(tab).getState().body, ...tab.content.body }
  return tab.content.orientation === 'isometric' ? { ...settings, topDown: true } : settings
}
