import { expect, it } from 'vitest'
import { entity, grid, layer, layerDef, THINGS, values, WALLS, wallsDef } from '#testing/formats/ldtk'
import { openLevel } from '#testing/formats/openLdtk'
import { resolveCollision } from '../../map/compile/collision'
import { needsBodyFitted } from '../../map/edits/player'

/** Each entity fills the second cell of the second row, unless it is moved. Gives the collision, row by row. */
async function imported(names: string[], rows: string[], types: string[], parts = {}) {
  const walls = wallsDef([], { identifier: 'Tiles', intGridValues: values(...names) })
  const entityInstances = types.map((type, index) => entity(type, `e${index}`, parts))
  const { map } = await openLevel({ layers: [layerDef(THINGS, 'Things', 'Entities'), walls] }, [
    layer(THINGS, { entityInstances }),
    layer(WALLS, grid(...rows)),
  ])
  const signAt = (x: number, y: number) => (resolveCollision(map).at(x, y) === 'blocked' ? '#' : '.')
  const solid = [0, 1].map((y) => [0, 1, 2, 3].map((x) => signAt(x, y)).join('')).join(' ')
  return { map, solid, topDown: map.body?.topDown ?? false }
}

it('walks on the floor that the player starts in, between the empty cells', async () => {
  const { map, ...seen } = await imported(['floor', 'pit'], ['.11.', '.112'], ['Player'])
  expect(seen).toEqual({ topDown: true, solid: '#..# #...' })
  expect(map.spawn).toEqual({ x: 12, y: 16 })
  expect(needsBodyFitted(map, undefined)).toBe(true)
})

it('leaves empty cells open where a value is the wall', async () => {
  const seen = await imported(['floor', 'wall'], ['.22.', '.112'], ['Player'])
  expect(seen).toMatchObject({ topDown: true, solid: '.##. ...#' })
})

it('goes by many entities where there is no player', async () => {
  const seen = await imported(['ground'], ['....', '1111'], Array(5).fill('Chest'))
  expect(seen).toMatchObject({ topDown: true, solid: '#### ....' })
})

it.each([
  ['stands on the floor', 'floor', ['Player'], { px: [8, 8], __pivot: [0.5, 1] }, '.... ####'],
  ['is sunk a little into it', 'floor', ['Player'], { px: [8, 3] }, '.... ####'],
  ['is misplaced in a wall', 'wall', ['Player'], {}, '.... ####'],
  ['starts in water', 'water', ['Player'], {}, '.... ....'],
  ['is absent, and one thing is buried', 'ground', ['Chest'], {}, '.... ####'],
])('keeps a side view where the player %s', async (_, name, types, parts, solid) => {
  expect(await imported([name], ['....', '1111'], types, parts)).toMatchObject({ topDown: false, solid })
})
