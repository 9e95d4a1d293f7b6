import { isUndefined, mapValues, omitBy } from 'es-toolkit'
import { patched } from '../../base/patching'
import { DEFAULT_BODY_SETTINGS } from '../../runtime/bodySettings'
import type { BodySettings } from '../../runtime/mapData'
import { groundCell } from '../../runtime/projection'
import type { GameMap, LandingTest, MapPlayer } from '../model'

// What a map keeps for playtesting: the body's settings, the player's sprite and the saved landing tests.

/** Undefined goes back to the workspace's setting, or the runtime's. */
export function setBodySetting<Name extends keyof BodySettings>(
  map: GameMap,
  name: Name,
  value: BodySettings[Name] | undefined,
): GameMap {
  return map.body?.[name] === value ? map : { ...map, body: withoutBlanks({ ...map.body, [name]: value }) }
}

/** The size of tile that the runtime's default body is made for. */
const DEFAULT_BODY_TILE_PIXELS = 16
const HORIZONTAL = ['width', 'runSpeed'] as const
const VERTICAL = ['height', 'jumpHeight', 'gravity', 'maxFallSpeed', 'climbSpeed'] as const

/** Scales the default body to this map's tiles, so that it runs and jumps the same number of them. */
export function fitBodyToTiles(map: GameMap): GameMap {
  const scaling = (tilePixels: number) => (to: GameMap, name: Exclude<keyof BodySettings, 'topDown'>) =>
    setBodySetting(to, name, Math.round((DEFAULT_BODY_SETTINGS[name] * tilePixels) / DEFAULT_BODY_TILE_PIXELS))
  const fitted = VERTICAL.reduce(scaling(map.tileHeight), HORIZONTAL.reduce(scaling(groundCell(map).tileWidth), map))
  // An isometric body is a square of ground, and must fit between two walls whichever way they run.
  return map.orientation === 'isometric' ? setBodySetting(fitted, 'height', fitted.body?.width) : fitted
}

/** Whether the map would be played by the runtime's default body, on tiles far from the size that it is made for. */
export function needsBodyFitted(map: GameMap, ofWorkspace: Partial<BodySettings> | undefined): boolean {
  const scale = map.tileHeight / DEFAULT_BODY_TILE_PIXELS
  return !map.body && !ofWorkspace && (scale >= 1.5 || scale <= 0.5)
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

// An undefined that stayed in would hide the inherited value when the settings are spread over one another.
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
