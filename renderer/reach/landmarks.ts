import { contains, type Point } from '#shared/base/geometry'
import { groundOf } from '#shared/map/gridGeometry'
import { roomCalled } from '#shared/playtest/actors'
import type { PlayableRoom } from '#shared/playtest/playable'
import { describeSurface, innerSurfaces, surfacesOf, type Proof } from '#shared/playtest/reach/proof'
import { routeTo, type FloorSpan } from '#shared/playtest/reach/reach'
import type { Route } from '#shared/playtest/route'
import { project, unproject } from '#shared/runtime/index'
import { BADGE_RADIUS } from '../canvas/Badge'
import { showStatus } from '../notices/notices'
import { findingsOf, type Landmark } from './findings'
import { surfaceAt } from './surfaceLines'

/** How an editor shows things. */
export interface Viewer {
  watch(route: Route): void
  /** `point` is in the room's picture. */
  lookAt(room: PlayableRoom, point: Point): void
}

/** Says what was found, and plays the route to it or, without one, shows where it is. */
export function showLandmark(viewer: Viewer, { playable, reach }: Proof, landmark: Landmark): void {
  const room = roomCalled(playable, landmark.room)
  if (landmark.lastSegment === undefined) viewer.lookAt(room, project(room.map, landmark.at))
  else viewer.watch(routeTo(reach, landmark))
  showStatus(landmark.text)
}

export function landmarkOfSurface(proof: Proof, surface: FloorSpan): Landmark {
  const { room, lastSegment, fromColumn, row } = surface
  const at = groundOf(roomCalled(proof.playable, room).map).toPixels({ x: fromColumn, y: row })
  return { room, lastSegment, at, text: describeSurface(proof, surface) }
}

/** What a click means, at a point of a room's picture: a mark, or else an object, or else a surface. */
export function landmarkAt(
  proof: Proof,
  { name, map }: PlayableRoom,
  point: Point,
  zoom: number,
): Landmark | undefined {
  // An object that is not reached may cover the very surfaces that tell why.
  const findings = findingsOf(proof).filter(({ room, lastSegment }) => room === name && lastSegment !== undefined)
  const isOnMark = ({ at }: Landmark): boolean => {
    const { x, y } = project(map, at)
    return Math.hypot(x - point.x, y - point.y) * zoom <= BADGE_RADIUS
  }
  const finding = findings.find(isOnMark) ?? findings.find(({ area }) => area && contains(area, unproject(map, point)))
  const surface = surfaceAt(map, innerSurfaces(surfacesOf(proof, name)), point)
  return finding ?? (surface && landmarkOfSurface(proof, surface))
}
