// The moves of a body that is seen from above: from one point of a lattice to the next.

import { range } from 'es-toolkit'
import type { Point } from '../../../base/geometry'
import { AROUND } from '../../../map/edits/regions'
import { TOUCH_PX } from '../../../runtime/axis'
import { accelerationOf } from '../../../runtime/bodySettings'
import { HAZARD, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import type { PlayState } from '../../../runtime/course'
import { hasTraits, isWhole } from './floors'
import {
  fullTiltTicks,
  gainOf,
  tiltTowards,
  type Arrivals,
  type Movement,
  type Rest,
  type Heading,
  type Walk,
} from './movement'
import type { Run } from './Run'

export const TOP_DOWN: Movement = { comeToRest, walkTo, nextAnchor, tryMoves, tryHarder, land: () => true }

/** Among parts of cells, the lattice has this many points to a cell each way. */
const FINE_STEPS = 4

/** The smallest block of cells that holds the body. */
export function blockOf({ scene, settings }: PlayState): { columns: number; rows: number } {
  return {
    columns: Math.max(Math.ceil(settings.width / scene.tileWidth), 1),
    rows: Math.max(Math.ceil(settings.height / scene.tileHeight), 1),
  }
}

/**
 * A regular anchor has the body centred in its block. Moving from one to the next
 * passes every gap between whole cells that the body fits through.
 */
function nearestAnchor(play: PlayState, { x, y }: Point, steps = 1): Point {
  const { tileWidth, tileHeight } = play.scene
  const { columns, rows } = blockOf(play)
  const firstX = (columns * tileWidth) / 2
  const firstY = (rows * tileHeight + play.settings.height) / 2
  return {
    x: firstX + (Math.round(((x - firstX) * steps) / tileWidth) * tileWidth) / steps,
    y: firstY + (Math.round(((y - firstY) * steps) / tileHeight) * tileHeight) / steps,
  }
}

function nextAnchor({ body, play }: Run, side: Heading): Point {
  return nearestAnchor(play, { x: body.x + side * play.scene.tileWidth, y: body.y })
}

/** It gives up after so many ticks without getting nearer. */
const MOST_STALLED_TICKS = 60

function walkTo(run: Run, to: (run: Run) => Point): Walk {
  const { body, play } = run
  const { room } = play.scene
  const goal = to(run)
  let nearest = Infinity
  for (let stalled = 0; stalled < MOST_STALLED_TICKS; stalled++) {
    const { settings, scene } = play
    // It may cross into another room on the way, whose pixels are others.
    const dx = goal.x + room.x - scene.room.x - body.x
    const dy = goal.y + room.y - scene.room.y - body.y
    const distance = Math.sqrt(dx * dx + dy * dy)
    const gain = gainOf(settings.acceleration)
    const release = gainOf(accelerationOf(settings, false, true))
    const speed = Math.sqrt(body.vx * body.vx + body.vy * body.vy)
    if (distance <= 2 * TOUCH_PX && (speed === 0 || (gain === Infinity && release === Infinity))) return 'arrived'
    if (distance < nearest - TOUCH_PX) {
      nearest = distance
      stalled = 0
    } else if (stalled > 1 && (speed === 0 || gain === Infinity)) break

    const isThere = distance <= 2 * TOUCH_PX
    const along = isThere ? speed : (body.vx * dx + body.vy * dy) / distance
    const tilt = tiltTowards(isThere ? 0 : distance, along, settings.runSpeed, gain, release)
    const move = isThere ? tilt : (tilt * dx) / distance
    const moveY = isThere ? 0 : (tilt * dy) / distance
    const drop = dy > 0 && (traitsNear(play) & ONE_WAY) !== 0
    if (!run.hold({ move, moveY, drop }).step()) break
    if (tilt === 1) run.coast(fullTiltTicks(distance, settings.runSpeed, settings.acceleration))
  }
  return 'lost'
}

function comeToRest(arrived: Run): Rest | undefined {
  const { body, play } = arrived
  const [regular, fine] = [nearestAnchor(play, body), nearestAnchor(play, body, FINE_STEPS)]
  const isOnFine = isNear(fine, body) && arrived.ticks > 0 && needsFineSteps(play)
  for (const to of isOnFine ? [fine] : [regular, fine, ...neighboursOf(play, fine, FINE_STEPS)]) {
    const run = arrived.fork({})
    if ((!run.body.grounded && !run.step()) || walkTo(run, () => to) === 'lost') continue
    // Another room has a lattice of its own.
    if (!isNear(nearestAnchor(run.play, run.body, FINE_STEPS), run.body)) return comeToRest(run)
    return { run, footing: isNear(nearestAnchor(run.play, run.body), run.body) ? 'regular' : 'odd' }
  }
  return undefined
}

function tryMoves(from: Run, ends: readonly Heading[], arrivals: Arrivals): void {
  const { body, play } = from
  if (!body.grounded) {
    const idle = from.fork({})
    if (idle.step()) arrivals.arrive(idle)
    return
  }
  const here = nearestAnchor(play, body)
  if (!isNear(here, body)) return tryWalks(from, [here], arrivals)
  const { tileWidth, tileHeight } = play.scene
  const points = [
    { x: here.x, y: here.y - tileHeight },
    ...ends.map((side) => ({ x: here.x + side * tileWidth, y: here.y })),
    { x: here.x, y: here.y + tileHeight },
  ]
  tryWalks(
    from,
    points.filter((to) => !arrivals.leadsTo(from, to)),
    arrivals,
  )
}

/** Whether `tryHarder` has anything to try. */
export function hasSmallSteps(play: PlayState): boolean {
  return needsFineSteps(play) || objectsNear(play).length > 0
}

function tryHarder(from: Run, arrivals: Arrivals): void {
  const { body, play } = from
  if (!body.grounded) return
  tryWalks(
    from,
    [...(needsFineSteps(play) ? neighboursOf(play, body, FINE_STEPS) : []), ...objectsNear(play)],
    arrivals,
  )
}

function tryWalks(from: Run, points: Point[], arrivals: Arrivals): void {
  for (const to of points) {
    const run = from.fork()
    if (walkTo(run, () => to) === 'arrived' && run.ticks > from.ticks) arrivals.arrive(run)
  }
}

function neighboursOf({ scene }: PlayState, { x, y }: Point, steps: number): Point[] {
  return AROUND.map((way) => ({ x: x + (way.x * scene.tileWidth) / steps, y: y + (way.y * scene.tileHeight) / steps }))
}

/** Where the body would be on the middle of each, since a small one may lie between the paths. */
function objectsNear({ body, scene, settings }: PlayState): Point[] {
  return scene.room.actors
    .map(({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom + settings.height) / 2 }))
    .filter(({ x, y }) => Math.abs(x - body.x) <= scene.tileWidth && Math.abs(y - body.y) <= scene.tileHeight)
}

/** Whether the ways between obstacles here may lie off the middles of the cells. */
function needsFineSteps(play: PlayState): boolean {
  const traits = traitsNear(play)
  return (traits & PARTIAL) !== 0 || ((traits & HAZARD) !== 0 && hasPartHazard(play))
}

function traitsNear({ body: { x, y }, scene, settings: { width, height } }: PlayState): number {
  const across = scene.tileWidth / 2
  const down = scene.tileHeight / 2
  return scene.traitsIn(x - width / 2 - across, y - height - down, x + width / 2 + across, y + down)
}

function hasPartHazard({ body: { x, y }, scene, settings: { width, height } }: PlayState): boolean {
  const columns = range(scene.columnAt(x - width / 2) - 1, scene.columnAt(x + width / 2) + 2)
  return range(scene.rowAt(y - height) - 1, scene.rowAt(y) + 2).some((row) =>
    columns.some((column) => hasTraits(scene, HAZARD, column, row) && !isWhole(scene.shapeAt(column, row))),
  )
}

function isNear(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) <= 4 * TOUCH_PX && Math.abs(a.y - b.y) <= 4 * TOUCH_PX
}
