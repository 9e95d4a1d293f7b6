import { isEqual, isUndefined, mapValues, omitBy, pick } from 'es-toolkit'
import { patched } from '../../base/patching'
import type { BodySettings } from '../../runtime/mapData'
import { changedBody, DEFAULT_BODY_TILE_PIXELS, presetOn, type BodyChange } from '../feel'
import type { GameMap, MapPlayer } from '../model'
import type { LandingTest } from '../testModel'

// What a map keeps for playtesting: the body's settings, the player's sprite and the saved landing tests.

/** Undefined goes back to the workspace's setting, or the runtime's. */
export function setBodySetting<Name extends keyof BodySettings>(
  map: GameMap,
  name: Name,
  value: BodySettings[Name] | undefined,
): GameMap {
  return changeBody(map, { [name]: value })
}

export function changeBody(map: GameMap, change: BodyChange): GameMap {
  const body = changedBody(map.body, change)
  return isEqual(body, map.body) ? map : { ...map, body }
}

const FITTED = ['width', 'runSpeed', 'height', 'jumpHeight', 'gravity', 'maxFallSpeed', 'climbSpeed'] as const

/** Scales the default body to this map's tiles, so that it runs and jumps the same number of them. */
export function fitBodyToTiles(map: GameMap): GameMap {
  return changeBody(map, pick(presetOn(map, 'classic'), FITTED))
}

/** Whether the map would be played by the runtime's default body, on tiles far from the size that it is made for. */
export function needsBodyFitted(map: GameMap, ofWorkspace: Partial<BodySettings> | undefined): boolean {
  const scale = map.tileHeight / DEFAULT_BODY_TILE_PIXELS
  const isUntuned = Object.keys(map.body ?? {}).every((name) => name === 'topDown')
  return isUntuned && !ofWorkspace && (scale >= 1.5 || scale <= 0.5)
}

/** Undefined plays as a box. What was chosen for the old sprite goes with it. */
export function setPlayerSprite(map: GameMap, sprite: string | undefined): GameMap {
  return map.player?.sprite === sprite ? map : { ...map, player: sprite === undefined ? undefined : { sprite } }
}

export function changePlayer(map: GameMap, changes: Partial<MapPlayer>): GameMap {
  if (!map.player) return map
  const { animations, bindings, ...rest } = { ...map.player, ...changes }
  const lists = { animations: withoutBlanks(animations ?? {}), bindings: bindings?.length ? bindings : undefined }
  return patched(map, { player: patched(map.player, { ...rest, ...lists }) })
}

/** When `to` is bound already, the two swap keys. */
export function rebindKey(map: GameMap, from: string, to: string): GameMap {
  const swap = (key: string): string => (key === from ? to : key === to ? from : key)
  const bindings = map.player?.bindings?.map((binding) => ({ ...binding, key: swap(binding.key) }))
  const triggerKeys = map.player?.triggerKeys && mapValues(map.player.triggerKeys, swap)
  return from === to ? map : changePlayer(map, { bindings, triggerKeys })
}

/** Moves a trigger from the key that it has now, which may only have been offered. */
export function rebindTrigger(map: GameMap, name: string, from: string, to: string): GameMap {
  if (from === to) return map
  return rebindKey(changePlayer(map, { triggerKeys: { ...map.player?.triggerKeys, [name]: from } }), from, to)
}

function withoutBlanks<Of extends object>(values: Partial<Of>): Partial<Of> | undefined {
  const kept = omitBy(values, isUndefined)
  return Object.keys(kept).length > 0 ? kept : undefined
}

export function addLandingTest(map: GameMap, test: LandingTest): GameMap {
  return { ...map, tests: [...(map.tests ?? []), test] }
}

export function setLandingTest(map: GameMap, id: string, changes: Partial<LandingTest>): GameMap {
  return { ...map, tests: map.tests?.map((test) => (test.id === id ? { ...test, ...changes } : test)) }
}

export function removeLandingTest(map: GameMap, id: string): GameMap {
  const tests = map.tests?.filter((test) => test.id !== id)
  return { ...map, tests: tests?.length ? tests : undefined }
}
