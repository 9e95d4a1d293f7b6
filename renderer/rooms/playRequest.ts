// A world is played on a map's canvas, which takes the request up once it is on screen.

import { create } from 'zustand'
import type { Point } from '#shared/base/geometry'
import type { GameMap } from '#shared/map/model'
import type { Route } from '#shared/playtest/route'
import type { Room, RoomId } from '#shared/world/model'
import type { Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'
import { enterRoom } from './membership'

export interface PlayRequest {
  /** Where to start, in the pixels of the room's picture. Its spawn when absent. */
  pointed?: Point
  /** To watch instead. It begins at the spawn of the world's start room. */
  route?: Route
  /** How many times faster than life a route is played. It is asked at every frame. */
  speed?: () => number
  /** In place of showing the room where the user stops it. */
  onStop?: (room: RoomId) => void
}

export const usePlayRequest = create<{ wanted?: PlayRequest & { tab: Tab<GameMap> } }>(() => ({}))

/** `from` is a tab of the same world. */
export function playInRoom(from: Tab, room: Room, request: PlayRequest = {}): void {
  const tab = enterRoom(room)
  if (!tab) return
  // The new tab's own settings are still being read.
  workspaceSettings(tab).setState(workspaceSettings(from).getState(), true)
  usePlayRequest.setState({ wanted: { ...request, tab } })
}
