import { expect, test } from 'vitest'
import { levelJumps } from '../playtest/play/jumpArc'
import { DEFAULT_BODY_SETTINGS } from '../runtime/index'
import { changedBody, changeToPreset, PRESET_NAMES, presetOf, presetOn } from './feel'

const tiles = (side: number) => ({ tileWidth: side, tileHeight: side })

test.each(PRESET_NAMES)('%s clears as many tiles of any size, and is known again', (preset) => {
  const inTiles = (side) =>
    levelJumps({ ...DEFAULT_BODY_SETTINGS, ...presetOn(tiles(side), preset) }).flatMap(({ height, distance }) => [
      height / side,
      distance / side,
    ])
  expect(inTiles(16)[0]).toBeGreaterThan(3)
  for (const side of [8, 48]) {
    expect(inTiles(side)).toEqual(inTiles(16).map((count) => expect.closeTo(count, 0.5)))
    expect(presetOf(tiles(side), changedBody({}, changeToPreset(tiles(side), preset)))).toBe(preset)
  }
})

test('classic sets nothing on 16 px tiles, unless it has to overrule something', () => {
  expect(changedBody({ dashMs: 90 }, changeToPreset(tiles(16), 'classic'))).toBeUndefined()
  expect(changedBody({}, changeToPreset(tiles(16), 'classic', {}, { airJumps: 1 }))).toEqual({ airJumps: 0 })
})

test('a preset keeps a size that was chosen, and scales one that was not', () => {
  const own = { width: 20, topDown: true }
  expect(changedBody(own, changeToPreset(tiles(32), 'tight', own))).toMatchObject({ ...own, height: 48 })
})
