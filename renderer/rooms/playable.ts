// Maps and worlds as they would be exported now, with their unsaved work, for play and the prover.

import weakMemoize from '@emotion/weak-memoize'
import { isEqual } from 'es-toolkit'
import { shallow } from 'zustand/shallow'
import type { GameMap } from '#shared/map/model'
import { playableWorld, type Playable } from '#shared/playtest/playable'
import { typesFilesOf, withResolvedValues } from '#shared/project/instances'
import { withSharedSettings, type WorkspaceConfig } from '#shared/project/workspace/config'
import type { World } from '#shared/world/model'
import { typesNow } from '../documents/referredDocuments'
import { subscribeToDocuments, type Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'

interface Resolution {
  map: GameMap
  types: unknown[]
  body: WorkspaceConfig['body']
  resolved: GameMap
}

/** By a map's layers, which outlast a change to its neighbours, and then by owner, since a duplicate shares them. */
const resolutions = weakMemoize<GameMap['layers'], Map<string, Resolution>>(() => new Map())
const lastPlayable = new WeakMap<object, Playable>()

/** The very same map until it, its types or the project's body change. It has no `neighbours`, which only change looks. */
export function asExported(owner: string, whole: GameMap, settings: WorkspaceConfig): GameMap {
  const map = { ...whole, neighbours: undefined }
  const [types, known] = [typesFilesOf(map).map(typesNow), resolutions(map.layers).get(owner)]
  if (known && shallow(known.map, map) && shallow(known.types, types) && isEqual(known.body, settings.body))
    return known.resolved
  const resolved = withResolvedValues(withSharedSettings(map, settings), (file) => typesNow(file) ?? undefined)
  resolutions(map.layers).set(owner, { map, types, body: settings.body, resolved })
  return resolved
}

export function playableAsExported(world: World, settings: WorkspaceConfig): Playable | undefined {
  const rooms = world.rooms.map((room) => ({ ...room, map: room.map && asExported(room.file, room.map, settings) }))
  return playableWorld({ ...world, rooms })
}

/** The tab's previous playable if it is equal, so that callers can compare by identity. */
export function unlessUnchanged(tab: object, playable: Playable): Playable {
  const last = lastPlayable.get(tab)
  if (last?.length === playable.length && last.every((room, index) => shallow(room, playable[index]))) return last
  lastPlayable.set(tab, playable)
  return playable
}

/** The very same until something in it changes. Undefined while the room where play begins has not been read. */
export function playableOfWorld(tab: Tab<World>): Playable | undefined {
  const playable = playableAsExported(tab.content, workspaceSettings(tab).getState())
  return playable && unlessUnchanged(tab, playable)
}

/** For what a world and its rooms share: the world's file, or else a map's own tab. */
export function gameKeyOf({ id, document: { file, content } }: Tab | Tab<GameMap> | Tab<World>): string {
  return (content.kind === 'map' ? content.world : file) ?? id
}

/** Calls the listener whenever the tab's playable may have changed. Compare it by identity to be sure. */
export function subscribeToPlayable(tab: Tab<GameMap> | Tab<World>, listener: () => void): () => void {
  const stops = [subscribeToDocuments(listener), workspaceSettings(tab).subscribe(listener)]
  return () => stops.forEach((stop) => stop())
}
