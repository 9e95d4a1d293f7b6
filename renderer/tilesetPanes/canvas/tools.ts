import { ImagePlus, ListTree, Mountain, MousePointer2, Trash2, type LucideIcon } from 'lucide-react'
import type { Point } from '#shared/base/geometry'
import { cellRect } from '#shared/imaging/grid'
import { invert, transformPoint } from '#shared/map/drawing/matrix'
import { markIndexes, markTerrain, nearestMark } from '#shared/map/edits/terrainSets'
import {
  addCollectionImages,
  animateTile,
  markCollision,
  removeCollectionTiles,
  setColorKey,
} from '#shared/map/edits/tiles'
import type { CollisionKind, TerrainSet, Tileset } from '#shared/map/model'
import { tileKeys } from '#shared/map/tiles'
import { actionOn, onlyWhile, type Action } from '../../actions/action'
import { asGesture, type Drag, type WorldPointer } from '../../canvas/drag'
import { colorUnder } from '../../canvas/images'
import { folderNear } from '../../documents/save'
import { COLLISION_ICONS } from '../CollisionChoice'
import { ITEM_ACTIONS } from '../rules/actions'
import { pickRuleTiles } from '../rules/Choices'
import { layoutInTileset } from '../rules/layoutAction'
import type { Marks } from '../sheet/drawSheet'
import { keysBetween, keyUnder, layoutOf, markSpace, pickTiles, placeAt, type SheetLayout } from '../sheet/layout'
import { chooseImages } from '../source/choose'
import { TERRAIN_ACTIONS } from '../terrains/TerrainsPage'
import {
  chooseTool,
  currentSet,
  currentTerrainNumber,
  currentTileset,
  editTileset,
  inTileset,
  selectedKeys,
  selectTiles,
  tilesetView,
  type TilesetTab,
  type TilesetTool,
} from '../view'

export const DEFAULT_FRAME_MS = 100

type Press = (tab: TilesetTab, tileset: Tileset, pointer: WorldPointer) => Drag<WorldPointer> | undefined

/** What a press on the tileset does, with each tool. */
export const PRESSES: Record<TilesetTool, Press> = {
  select: (tab, tileset, pointer) =>
    pickTiles(layoutOf(tileset), pointer, selectedKeys(tab), (keys) => selectTiles(tab, keys)),
  blocked: paintCollision('blocked'),
  oneWay: paintCollision('oneWay'),
  shaped: (tab, tileset, pointer) => paintCollision(tilesetView(tab).getState().shapedKind)(tab, tileset, pointer),
  terrain: paintTerrain,
  rule: pickRuleTiles,
  frames: addFrame,
  colorKey: pickColorKey,
}

/** The marks of a tile that the pointer means. With Ctrl, all of them. */
export function marksUnder(layout: SheetLayout, kind: TerrainSet['kind'], pointer: WorldPointer): Marks | undefined {
  const place = placeAt(layout, pointer)
  const key = layout.keyAt(place)
  if (key === undefined) return undefined
  if (pointer.mod) return { key, indexes: markIndexes(kind) }
  const box = cellRect(layout.grid, place.x, place.y)
  const within = transformPoint(invert(markSpace(layout, box)), pointer)
  // A stroke from one edge to the opposite one must not catch the other two on its way.
  const isMiddle = kind !== 'corner' && Math.max(Math.abs(within.x - 0.5), Math.abs(within.y - 0.5)) < 0.2
  return isMiddle ? undefined : { key, indexes: [nearestMark(kind, within)] }
}

/** Whole tiles are always dragged over as a rectangle. Only terrain, which marks parts of tiles, follows the pointer. */
function paintCollision(kind: CollisionKind): Press {
  return (tab, tileset, pointer) => {
    const layout = layoutOf(tileset)
    const first = keyUnder(layout, pointer)
    const clears = pointer.button === 'right' || (first !== undefined && tileset.tiles.get(first)?.collision === kind)
    const gesture = tab.begin()
    function move(to: Point): void {
      const keys = keysBetween(layout, pointer, to)
      gesture.preview(inTileset(tab, (content) => markCollision(content, keys, clears ? 'empty' : kind)))
    }
    move(pointer)
    return asGesture(gesture, { move })
  }
}

function paintTerrain(tab: TilesetTab, tileset: Tileset, pointer: WorldPointer): Drag<WorldPointer> | undefined {
  const [set, terrain, layout] = [currentSet(tab), currentTerrainNumber(tab), layoutOf(tileset)]
  if (!set || terrain === 0) return undefined
  const painted = pointer.button === 'right' ? 0 : terrain
  return paintAlong(tab, layout, pointer, (content, point) => {
    const marks = marksUnder(layout, set.kind, { ...pointer, ...point })
    return marks ? markTerrain(content, set.id, marks.key, marks.indexes, painted) : content
  })
}

/** One undo step, with no gaps however fast the pointer moves. */
function paintAlong(
  tab: TilesetTab,
  { grid }: SheetLayout,
  press: Point,
  paint: (tileset: Tileset, point: Point) => Tileset,
): Drag<WorldPointer> {
  const gesture = tab.begin()
  const stride = Math.min(grid.width, grid.height) / 6
  let last = press

  function move(to: Point): void {
    const from = last
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / stride) || 1
    const points = Array.from({ length: steps }, (_, step) => ({
      x: from.x + ((to.x - from.x) * (step + 1)) / steps,
      y: from.y + ((to.y - from.y) * (step + 1)) / steps,
    }))
    gesture.extend(inTileset(tab, (tileset) => points.reduce(paint, tileset)))
    last = to
  }

  move(press)
  return asGesture(gesture, { move })
}

function addFrame(tab: TilesetTab, tileset: Tileset, pointer: WorldPointer): undefined {
  const [[animated], tile] = [selectedKeys(tab), keyUnder(layoutOf(tileset), pointer)]
  if (animated === undefined || tile === undefined) return
  const frames = tileset.tiles.get(animated)?.animation ?? []
  const durationMs = frames.at(-1)?.durationMs ?? DEFAULT_FRAME_MS
  editTileset(tab, (content) => animateTile(content, animated, [...frames, { tile, durationMs }]))
}

function pickColorKey(tab: TilesetTab, { image }: Tileset, pointer: WorldPointer): undefined {
  const color = image && colorUnder(image.file, pointer)
  if (color) editTileset(tab, (content) => setColorKey(content, color))
  tilesetView(tab).setState({ tool: 'select' })
}

function toolAction(tool: TilesetTool, icon: LucideIcon, key: string): Action<TilesetTab> {
  return {
    label: `tileset.tool_${tool}`,
    icon,
    keys: [key],
    menu: 'tileset',
    checked: (tab) => tilesetView(tab).getState().tool === tool,
    run: (tab) => chooseTool(tab, tool),
  }
}

export const selectTool = toolAction('select', MousePointer2, 'R')
export const COLLISION_TOOLS = [
  toolAction('blocked', COLLISION_ICONS.blocked, '1'),
  toolAction('oneWay', COLLISION_ICONS.oneWay, '2'),
]
export const terrainTool = toolAction('terrain', Mountain, 'T')
const ruleTool = toolAction('rule', ListTree, 'U')

const isCollection = (tab: TilesetTab): boolean => currentTileset(tab)?.image === undefined

export const addImages: Action<TilesetTab> = {
  label: 'tileset.addImages',
  icon: ImagePlus,
  menu: 'tileset',
  separated: true,
  enabled: isCollection,
  async run(tab) {
    const images = await chooseImages(folderNear(tab.document))
    editTileset(tab, (collection) => addCollectionImages(collection, images))
  },
}

export const removeTiles: Action<TilesetTab> = {
  label: 'tileset.removeTiles',
  icon: Trash2,
  menu: 'tileset',
  keys: ['Delete', 'Backspace'],
  enabled: (tab) => isCollection(tab) && selectedKeys(tab).length > 0,
  run: (tab) => editTileset(tab, (collection) => removeCollectionTiles(collection, selectedKeys(tab))),
}

export const TILESET_ACTIONS: Action<TilesetTab>[] = [
  selectTool,
  ...COLLISION_TOOLS,
  terrainTool,
  ruleTool,
  layoutInTileset,
  addImages,
  removeTiles,
  actionOn(currentTileset, { label: 'tileset.selectAll', menu: 'tileset', keys: ['Mod+A'] }, (tab, tileset) =>
    selectTiles(tab, tileKeys(tileset)),
  ),
  {
    label: 'tileset.putToolDown',
    keys: ['Escape'],
    enabled: (tab) => tilesetView(tab).getState().tool !== 'select',
    run: (tab) => chooseTool(tab, 'select'),
  },
  ...TERRAIN_ACTIONS,
  ...onlyWhile((tab: TilesetTab) => tilesetView(tab).getState().page === 'rules', ITEM_ACTIONS),
]
