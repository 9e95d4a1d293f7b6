import { expect, test } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { createGroupLayer } from '../create'
import { animateTile } from '../edits/tiles'
import type { GameMap } from '../model'
import { blitBounds, forEachTileBlit, tileBlit } from './blits'
import { layerOrigin, placedLayers } from './placedLayers'

test('an animated tile shows each frame for its duration, and loops', () => {
  const frames = [
    { tile: 1, durationMs: 100 },
    { tile: 2, durationMs: 50 },
  ]
  const map = mapOf(['a'], {}, animateTile(rock(), 0, frames))
  expect([0, 99, 100, 149, 150].map((ms) => tileBlit(map, tile('a'), 0, 0, ms)?.rect.x)).toEqual([16, 16, 32, 32, 16])
})

test('oversized tiles that extent into a view are drawn, in the render order', () => {
  const drawnAt = (renderOrder: GameMap['renderOrder']) => {
    const map = mapOf(['aaa', 'aaa', 'aaa'], { tileWidth: 8, tileHeight: 8, renderOrder })
    const corners: string[] = []
    forEachTileBlit(map, groundOf(map).cells, { x: 8, y: 0, width: 8, height: 8 }, 0, (blit) => {
      corners.push(`${blitBounds(blit).x},${blitBounds(blit).y}`)
    })
    return corners
  }
  expect(drawnAt('right-down')).toEqual(['0,-8', '8,-8', '0,0', '8,0'])
  expect(drawnAt('left-up')).toEqual(drawnAt('right-down').reverse())
})

test('groups hand down tint and parallax', () => {
  const looks = { tint: '#80ff00', parallax: { x: 0.5, y: 1 } }
  const layers = [createGroupLayer({ name: 'far', ...looks, layers: [{ ...groundOf(mapOf(['a'])), ...looks }] })]
  const map = mapOf(['a'], { layers, parallaxOrigin: { x: 20, y: 0 } })
  const [placed] = placedLayers(map)
  expect(placed.tint).toBe('#40ff00ff')
  expect(layerOrigin(map, placed, { x: 120, y: 50 })).toEqual({ x: 75, y: 0 })
})
