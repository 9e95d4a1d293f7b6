import { useLayoutEffect, useRef, type JSX } from 'react'
import { keyOf } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { createMap, createRuleLayer } from '#shared/map/create'
import { addLayout } from '#shared/map/edits/layouts'
import type { Layout } from '#shared/map/layouts/layout'
import type { Tileset } from '#shared/map/model'
import { RuleTiles, type PlacedTile } from '#shared/map/rules/RuleTiles'
import { tileSource } from '#shared/map/tiles'
import { usePicture } from '../../canvas/images'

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
const CELL_WIDTH = 16

/** A sample shape, as the rules of a layout would draw it. */
export function SamplePicture({ tileset, layout }: { tileset: Tileset; layout: Layout }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const picture = usePicture(tileset.image)
  const scale = Math.round(CELL_WIDTH * devicePixelRatio) / tileset.tileWidth
  const [width, height] = [tileset.tileWidth * scale, Math.round(tileset.tileHeight * scale)]

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d')
    if (!context || !picture) return
    context.reset()
    context.imageSmoothingEnabled = scale < 1
    for (const { cell, x, y } of sampleTiles(tileset, layout)) {
      const rect = tileSource(tileset, keyOf(cell))?.rect
      const [left, top] = [Math.round(x * scale), Math.round((y * height) / tileset.tileHeight)]
      if (rect) context.drawImage(picture.bitmap, rect.x, rect.y, rect.width, rect.height, left, top, width, height)
    }
  }, [tileset, layout, picture, scale, width, height])

  return <canvas ref={canvas} width={BOUNDS.width * width} height={BOUNDS.height * height} />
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
