// A map is resized in a dialog, by a command or on its world's canvas, and each says the same of what that costs.

import type { Rect } from '#shared/base/geometry'
import { warning, type Problem } from '#shared/base/problems'
import { lossesOfResize } from '#shared/map/edits/resize'
import type { GameMap } from '#shared/map/model'
import type { Room, World } from '#shared/world/model'
import { warnUntilUndone } from '../documents/editWarnings'
import type { Tab } from '../documents/Tab'

export function resizeWarnings(map: GameMap, bounds: Rect, file = ''): Problem[] {
  const { cutsCells, leftOutside: count } = lossesOfResize(map, bounds)
  return [
    ...(cutsCells ? [warning(file, 'tileset.resizeCuts')] : []),
    ...(count > 0 ? [warning(file, 'tileset.resizeLeaves', { count })] : []),
  ]
}

/** After an edit that has resized a room, which is given as it was before. */
export function warnOfResizedRoom(tab: Tab<World>, { id, file, map }: Room): void {
  const now = tab.content.rooms.find((room) => room.id === id)?.map
  const warnings = map && now ? resizeWarnings(map, now.bounds, file) : []
  // A step that loses nothing does not bring back what the one before it lost.
  if (warnings.length > 0) warnUntilUndone(tab, `resize ${id}`, warnings)
}
