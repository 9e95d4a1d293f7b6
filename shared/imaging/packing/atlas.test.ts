import { expect, test } from 'vitest'
import { drawn } from '#testing/images'
import { DEFAULT_ATLAS, layOutAtlas } from './atlas'

test('a blue ring round a red pixel, extruded by 2, is 48 blue pixels and 1 red in a rectangle that stays 3×3', () => {
  const ring = drawn('bbb', 'brb', 'bbb')
  const [page] = layOutAtlas([ring], { ...DEFAULT_ATLAS, extrusion: 2 })
  const blue = Array(3).fill('bbbbbbb')
  expect(page.draw()).toEqual(drawn(...blue, 'bbbrbbb', ...blue))
  expect(page.rects.get(ring)).toEqual({ x: 2, y: 2, width: 3, height: 3 })
})

test('each edge and corner is extruded from its own pixel', () => {
  const [page] = layOutAtlas([drawn('rg', 'h.')], DEFAULT_ATLAS)
  expect(page.draw()).toEqual(drawn('rrgg', 'rrgg', 'hh..', 'hh..'))
})

test('the same pixels in another shape are another image', () => {
  const [page] = layOutAtlas([drawn('rg'), drawn('r', 'g'), drawn('rg')], DEFAULT_ATLAS)
  expect(new Set(page.rects.values()).size).toBe(2)
})
