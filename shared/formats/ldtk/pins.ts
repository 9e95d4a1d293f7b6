import { groupBy } from '../../base/collections'
import { intersection, type Point } from '../../base/geometry'
import { inReadingOrder } from '../../map/edits/values'
import type { GridGeometry } from '../../map/gridGeometry'
import type { GameMap } from '../../map/model'
import { ruleSetOf } from '../../map/ruleLayers'
import type { Pin, PinnedTile, RuleLayer } from '../../map/ruleModel'
import { rulesOf } from '../../map/rules/matcher'
import { RuleTiles, type PlacedTile } from '../../map/rules/RuleTiles'
import type { StoredTile } from './storedTiles'

type InCell = Pick<StoredTile, 'column' | 'row'>

/** Loose pins for the cells where our rules give anything but the stored tiles, and for no others. */
export function pinDifferences(map: GameMap, layer: RuleLayer, stored: StoredTile[]): Pin[] {
  const rules = new RuleTiles(map, layer)
  const cellOf = ({ column, row }: InCell): number => row * rules.area.width + column
  const ruleSet = ruleSetOf(map, layer)
  const orders = new Map((ruleSet ? rulesOf(ruleSet) : []).map(({ id }, order) => [id, order]))
  const known = stored.map((tile) =>
    tile.rule === undefined || orders.has(tile.rule) ? tile : { ...tile, rule: undefined },
  )
  const turnOf = (tile: StoredTile): number =>
    cellOf(tile) - (orders.get(tile.rule ?? '') ?? -1) * rules.area.width * rules.area.height
  const theirs = groupBy(keepingOrder(known, turnOf, rules.geometry), cellOf)
  const ours = groupBy(rules.within(rules.area), cellOf)

  const pins: Pin[] = []
  for (const [index, [{ column: x, row: y }]] of new Map<number, [InCell, ...InCell[]]>([...ours, ...theirs])) {
    const [drawn, wanted] = [ours.get(index) ?? [], theirs.get(index) ?? []]
    if (drawn.length === wanted.length && wanted.every((tile, at) => isSame(tile, drawn[at]))) continue
    pins.push({ x, y, loose: true, tiles: wanted.map((tile) => toPinned(tile, rules.geometry)) })
  }
  return inReadingOrder(pins)
}

/** For tiles that were painted by hand. */
export function pinAll(stored: StoredTile[], geometry: GridGeometry): Pin[] {
  const stacks = groupBy(stored, ({ column, row }) => `${column},${row}`).values()
  return inReadingOrder(
    Array.from(stacks, (tiles) => ({
      x: tiles[0].column,
      y: tiles[0].row,
      tiles: tiles.map((tile) => toPinned(tile, geometry)),
    })),
  )
}

/**
 * We draw rule by rule and row by row, as LDtk does. In a file that lists its tiles otherwise, one that we would draw
 * below a tile that it covers takes that tile's turn.
 */
function keepingOrder(tiles: StoredTile[], turnOf: (tile: StoredTile) => number, grid: GridGeometry): StoredTile[] {
  if (tiles.every((tile, index) => turnOf(tile) >= turnOf(tiles[index - 1] ?? tile))) return tiles
  const drawnAt = new Map<string, StoredTile[]>()
  // Any two that overlap have their top left corners in neighbouring squares of this size.
  const side = tiles.reduce((most, { width, height }) => Math.max(most, width, height), grid.cellSize.width)
  const squareOf = ({ x, y }: Point, across = 0, down = 0): string =>
    `${Math.floor(x / side) + across},${Math.floor(y / side) + down}`
  return tiles.map((original) => {
    let tile = original
    const near = [-1, 0, 1].flatMap((down) =>
      [-1, 0, 1].flatMap((across) => drawnAt.get(squareOf(tile, across, down)) ?? []),
    )
    for (const below of near) {
      if (turnOf(below) > turnOf(tile) && intersection(below, tile))
        tile = { ...tile, column: below.column, row: below.row, rule: below.rule }
    }
    drawnAt.set(squareOf(tile), [...(drawnAt.get(squareOf(tile)) ?? []), tile])
    return tile
  })
}

function isSame({ cell, x, y, opacity, rule }: StoredTile, drawn: PlacedTile | undefined): boolean {
  return drawn?.cell === cell && drawn.x === x && drawn.y === y && drawn.opacity === opacity && drawn.rule?.id === rule
}

function toPinned({ cell, x, y, opacity, column, row, rule }: StoredTile, geometry: GridGeometry): PinnedTile {
  const corner = geometry.toPixels({ x: column, y: row })
  const offset = { x: x - corner.x, y: y - corner.y }
  return {
    cell,
    ...((offset.x !== 0 || offset.y !== 0) && { offset }),
    ...(opacity !== 1 && { opacity }),
    ...(rule !== undefined && { rule }),
  }
}
