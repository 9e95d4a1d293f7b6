// What lies within one flight or a few steps, so that what is sealed off or far away costs no ticks.

import type { PlayState } from '../../../runtime/course'
import type { BodySettings } from '../../../runtime/index'
import { extentOfActor, overlap, type Actor, type Edges, type Room } from '../../../runtime/rooms'
import { extend, noEdges } from '../moves/edges'
import type { Run } from '../moves/Run'
import { EPSILON_PX, feetRowAt, isFloor } from '../moves/floors'
import { blockOf } from '../moves/topDown'
import type { ProofRooms } from './ProofRooms'
import { floodFlights, floodSteps, type Flood } from './flood'
import type { CellTarget, Place, Target } from './Place'
import type { Places } from './Places'
import { HAS_TARGETS } from './FloodGrid'

/** Flooding so many cells costs as much as a tick. */
const CELLS_PER_STATE = 4

let listCount = 0

/** The starts are all in one room. Locks are taken to be shut, but for those that are `passable`. */
export function targetsFrom(places: Places, place: Place, starts: [Run, ...Run[]], passable: Actor[]): Target[] {
  const { scene, settings } = starts[0].play
  const { tileWidth, tileHeight, room } = scene
  const { proofRooms } = places
  const flood = settings.topDown
    ? floodSteps(starts)
    : floodFlights(starts, proofRooms.floodGridOf(starts[0].play), passable, proofRooms.depthOf(starts[0].play))
  const targets = cellsOf(flood, proofRooms, starts[0].play)
  const box = noEdges()
  for (const [down, { left, right }] of flood.rows.entries()) {
    if (left > right) continue
    const top = (flood.firstRow + down) * tileHeight
    const area = {
      left: (left - 1) * tileWidth,
      top: top - settings.height,
      right: (right + 2) * tileWidth + settings.width,
      bottom: top + 2 * tileHeight,
    }
    place.noteArea(scene, area)
    extend(box, area)
  }
  places.budget.spent += Math.ceil(flood.queue.length / 2 / CELLS_PER_STATE)

  for (const neighbour of scene.neighbours) {
    if (neighbour.room.actors.length === 0 || !overlap(neighbour, box)) continue
    for (const target of neighbour.room.actors.map((actor) => proofRooms.targetOf(actor))) {
      const { left, top, right, bottom } = areaOf(target, room, settings)
      const [first, last] = [
        scene.columnAt(left - (settings.topDown ? settings.width / 2 : 0)) - 1,
        scene.columnAt(right) + 1,
      ]
      if (flood.hasAny(first, feetRowAt(scene, top) - 1, last, feetRowAt(scene, bottom))) targets.push(target)
    }
  }
  for (const target of targets) if (target.room !== place.room) place.rooms.add(target.room)
  return targets
}

function cellsOf({ queue }: Flood, proofRooms: ProofRooms, play: PlayState): Target[] {
  const grid = play.settings.topDown ? undefined : proofRooms.floodGridOf(play)
  const targets: Target[] = []
  const list = ++listCount
  for (let at = 0; at < queue.length; at += 2) {
    const column = queue[at] ?? 0
    const row = queue[at + 1] ?? 0
    if (grid && !(grid.flagsAt(column, row) & HAS_TARGETS)) continue
    for (const target of grid ? grid.targetsAt(column, row) : floorsOfBlock(proofRooms, play, column, row)) {
      if (target.listedIn === list) continue
      target.listedIn = list
      targets.push(target)
    }
  }
  return targets
}

function floorsOfBlock(proofRooms: ProofRooms, play: PlayState, left: number, bottom: number): CellTarget[] {
  const { scene } = play
  const { columns, rows } = blockOf(play)
  const floors: CellTarget[] = []
  for (let row = bottom; row > bottom - rows; row--) {
    for (let column = left; column < left + columns; column++) {
      const floor = isFloor(scene, true, column, row) && proofRooms.targetAt('floor', scene.room, { column, row })
      if (floor) floors.push(floor)
    }
  }
  return floors
}

/** Where the middle of the feet must get to, in the pixels of `room`. */
export function areaOf(target: Target, room: Room, { width, height }: BodySettings): Edges {
  const [x, y] = [target.room.x - room.x, target.room.y - room.y]
  const grown = ({ left, top, right, bottom }: Edges, across: number, down: number): Edges => ({
    left: x + left - across,
    right: x + right + across,
    top: y + top,
    bottom: y + bottom + down,
  })
  if (target.kind === 'object') return grown(extentOfActor(target.actor), width / 2, height)
  const { kind, column, row } = target
  const { tileWidth, tileHeight } = target.room.cells
  const cell = {
    left: column * tileWidth,
    right: (column + 1) * tileWidth,
    top: row * tileHeight,
    bottom: (row + 1) * tileHeight,
  }
  if (kind === 'ladder') return grown(cell, 0, height - 3 * EPSILON_PX)
  if (kind === 'hazard') return grown({ ...cell, top: cell.top - 1 }, width / 2 + 1, height + 1)
  const { left, right } = target.room.cells.shapeAt(column, row)
  const [top, bottom] = [
    cell.bottom - Math.max(left, right) * tileHeight,
    cell.bottom - Math.min(left, right) * tileHeight,
  ]
  return grown({ ...cell, top, bottom }, width / 2 - 3 * EPSILON_PX, 0)
}
