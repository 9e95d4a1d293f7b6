import { expect, test } from 'vitest'
import { makeCell } from '#shared/map/cell'
import { readCells } from '#shared/map/cellGrid'
import { createRuleLayer } from '#shared/map/create'
import { pickBlock } from '#shared/map/edits/blocks'
import { addLayer } from '#shared/map/edits/layers'
import { NO_TYPES } from '#shared/types/model'
import { ruledMap, VALUES } from '#testing/maps/ruled'
import { liftAllLayers, liftCells } from './floating'

const PAIR = { x: 0, y: 0, width: 2, height: 1 }
const pin = (x: number) => ({ x, y: 0, tiles: [{ cell: makeCell(1, 5) }] })

test.each(['ground', 'moss'])(
  'values that are moved on %s take along the pins of every layer that draws them',
  (id) => {
    const ground = ruledMap(['12...'], [], { layer: { pins: [pin(0)] } })
    const parts = { tileset: ground.tilesets[0].id, source: 'ground', pins: [pin(1)] }
    const map = addLayer(ground, createRuleLayer({ id: 'moss', name: 'moss', ...parts }))
    const { layers } = liftCells(map, id, PAIR).putAt({ x: 3, y: 0 })
    expect(layers.map(({ pins }) => pins)).toEqual([[pin(3)], [pin(4)]])
  },
)

test('a flipped slope value faces the other way, on one layer as on all', () => {
  const values = VALUES.map((value, at) => ({ ...value, collision: ['slopeUp', 'slopeDown', 'blocked'][at] }))
  const map = ruledMap(['13'], [], { ruleSet: { values } })
  const block = pickBlock(map, { x: 0, y: 0, width: 16, height: 8 }, [], NO_TYPES)
  for (const floating of [liftCells(map, 'ground', PAIR), liftAllLayers(map, block)])
    expect(readCells(floating.turned('x').putAt(PAIR).layers[0].values, PAIR).join('')).toBe('32')
})
