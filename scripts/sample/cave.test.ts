import { expect, test } from 'vitest'
import { compileMap } from '#shared/map/compile/compile'
import { Body, TileMap } from '#shared/runtime/index'
import { caveMap } from './cave'

test('the default body gets down the slopes, over the spikes and up the ladder to the chest', () => {
  const cave = compileMap(caveMap({ file: '/cave-tiles.png', width: 160, height: 64 }, '/tank', '/hero'), 'cave')
  const body = new Body(new TileMap(cave), cave.spawn)
  body.on('hazard', () => expect.unreachable())
  body.update(1500, { move: 1 })
  body.update(840, { move: 1, jump: true })
  body.update(3000, { moveY: -1 })
  body.update(660, { move: 1 })
  expect([body.x, body.y]).toEqual([27.5 * 16, 7 * 16])
})
