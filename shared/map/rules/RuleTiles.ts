import weakMemoize from '@emotion/weak-memoize'
import { isEqual } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { groupBy, haveSameItems } from '../../base/collections'
import { contains, intersection, type Point, type Rect } from '../../base/geometry'
import { cellBox } from '../../runtime/projection'
import { columnOf, FLIP_X, FLIP_Y, makeCell, rowOf, type Cell, type TileKey } from '../cell'
import { chunkKey, chunkKeysIn, chunkRect, indexInChunk } from '../cellGrid'
import { chunkIn } from '../chunks'
import { blitBounds, placedBlit } from '../drawing/blits'
import type { GridGeometry } from '../gridGeometry'
import { findLayer } from '../layers'
import type { GameMap, Tileset } from '../model'
import { boundsOfLayer, geometryOfLayer, ruleSetOf, sourceOf, tileAreaOf, tilesetOfLayer } from '../ruleLayers'
import { RULE_REACH, type Pin, type Rule, type RuleLayer } from '../ruleModel'
import { candidatesOf, isAllowedAt, matches, rulesOf, type CompiledRule, type Flips, type WindowCell } from './matcher'
import { randomAt } from './random'
import { readWindow, WINDOW_SIDE } from './valueWindow'

/** A tile of a rule layer, with its top left in the layer's pixels. */
export interface PlacedTile extends Point {
  cell: Cell
  opacity: number
  /** The cell that it was drawn for. */
  column: number
  row: number
  /** What drew it. Absent for one that was pinned by hand. */
  rule?: Rule
  /** Its rule's place in the set. A lower one is drawn over a higher. */
  order: number
}

interface CachedChunk {
  inputs: unknown[]
  values: Uint32Array
  tiles: PlacedTile[]
  /** The revision that last found its inputs unchanged. */
  checked: symbol
}

const CACHED_CHUNKS = 512
const NO_PINS: Pin[] = []
const OVER_ALL = -1

const pinsByChunk = weakMemoize((pins: Pin[]) => groupBy(pins, ({ x, y }) => chunkKey(x, y)))

/** The tiles of one rule layer. A cell's are a pure function of the values around it, the rules and the seed. */
export class RuleTiles {
  /** The cells that may have tiles. */
  readonly area: Rect
  readonly geometry: GridGeometry

  readonly #source: RuleLayer
  readonly #bounds: Rect
  readonly #slot: number
  readonly #shift: Point
  readonly #room: Point
  readonly #rules: Map<string | undefined, { rule: Rule; order: number }>
  readonly #opaque: Set<TileKey>
  readonly #candidates: (value: number) => CompiledRule[]
  /** All that the tiles depend on, but for what is compared chunk by chunk. */
  readonly #settings: unknown[]
  readonly #cache: LRUCache<number, CachedChunk>
  readonly #revision = Symbol()

  /** Given the same layer's before an edit, it works out again only the chunks that can see what changed. */
  constructor(
    private readonly map: GameMap,
    readonly layer: RuleLayer,
    before?: RuleTiles,
  ) {
    const ruleSet = ruleSetOf(map, layer) ?? { id: '', name: '', values: [], groups: [] }
    this.#source = sourceOf(map, layer)
    const { values = [] } = ruleSetOf(map, this.#source) ?? {}
    this.geometry = geometryOfLayer(map, this.#source)
    this.#bounds = boundsOfLayer(map, this.#source)
    this.#slot = tilesetOfLayer(map, layer)?.slot ?? 0
    this.area = tileAreaOf(map, layer)
    this.#shift = gridShiftOf(map, layer)
    this.#room = roomInCell(tilesetOfLayer(map, layer)?.tileset, this.geometry)
    this.#rules = new Map(rulesOf(ruleSet).map((rule, order) => [rule.id, { rule, order }]))
    this.#opaque = new Set(ruleSet.opaqueTiles)
    this.#settings = [
      ruleSet,
      values,
      this.geometry.grid,
      this.#bounds,
      this.#slot,
      this.#room,
      // How tall its tiles are.
      map.orientation && tilesetOfLayer(map, layer)?.tileset,
      layer.seed,
      layer.biomes,
      layer.optionalGroups,
    ]
    const isSame = before !== undefined && isEqual(before.#settings, this.#settings)
    this.#candidates = isSame ? before.#candidates : candidatesOf(ruleSet, values, layer)
    this.#cache = isSame ? before.#cache : new LRUCache({ max: CACHED_CHUNKS })
  }

  /** Those of these cells, bottom first. */
  within(cells: Rect): PlacedTile[] {
    const area = intersection(cells, this.area)
    if (!area) return []
    const tiles = chunkKeysIn(area).flatMap((key) => this.inChunk(key))
    return tiles
      .filter(({ column, row }) => contains(area, { x: column, y: row }))
      .sort((a, b) => this.rankOf(a) - this.rankOf(b))
  }

  /** A higher one is drawn over a lower: rule by rule and then in reading order or, on an isometric map, back to front. */
  rankOf({ column, row, order }: PlacedTile): number {
    const { x, y, width, height } = this.area
    if (this.map.orientation !== 'isometric') return (row - y - order * height) * width + column - x
    return ((column - x + row - y) * width + column - x) * (this.#rules.size + 1) - order
  }

  /** Cell by cell, in no order of drawing. It is the very same list for as long as nothing that they depend on changes. */
  inChunk(key: number): PlacedTile[] {
    const cached = this.#cache.get(key)
    if (cached?.checked === this.#revision) return cached.tiles
    const values = readWindow(this.map, this.#source, key)
    const pins = pinsByChunk(this.layer.pins ?? NO_PINS).get(key) ?? NO_PINS
    const hidden = this.#hiddenIn(key)
    const inputs = [...pins, ...hidden]
    if (cached && haveSameItems(cached.inputs, inputs) && haveSameItems(cached.values, values)) {
      cached.checked = this.#revision
      return cached.tiles
    }
    const tiles = pins.flatMap((pin) => this.#pinned(pin))
    this.#drawChunk(key, values, new Set([...pins.map(({ x, y }) => indexInChunk(x, y)), ...hidden]), tiles)
    this.#cache.set(key, { inputs, values, tiles, checked: this.#revision })
    return tiles
  }

  /** The indexes of the chunk's cells that another layer covers. */
  #hiddenIn(key: number): number[] {
    const cover = this.layer.hiddenBy === undefined ? undefined : findLayer(this.map, this.layer.hiddenBy)
    if (cover?.kind === 'rules') {
      const pins = pinsByChunk(cover.pins ?? NO_PINS).get(key) ?? NO_PINS
      return pins.flatMap(({ x, y, tiles }) => (tiles.length > 0 ? indexInChunk(x, y) : []))
    }
    const chunk = cover?.kind === 'tiles' ? chunkIn(cover.cells, key) : undefined
    return chunk ? [...chunk.keys()].filter((index) => chunk[index]) : []
  }

  #pinned({ x: column, y: row, tiles }: Pin): PlacedTile[] {
    return tiles.map(({ cell, offset, opacity = 1, rule }) => {
      const corner = this.#cornerOf(column, row, cell)
      const [x, y] = [corner.x + (offset?.x ?? 0), corner.y + (offset?.y ?? 0)]
      return { cell, x, y, opacity, column, row, order: OVER_ALL, ...this.#rules.get(rule) }
    })
  }

  #drawChunk(key: number, values: Uint32Array, skipped: Set<number>, tiles: PlacedTile[]): void {
    const chunk = chunkRect(key)
    const part = intersection(chunk, this.area)
    if (!part) return
    const site: WindowCell = { values, index: 0, x: 0, y: 0 }
    for (site.y = part.y; site.y < part.y + part.height; site.y++) {
      for (site.x = part.x; site.x < part.x + part.width; site.x++) {
        site.index = (site.y - chunk.y + RULE_REACH) * WINDOW_SIDE + site.x - chunk.x + RULE_REACH
        if (!skipped.has(indexInChunk(site.x, site.y))) this.#drawCell(site, tiles)
      }
    }
  }

  #drawCell(site: WindowCell, tiles: PlacedTile[]): void {
    for (const candidate of this.#candidates(site.values[site.index] ?? 0)) {
      const { rule, patterns } = candidate
      let isCovered = false
      for (const { flips, tests } of patterns) {
        if (!matches(rule, tests, site, this.#bounds)) continue
        if (!isAllowedAt(rule, this.layer.seed, site.x, site.y)) break
        const keys = this.#draw(candidate, flips, site, tiles)
        if (!rule.goesOn) return
        isCovered ||= liesFlat(rule) && keys.some((key) => this.#opaque.has(key))
      }
      if (isCovered) return
    }
  }

  /** Gives the tiles that were chosen. */
  #draw(
    { rule, order }: CompiledRule,
    flips: Flips,
    { x: column, y: row }: WindowCell,
    tiles: PlacedTile[],
  ): TileKey[] {
    const { choices, offset, jitter, opacity = 1 } = rule
    const seed = this.layer.seed + rule.seed
    const keys = choices[randomAt(seed + flips, column, row, choices.length)] ?? []
    const between = (salt: number, axis: 'x' | 'y'): number =>
      jitter ? jitter.min[axis] + randomAt(seed + salt, column, row, jitter.max[axis] - jitter.min[axis] + 1) : 0
    const moved = { x: (offset?.x ?? 0) + between(flips, 'x'), y: (offset?.y ?? 0) + between(1, 'y') }
    for (const key of keys) {
      const cell = makeCell(this.#slot, key, (flips & 1 ? FLIP_X : 0) + (flips & 2 ? FLIP_Y : 0))
      const corner = this.#cornerOf(column, row, cell)
      const place = placeInStamp(key, keys, rule, this.geometry)
      const x = corner.x + (flips & 1 ? this.#room.x - place.x - moved.x : place.x + moved.x)
      const y = corner.y + (flips & 2 ? this.#room.y - place.y - moved.y : place.y + moved.y)
      tiles.push({ cell, x, y, opacity, column, row, rule, order })
    }
    return keys
  }

  /** Where its top left goes. On an isometric map it stands in its cell, as a painted tile does. */
  #cornerOf(column: number, row: number, cell: Cell): Point {
    const { x, y, height } = cellBox(this.geometry.grid, column, row)
    const blit = this.map.orientation && placedBlit(this.map, cell, STAMP_CORNER)
    return { x: x + this.#shift.x, y: y + this.#shift.y + (blit ? height - blitBounds(blit).height : 0) }
  }
}

/** How far from the cells their tiles are drawn. */
export function gridShiftOf(map: GameMap, layer: RuleLayer): Point {
  if (!ruleSetOf(map, layer)?.dualGrid) return { x: 0, y: 0 }
  const { x, y } = geometryOfLayer(map, sourceOf(map, layer)).toPixels({ x: 0.5, y: 0.5 })
  return { x: 0 - Math.floor(x), y: 0 - Math.floor(y) }
}

/** How much smaller than a cell a tileset's tiles are. They are mirrored about the cell's middle. */
export function roomInCell(tileset: Tileset | undefined, { grid, cellSize }: GridGeometry): Point {
  if (!tileset?.image || tileset.fitToGrid || grid.orientation) return { x: 0, y: 0 }
  return { x: cellSize.width - tileset.tileWidth, y: cellSize.height - tileset.tileHeight }
}

const STAMP_CORNER = { x: 0, y: 0 }

function placeInStamp(key: TileKey, stamp: TileKey[], { pivot = STAMP_CORNER }: Rule, geometry: GridGeometry): Point {
  if (stamp.length === 1) return STAMP_CORNER
  function along(placeOf: (key: TileKey) => number, share: number): number {
    const places = stamp.map(placeOf)
    const [first, last] = [Math.min(...places), Math.max(...places)]
    return placeOf(key) - first - share * (last - first)
  }
  const { x, y } = geometry.toPixels({ x: along(columnOf, pivot.x), y: along(rowOf, pivot.y) })
  return { x: Math.trunc(x), y: Math.trunc(y) }
}

function liesFlat({ offset, jitter, opacity = 1 }: Rule): boolean {
  return opacity === 1 && [offset, jitter?.min, jitter?.max].every((point) => !point?.x && !point?.y)
}
