import { TICK_SECONDS, type BodyState } from '../../../runtime/bodyState'
import type { BodySettings } from '../../../runtime/index'
import { jumpSpeed } from '../../../runtime/jumping'
import type { Edges } from '../../../runtime/rooms'
import type { Scene } from '../../../runtime/scene'
import { overlap, shifted } from './edges'
import { extentOfActor } from './lanes'

/**
 * Where a tick can meet nothing but its room's own cells: well inside the room, and away from every object. There the
 * search runs the body's tick alone, which is most of its ticks and half their cost. Routes are still played in full.
 */
export class Calm {
  /** These are areas for the middle of the feet. */
  readonly #inside: Edges
  readonly #busy: Edges[]
  readonly #topSpeed: number

  constructor(
    scene: Scene,
    readonly settings: BodySettings,
    lowestY: number,
  ) {
    const { width, height, runSpeed, climbSpeed, dashSpeed, wallJumpSpeed, cornerNudge } = settings
    const { room, neighbours, tileWidth, tileHeight } = scene
    this.#topSpeed = Math.max(
      runSpeed,
      climbSpeed,
      dashSpeed,
      wallJumpSpeed,
      jumpSpeed(settings),
      Math.min(settings.maxFallSpeed, tileHeight / TICK_SECONDS),
    )
    const pulled = Math.max(settings.gravity, settings.fallGravity, settings.apexGravity) * TICK_SECONDS
    // A slope turns a step sideways into one up or down.
    const step = (this.#topSpeed + pulled) * TICK_SECONDS * Math.max(tileHeight / tileWidth, 1) + cornerNudge + 1
    const [across, above, below] = [width / 2 + step, height + step, step]
    // Among rooms, a ladder that is looked for may be in the next.
    const margin = neighbours.length > 1 ? tileHeight / 2 : 0
    const bottom = Math.min(room.bottom - below - margin, lowestY)
    this.#inside = { left: room.left + across, right: room.right - across, top: room.top + above, bottom }
    const boxes = neighbours.flatMap(({ room: other, shift, ...edges }) => [
      ...(other === room ? [] : [edges]),
      ...other.actors.map((actor) => shifted(extentOfActor(actor), shift)),
    ])
    this.#busy = boxes
      .map((box) => ({
        left: box.left - across,
        right: box.right + across,
        top: box.top - below,
        bottom: box.bottom + above,
      }))
      .filter((area) => overlap(area, this.#inside))
  }

  holds({ x, y, vx, vy, climbing }: BodyState): boolean {
    const inside = this.#inside
    if (x <= inside.left || x >= inside.right || y <= inside.top || y >= inside.bottom) return false
    if (climbing || Math.abs(vx) > this.#topSpeed || Math.abs(vy) > this.#topSpeed) return false
    for (const { left, top, right, bottom } of this.#busy)
      if (x >= left && x <= right && y >= top && y <= bottom) return false
    return true
  }
}
