import { memoize } from 'es-toolkit'
import type { Rect } from '../../base/geometry'
import type { LayerLooks, ObjectData, TileLayerData } from '../../runtime/mapData'
import { cellBox, project } from '../../runtime/projection'
import { distinctCells } from '../bulkCells'
import type { Cell } from '../cell'
import { placedBlit, tileBlit, type Blit } from '../drawing/blits'
import type { PlacedLayer } from '../drawing/placedLayers'
import { geometryOf, type GridGeometry } from '../gridGeometry'
import type { GameMap, MapObject, ObjectLayer, TileLayer } from '../model'
import type { SplitTiles } from '../rules/flatten'
import { gridShiftOf, type RuleTiles } from '../rules/RuleTiles'
import { FLAT, footOfObject, coverRolesOf, TileFeet } from './feet'

type Feet = Pick<TileLayerData, 'feet'>

/** Writes what covers the player into a map's layers, which it must be given bottom first. */
export class CoverCompiler {
  readonly #tileFeet: TileFeet

  /** `topOf` gives the top of a tile's visible pixels. */
  constructor(
    private readonly map: GameMap,
    private readonly topOf: (blit: Blit) => number,
  ) {
    this.#tileFeet = new TileFeet(map)
  }

  ofLayer(placed: PlacedLayer): Pick<LayerLooks, 'overhead'> {
    return coverRolesOf(this.map).get(placed) === 'overhead' ? { overhead: true } : {}
  }

  ofObject(placed: PlacedLayer, layer: ObjectLayer, object: MapObject): Pick<ObjectData, 'foot'> {
    const role = coverRolesOf(this.map).get(placed)
    const foot = role && role !== 'overhead' ? footOfObject(this.map, layer, role, object) : FLAT
    return foot === FLAT ? {} : { foot: foot - project(this.map, object).y }
  }

  /** `cells` are those of the area, row by row. */
  ofTiles(placed: PlacedLayer, layer: TileLayer, area: Rect, cells: Uint32Array): Feet {
    const { map } = this
    const footOf = this.#finder(placed, geometryOf(map))
    if (!footOf) return {}
    const topOf = this.#topFinder((tile) => tileBlit(map, tile, 0, 0, 0))
    const cellTop = cellBox(map, 0, 0).y
    // Most of a map's tiles are in its floor, where only those that rise can stand.
    const isLevel = (tile: Cell): boolean => topOf(tile) >= cellTop
    if (coverRolesOf(map).get(placed) === 'floor' && [...distinctCells(layer.cells)].every(isLevel)) return {}
    const list = new FootList()
    cells.forEach((tile, index) => {
      if (!tile) return
      const cell = { x: area.x + (index % area.width), y: area.y + Math.floor(index / area.width) }
      const foot = footOf(cell, cellTop - topOf(tile))
      if (foot !== FLAT) list.add(index, foot - cellBox(map, cell.x, cell.y).y)
    })
    return list.finish()
  }

  /** `split` is that of the area. */
  ofRules(placed: PlacedLayer, tiles: RuleTiles, area: Rect, { cells, sources }: SplitTiles): Feet {
    const { map } = this
    const footOf = this.#finder(placed, tiles.geometry)
    if (!footOf) return {}
    const topOf = this.#topFinder((tile) => placedBlit(map, tile, { x: 0, y: 0 }, 0))
    const shift = gridShiftOf(map, tiles.layer)
    const cellTop = (index: number): number =>
      cellBox(map, area.x + (index % area.width), area.y + Math.floor(index / area.width)).y + shift.y
    const bottomFirst = sources
      .flatMap((tile, index) => (tile ? { tile, index } : []))
      .sort((a, b) => tiles.rankOf(a.tile) - tiles.rankOf(b.tile))
    const standing = bottomFirst.flatMap(({ tile: { cell, column, row, y }, index }) => {
      const rise = cellBox(tiles.geometry.grid, column, row).y - y - topOf(cell)
      const foot = footOf({ x: column, y: row }, rise)
      return foot === FLAT ? [] : { index, foot: foot - (index < cells.length ? cellTop(index) : y) }
    })
    const list = new FootList()
    for (const { index, foot } of standing.sort((a, b) => a.index - b.index)) list.add(index, foot)
    return list.finish()
  }

  /** Undefined for a layer that is hidden or overhead. */
  #finder(placed: PlacedLayer, geometry: GridGeometry): ReturnType<TileFeet['in']> | undefined {
    const role = coverRolesOf(this.map).get(placed)
    return role && role !== 'overhead' ? this.#tileFeet.in(placed, role, geometry) : undefined
  }

  #topFinder(blitOf: (tile: Cell) => Blit | undefined): (tile: Cell) => number {
    return memoize((tile: Cell) => {
      const blit = blitOf(tile)
      return blit ? this.topOf(blit) : Infinity
    })
  }
}

class FootList {
  readonly #feet: number[] = []
  #last = 0

  add(index: number, foot: number): void {
    this.#feet.push(index - this.#last, foot)
    this.#last = index
  }

  finish(): Feet {
    return this.#feet.length > 0 ? { feet: this.#feet } : {}
  }
}
