// Which objects a tick's path has met, and in what order.

import type { BodySettings } from './mapData.js'
import { SKIN_PX } from './outline.js'
import type { Path } from './path.js'
import type { Actor } from './rooms.js'
import type { Neighbour, Scene } from './scene.js'
import { traceThrough } from './tileMap.js'

export interface Touch {
  actor: Actor
  /** How many legs of the path came before it, with a share of its own. */
  at: number
  /** The middle of the feet at that moment. */
  x: number
  y: number
}

const NO_TOUCHES: readonly Touch[] = []

/** Along `scene.path`, the earliest first. Movers are not among them. */
export function touchesAlong(scene: Scene, body: BodySettings): readonly Touch[] {
  const { path } = scene
  let left = Infinity
  let top = Infinity
  let right = -Infinity
  let bottom = -Infinity
  for (let corner = 0; corner < path.count; corner++) {
    const x = path.xAt(corner)
    const y = path.yAt(corner)
    left = Math.min(left, x - body.width / 2 - SKIN_PX)
    right = Math.max(right, x + body.width / 2 + SKIN_PX)
    top = Math.min(top, y - body.height - SKIN_PX)
    bottom = Math.max(bottom, y + SKIN_PX)
  }
  let touches = NO_TOUCHES
  for (const neighbour of scene.isInside(left, top, right, bottom) ? scene.reachingIn : scene.neighbours) {
    const { x, y } = neighbour.shift
    for (const actor of neighbour.room.actors) {
      if (actor.left + x > right || actor.right + x < left || actor.top + y > bottom || actor.bottom + y < top) continue
      const touch = actor.track ? undefined : firstTouch(actor, neighbour, path, body)
      if (touch) touches = [...touches, touch]
    }
  }
  return touches.length > 1 ? [...touches].sort((a, b) => a.at - b.at) : touches
}

/** Whether the path overlaps a hazard before it comes to a touch. */
export function isAfterHazard(scene: Scene, { width, height }: BodySettings, touch: Touch): boolean {
  const { path } = scene
  for (let leg = 0; leg <= touch.at; leg++) {
    const [x, y] = [path.xAt(leg), path.yAt(leg)]
    const [toX, toY] = leg + 1 > touch.at ? [touch.x, touch.y] : [path.xAt(leg + 1), path.yAt(leg + 1)]
    const box = { x: x - width / 2, y: y - height, width, height }
    if (traceThrough(scene, box, toX - x, toY - y, { drop: true }).hazard) return true
  }
  return false
}

function firstTouch(actor: Actor, { shift }: Neighbour, path: Path, body: BodySettings): Touch | undefined {
  // To lie against a lock or a goal is enough. Anything else has to be overlapped.
  const { kind } = actor.behavior
  const margin = kind === 'lock' || kind === 'goal' ? SKIN_PX : -SKIN_PX
  const left = actor.left + shift.x - body.width / 2 - margin
  const right = actor.right + shift.x + body.width / 2 + margin
  const top = actor.top + shift.y - margin
  const bottom = actor.bottom + shift.y + body.height + margin
  for (let leg = 0; leg + 1 < path.count; leg++) {
    const x = path.xAt(leg)
    const y = path.yAt(leg)
    const toX = path.xAt(leg + 1)
    const toY = path.yAt(leg + 1)
    const [enterX, leaveX] = sharesWithin(x, toX, left, right)
    const [enterY, leaveY] = sharesWithin(y, toY, top, bottom)
    const share = Math.max(enterX, enterY, 0)
    if (share <= Math.min(leaveX, leaveY, 1))
      return { actor, at: leg + share, x: x + (toX - x) * share, y: y + (toY - y) * share }
  }
  return undefined
}

/** From and until what share of its way a straight move is between two values. */
function sharesWithin(from: number, to: number, least: number, most: number): [enter: number, leave: number] {
  if (from === to) return from >= least && from <= most ? [0, 1] : [1, 0]
  const [a, b] = [(least - from) / (to - from), (most - from) / (to - from)]
  return [Math.min(a, b), Math.max(a, b)]
}
