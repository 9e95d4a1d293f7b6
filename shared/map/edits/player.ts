import type { BodySettings } from '../../runtime/mapData'
import { patched } from '../links'
import type { GameMap, MapPlayer } from '../model'

/** Undefined goes back to the workspace's setting, or the runtime's. */
export function setBodySetting<Name extends keyof BodySettings>(
  map: GameMap,
  name: Name,
  value: BodySettings[Name] | undefined,
): GameMap {
  return map.body?.[name] === value ? map : { ...map, body: withoutBlanks({ ...map.body, [name]: value }) }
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

/** When `to` is bound already, the two animations swap keys. */
export function rebindKey(map: GameMap, from: string, to: string): GameMap {
  const swap = (key: string): string => (key === from ? to : key === to ? from : key)
  const bindings = map.player?.bindings?.map((binding) => ({ ...binding, key: swap(binding.key) }))
  return from === to ? map : changePlayer(map, { bindings })
}

// An undefined that stayed in would hide the inherited value when the settings are spread over one another.
function withoutBlanks<Of extends object>(values: Partial<Of>): Partial<Of> | undefined {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined)
  return entries.length > 0 ? (Object.fromEntries(entries) as Partial<Of>) : undefined
}
