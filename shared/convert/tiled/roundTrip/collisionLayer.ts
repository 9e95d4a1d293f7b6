import { attempt, isEqual, memoize, range, uniqWith } from 'es-toolkit'
import { z } from 'zod'
import { boundsOfPoints, minus, type Point, type Size } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { uniqueName } from '../../../base/names'
import { InputError } from '../../../base/problems'
import { point } from '../../../document/fields'
import { createImage, refuseHugeImage, type RgbaImage } from '../../../imaging/image'
import { EMPTY, flipsOf, keyOf, makeCell, maxSlotOn, tileKey, type Cell, type TileKey } from '../../../map/cell'
import { cellAt, forEachCell, GridWriter, mapCells, paintedBounds } from '../../../map/cellGrid'
import { isNamedKind, parseKind, partOf } from '../../../map/cellParts'
import { chunkKeysOf, type CellGrid } from '../../../map/chunks'
import { flipKind, legendEntryOf, wholeKindOf } from '../../../map/collisionKinds'
import { paintDifferences, resolveCollision } from '../../../map/compile/collision'
import { outlineOfMark } from '../../../map/compile/collisionOutlines'
import { createObject, createTileLayer, createTileset } from '../../../map/create'
import { collisionPattern, colorOfKind } from '../../../map/drawing/collisionPattern'
import { channelsOf } from '../../../map/drawing/placedLayers'
import { withProperty } from '../../../map/edits/properties'
import { geometryOf, shareOfCell, type GridGeometry } from '../../../map/gridGeometry'
import { allLayers } from '../../../map/layers'
import {
  COLLISION_KINDS,
  type CollisionKind,
  type GameMap,
  type MapObject,
  type Property,
  type Tile,
  type TileLayer,
} from '../../../map/model'
import { valueGrid } from '../../../map/stored/gridSchema'
import { tileOf, tilesetOf } from '../../../map/tiles'
import type { MapNames } from '../../maps/MapAssets'
import { paintChunks } from '../chunks'
import { statedKindOfCell } from '../collision/markTiles'
import { OWN, valueOf } from './ownProperties'

const ROLE: Property = { name: OWN.role, type: 'string', value: 'collision' }
/** The first row of the collision tileset. The parts that a map uses follow. */
const NAMED: CollisionKind[] = COLLISION_KINDS.filter((kind) => kind !== 'empty')
const ALPHAS = { ink: 230, solid: 110, open: 0, outside: 0 }

/** The map with its collision as a hidden top layer, over a tileset whose image is drawn for it. */
export function withCollisionLayer(map: GameMap, names: MapNames, file: string): { map: GameMap; imageFile: string } {
  const slots = new Set(map.tilesets.map(({ slot }) => slot))
  const slot = range(1, maxSlotOn(map) + 1).find((each) => !slots.has(each))
  if (!slot) throw new InputError(file, 'tiled.tooManyTilesets', { most: maxSlotOn(map) - 1 })

  const { kinds, places } = numberKinds(map)
  const parts = kinds.slice(NAMED.length)
  const cell = { width: map.tileWidth, height: map.tileHeight }
  const columns = Math.max(NAMED.length, Math.ceil(Math.sqrt(kinds.length)))
  const keyAt = (index: number): TileKey => tileKey(index % columns, Math.floor(index / columns))
  const size = { width: columns * cell.width, height: Math.ceil(kinds.length / columns) * cell.height }
  refuseHugeImage(size, file)
  const shape = [map.orientation, map.staggerAxis, map.hexSideLength].filter((each) => each !== undefined)
  const imageName = [
    `collision-${cell.width}x${cell.height}`,
    ...shape,
    ...(parts.length > 0 ? [derivedId(parts.join())] : []),
  ]
  const imageFile = names.drawnName(imageName.join('-'), () => drawKinds(kinds, geometryOf(map), cell, size))

  const tilesetNames = map.tilesets.map((use) => use.tileset.name)
  const layerNames = allLayers(map).flatMap(({ kind, name }) => (kind === 'tiles' ? [name] : []))
  const tileset = {
    ...createTileset({ file: imageFile, ...size }, { tileWidth: cell.width, tileHeight: cell.height }),
    name: uniqueName('collision', tilesetNames),
    tiles: new Map(kinds.map((kind, index) => [keyAt(index), tileFor(kind, cell, parts.length > 0)])),
  }
  const layer = createTileLayer({
    id: derivedId(OWN.role, 'collision'),
    name: uniqueName('collision', layerNames),
    visible: false,
    cells: mapCells(places, (number) => makeCell(slot, keyAt(number - 1))),
  })
  const derived: Property = { name: OWN.derived, type: 'string', value: describeDerived(layer.cells, map.collision) }
  const tilesets = [...map.tilesets, { id: layer.id, slot, tileset: withProperty(tileset, ROLE) }]
  return {
    imageFile,
    map: { ...map, tilesets, layers: [...map.layers, withProperty(withProperty(layer, ROLE), derived)] },
  }
}

/** Each cell's place among the kinds, from 1. */
function numberKinds(map: GameMap): { kinds: CollisionKind[]; places: CellGrid } {
  const collision = resolveCollision(map)
  const numbers = new Map(NAMED.map((kind, index) => [kind, index + 1]))
  const inOrder = [...collision.chunkKeys()].sort((a, b) => a - b)
  const places = paintChunks(inOrder, (x, y) => {
    const kind = collision.at(x, y)
    if (kind !== 'empty' && !numbers.has(kind)) numbers.set(kind, numbers.size + 1)
    return numbers.get(kind)
  })
  return { kinds: [...numbers.keys()], places }
}

/** Each kind as the editor's overlay draws it. */
function drawKinds(kinds: CollisionKind[], geometry: GridGeometry, cell: Size, { width, height }: Size): RgbaImage {
  const [image, columns] = [createImage(width, height), width / cell.width]
  for (const [index, kind] of kinds.entries()) {
    const [left, top] = [(index % columns) * cell.width, Math.floor(index / columns) * cell.height]
    const pattern = collisionPattern(kind, cell)
    const [red, green, blue] = channelsOf(colorOfKind(kind))
    for (let y = 0; y < cell.height; y++) {
      for (let x = 0; x < cell.width; x++) {
        const at = shareOfCell(geometry, { x: (x + 0.5) / cell.width, y: (y + 0.5) / cell.height })
        const part = at ? pattern(Math.floor(at.x * cell.width), Math.floor(at.y * cell.height)) : 'open'
        image.data.set([red, green, blue, ALPHAS[part]], 4 * ((top + y) * width + left + x))
      }
    }
  }
  return image
}

/** Once a map has parts, every tile has its shape, so that an engine which reads shapes gets them all. */
function tileFor(kind: CollisionKind, cell: Size, withShape: boolean): Tile {
  const flag = (name: string, value: boolean): Property => ({ name, type: 'bool', value })
  const text = (name: string, value: string): Property => ({ name, type: 'string', value })
  const { floor, ladder, hazard, oneWay = kind === 'oneWay' } = legendEntryOf(kind) ?? {}
  const blocked = wholeKindOf(kind) === 'blocked'
  const heights = floor?.map((height) => (Number.isInteger(height) ? height.toFixed(1) : String(height)))
  return {
    properties: [
      flag('blocked', blocked),
      flag('collides', blocked || oneWay || floor !== undefined),
      ...(isNamedKind(kind) ? [] : [text(OWN.mark, kind)]),
      ...(hazard ? [flag('hazard', true)] : []),
      ...(ladder ? [flag('ladder', true)] : []),
      flag('oneWay', oneWay),
      ...(heights ? [text('slope', heights.join('_'))] : []),
    ],
    ...(withShape && partOf(kind) && { shapes: [shapeFor(kind, cell)] }),
  }
}

function shapeFor(kind: CollisionKind, cell: Size): MapObject {
  const { points } = outlineOfMark(kind, cell)
  const named = { id: derivedId(OWN.role, kind), name: '' }
  if (!legendEntryOf(kind)?.floor)
    return createObject({ ...named, ...boundsOfPoints(points), shape: { kind: 'rectangle' } })
  const corners = uniqWith(points, isEqual)
  return createObject({ ...named, x: 0, y: 0, shape: { kind: 'polygon', points: corners } })
}

/** The layer as it went out: `PAINTED` where a cell was painted by hand, and elsewhere its tile's `numberOf`. */
const derivedCells = z.object({ corner: point.optional(), cells: valueGrid })

const PAINTED = 1
const numberOf = (cell: Cell): number => (cell === EMPTY ? EMPTY : keyOf(cell) + 2)

function describeDerived(layer: CellGrid, painted: CellGrid): string {
  const writer = new GridWriter(mapCells(layer, numberOf))
  forEachCell(painted, (_, x, y) => writer.set(x, y, PAINTED))
  const corner = paintedBounds(layer)
  return JSON.stringify(
    derivedCells.encode({ ...(corner && { corner: { x: corner.x, y: corner.y } }), cells: writer.finish() }),
  )
}

/**
 * `map` with what was painted by hand on the collision layer of `exported`, here or in Tiled since. The layer's other
 * cells came from tiles and objects, and give way to wherever those are now. A layer that does not say which are which
 * counts as painted throughout.
 */
export function withPaintedCells(map: GameMap, layer: TileLayer, exported: GameMap): GameMap {
  const kindOf = memoize((cell: Cell): CollisionKind => {
    if (cell === EMPTY) return 'empty'
    const part = parseKind(valueOf(tileOf(exported, cell) ?? {}, OWN.mark))
    return part ? flipKind(part, flipsOf(cell)) : (statedKindOfCell(exported, cell) ?? 'blocked')
  })
  const isDerived = derivedTest(layer, exported)
  const keys = new Set([...chunkKeysOf(layer.cells), ...resolveCollision(map).chunkKeys()])
  return paintDifferences(map, keys, (x, y) => (isDerived?.(x, y) ? undefined : kindOf(cellAt(layer.cells, x, y))))
}

/** Whether a cell of the layer still holds what tiles and objects gave it. */
function derivedTest(layer: TileLayer, exported: GameMap): ((x: number, y: number) => boolean) | undefined {
  const said = valueOf(layer, OWN.derived)
  const [, json] = attempt((): unknown => JSON.parse(typeof said === 'string' ? said : ''))
  const was = derivedCells.safeParse(json).data
  if (!was) return undefined
  const numberNow = memoize((cell: Cell): number => {
    const isOurs = flipsOf(cell) === 0 && valueOf(tilesetOf(exported, cell)?.tileset ?? {}, OWN.role) === 'collision'
    return cell === EMPTY || isOurs ? numberOf(cell) : NaN
  })
  const holdsStill = (shift: Point, x: number, y: number): boolean =>
    cellAt(was.cells, x - shift.x, y - shift.y) === numberNow(cellAt(layer.cells, x, y))
  const changesWith = (shift: Point): number => {
    let changes = 0
    forEachCell(layer.cells, (_, x, y) => {
      if (!holdsStill(shift, x, y) && cellAt(was.cells, x - shift.x, y - shift.y) !== PAINTED) changes++
    })
    return changes
  }
  // Resizing a map in Tiled can move every layer.
  const [still, corner] = [{ x: 0, y: 0 }, paintedBounds(layer.cells)]
  const moved = corner && was.corner ? minus(corner, was.corner) : still
  const shift = (moved.x !== 0 || moved.y !== 0) && changesWith(moved) < changesWith(still) ? moved : still
  return (x, y) => holdsStill(shift, x, y)
}
