import type { Point } from '../../../base/geometry'
import { TICK_SECONDS, type BodyState } from '../../../runtime/bodyState'
import type { BodySettings } from '../../../runtime/index'
import { jumpSpeed } from '../../../runtime/jumping'
import { extentOfActor, overlap, shifted, type Edges } from '../../../runtime/rooms'
import type { Scene } from '../../../runtime/scene'
import type { CellTable } from './CellTable'
import { isIn, noEdges } from './edges'

/**
 * Where a tick can meet nothing but its room's own cells: well inside the room, or over one that is alone, and away from
 * every object. There a run may coast, and the search runs the body's tick without the playthrough's. Its areas are for
 * the middle of the feet.
 */
export class StaticZone {
  readonly #inside: Edges
  readonly #busy: Edges[]
  readonly #topSpeed: number
  /** The rectangle found last, which the next tick is likely to be in too. */
  readonly #area = noEdges()

  constructor(
    scene: Scene,
    readonly table: CellTable,
    readonly settings: BodySettings,
    /** Given for a room that is proved alone: below it there is nothing to meet. */
    lowestY: number | undefined,
  ) {
    const { room, neighbours, tileWidth, tileHeight } = scene
    this.#topSpeed = topSpeedOf(settings, tileHeight)
    const pulled = Math.max(settings.gravity, settings.fallGravity, settings.apexGravity) * TICK_SECONDS
    // A slope turns a step sideways into one up or down.
    const slant = Math.max(tileHeight / tileWidth, 1)
    const step = (this.#topSpeed + pulled) * TICK_SECONDS * slant + settings.cornerNudge + 1
    const [across, above] = [settings.width / 2 + step, settings.height + step]
    // Among rooms, a ladder that is looked for may be in the next.
    const margin = neighbours.length > 1 ? tileHeight / 2 : 0
    this.#inside =
      lowestY === undefined || settings.topDown
        ? {
            left: room.left + across,
            top: room.top + above,
            right: room.right - across,
            bottom: room.bottom - step - margin,
          }
        : {
            left: room.left + step,
            top: -Infinity,
            right: room.right - step,
            bottom: Math.min(room.bottom, lowestY) - step,
          }
    this.#busy = boxesIn(scene)
      .map((box) => ({
        left: box.left - across,
        top: box.top - step,
        right: box.right + across,
        bottom: box.bottom + above,
      }))
      .filter((area) => overlap(area, this.#inside))
  }

  /** Whether the body's next tick stays in the zone. */
  holds(body: BodyState): boolean {
    if (Math.abs(body.vx) > this.#topSpeed || Math.abs(body.vy) > this.#topSpeed) return false
    // A climb looks for its ladder a row further down.
    if (body.climbing && body.y > this.#inside.bottom - this.table.tileHeight) return false
    return this.around(body) !== undefined
  }

  /** A rectangle of the zone around the point, if the point is in the zone. The next call overwrites it. */
  around(point: Point): Edges | undefined {
    return isIn(this.#area, point.x, point.y) ? this.#area : this.#findAround(point)
  }

  #findAround({ x, y }: Point): Edges | undefined {
    if (!isIn(this.#inside, x, y)) return undefined
    let { left, top, right, bottom } = this.#inside
    for (const busy of this.#busy) {
      const across = Math.max(busy.left - x, x - busy.right)
      const down = Math.max(busy.top - y, y - busy.bottom)
      if (across <= 0 && down <= 0) return undefined
      if (across > down && x < busy.left) right = Math.min(right, busy.left)
      else if (across > down) left = Math.max(left, busy.right)
      else if (y < busy.top) bottom = Math.min(bottom, busy.top)
      else top = Math.max(top, busy.bottom)
    }
    const area = this.#area
    area.left = left
    area.top = top
    area.right = right
    area.bottom = bottom
    return area
  }
}

/** What a body can reach by its own keys, with a fall of up to a cell in a tick. */
function topSpeedOf(settings: BodySettings, tileHeight: number): number {
  const { runSpeed, climbSpeed, dashSpeed, wallJumpSpeed, maxFallSpeed } = settings
  const fallSpeed = Math.min(maxFallSpeed, tileHeight / TICK_SECONDS)
  return Math.max(runSpeed, climbSpeed, dashSpeed, wallJumpSpeed, jumpSpeed(settings), fallSpeed)
}

/** Of every object and every other room. */
function boxesIn({ room, neighbours }: Scene): Edges[] {
  return neighbours.flatMap((neighbour) => [
    ...(neighbour.room === room ? [] : [neighbour]),
    ...neighbour.room.actors.map((actor) => shifted(extentOfActor(actor), neighbour.shift)),
  ])
}
