import { expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { parseDocument, serializeDocument } from '../../project/documents'
import { changePlayer, fitBodyToTiles, needsBodyFitted, rebindKey, setBodySetting, setPlayerSprite } from './player'

const FILE = '/game/levels/cave.map.json'
const bindings = [
  { key: 'KeyJ', animation: 'attack' },
  { key: 'KeyK', animation: 'roll' },
]
const played = changePlayer(setPlayerSprite(mapOf(['a']), '/game/hero.sprite.json'), { bindings })

it('saves the player with a relative path, and a motion that has no animation', () => {
  const map = changePlayer(played, { animations: { land: null, run: undefined } })
  const text = serializeDocument(map, FILE)
  expect(JSON.parse(text).player).toEqual({ sprite: '../hero.sprite.json', animations: { land: null }, bindings })
  expect(parseDocument('map', text, FILE).player).toEqual(map.player)
})

it('leaves nothing behind of a setting that is reset', () => {
  const tuned = setBodySetting(setBodySetting(played, 'gravity', 900), 'coyoteMs', 80)
  expect(setBodySetting(tuned, 'gravity', undefined).body).toStrictEqual({ coyoteMs: 80 })
  expect(setBodySetting(setBodySetting(played, 'gravity', 900), 'gravity', undefined).body).toBeUndefined()
})

it('swaps two keys rather than bind one twice', () => {
  expect(rebindKey(played, 'KeyJ', 'KeyK').player.bindings.map(({ key }) => key)).toEqual(['KeyK', 'KeyJ'])
})

it('fits the body to tiles that the default does not suit, unless the map or the workspace has chosen one', () => {
  const [small, large] = [mapOf(['a']), mapOf(['a'], { tileWidth: 32, tileHeight: 64 })]
  const across = { width: 24, runSpeed: 240 }
  const upright = { height: 96, jumpHeight: 224, gravity: 4800, maxFallSpeed: 2400, climbSpeed: 240 }
  expect(fitBodyToTiles(large).body).toEqual({ ...across, ...upright })
  expect(needsBodyFitted(large, undefined)).toBe(true)
  expect(needsBodyFitted(fitBodyToTiles(large), undefined)).toBe(false)
  expect(needsBodyFitted(large, { jumpHeight: 100 })).toBe(false)
  expect(needsBodyFitted(small, undefined)).toBe(false)
})
