import { useMemo, type JSX } from 'react'
import { keyOf } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { createMap, createRuleLayer } from '#shared/map/create'
import { addLayout } from '#shared/map/edits/layouts'
import type { Layout } from '#shared/map/layouts/layout'
import type { Tileset } from '#shared/map/model'
import { RuleTiles, type PlacedTile } from '#shared/map/rules/RuleTiles'
import { TilesPicture } from './TilesPicture'

/** It has corners both ways, a hole, a ledge, a pillar and a single cell. */
const SAMPLE = [
  '..............',
  '.#####..#.###.',
  '.######.#.....',
  '.##.###.#..#..',
  '.#########....',
  '.######.#.###.',
  '..####..#.###.',
  '...#......###.',
  '..............',
]
const BOUNDS = { x: 0, y: 0, width: 14, height: SAMPLE.length }
const CELLS = gridFromCells(
  BOUNDS,
  Array.from(SAMPLE.join(''), (letter) => Number(letter === '#')),
)

/** In CSS pixels. */
const CELL_SIDE = 16

/** A sample shape, as the rules of a layout would draw it. */
export function SamplePicture({ tileset, layout }: { tileset: Tileset; layout: Layout }): JSX.Element {
  const tiles = useMemo(
    () =>
      sampleTiles(tileset, layout).map(({ cell, x, y }) => ({
        key: keyOf(cell),
        x: x / tileset.tileWidth,
        y: y / tileset.tileHeight,
      })),
    [tileset, layout],
  )
  return <TilesPicture tileset={tileset} tiles={tiles} size={BOUNDS} cellSide={CELL_SIDE} />
}

function sampleTiles(tileset: Tileset, layout: Layout): PlacedTile[] {
  const ruled = addLayout({ ...tileset, ruleSets: [] }, 'sample', layout, {
    id: 'sample',
    number: 1,
    name: '',
    color: '#000000',
  })
  const map = createMap(ruled, { bounds: BOUNDS })
  const layer = createRuleLayer({ name: '', tileset: map.tilesets[0]?.id ?? '', ruleSet: 'sample', values: CELLS })
  const tiles = new RuleTiles(map, layer)
  return tiles.within(tiles.area)
}
