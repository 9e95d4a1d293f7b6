// How tight a jump is: for how many ticks in a row its key can be pressed, and it still gets there.

import { sumBy } from 'es-toolkit'
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../../runtime/bodyState'
import { movementOf, settle, stateAtAnchor } from '../moves/anchors'
import { fullTiltTicks } from '../moves/movement'
import { Budget, holdsOf, playHolds, Run, type Hold, type Observer } from '../moves/Run'
import type { Inventory } from '../places/Inventory'
import type { Move, Place, Way } from '../places/Place'
import type { Places } from '../places/Places'

/** Half a second is all that anyone needs, so no more is measured. */
export const AMPLE_TICKS = TICKS_PER_SECOND / 2
const MOST_FLIGHT_TICKS = 5 * TICKS_PER_SECOND

/** Of the tightest press in its easiest way. Infinity if it can be made without any. */
export function slackOf(places: Places, move: Move, inventory: Inventory): number {
  return (move.slackTicks ??= Math.max(...move.ways.map((way) => slackOfWay(places, move, way, inventory))))
}

function slackOfWay(places: Places, move: Move, way: Way, inventory: Inventory): number {
  const holds = holdsOf(way.last)
  const observer: Observer = {
    course: places.proofRooms.course,
    budget: new Budget(Infinity),
    ticked: () => true,
    staticZoneOf: (play) => places.proofRooms.staticZoneOf(play),
  }
  const startAt = (ticks: number): Run =>
    new Run(observer, stateAtAnchor(places.proofRooms.course, way.from, inventory.progress, ticks))

  function worksWith(press: number, lateTicks: number): boolean {
    const lead = holds.slice(0, press)
    const { move: heading = 0 } = holds[0]?.keys ?? {}
    const missing = Math.max(-lateTicks - sumBy(lead, ({ ticks }) => ticks), 0)
    const run = startAt(way.ticks - missing + (way.ticks < missing ? fullPeriod(way) : 0))
    if (missing > 0 && !stepBack(run, heading * missing)) return false
    const before = lead.at(-1)?.keys ?? run.fork({ move: heading }).keys
    const retimed = lateTicks >= 0 ? [...lead, { keys: before, ticks: lateTicks }] : shortened(lead, -lateTicks)
    if (!playHolds(run, retimed)) return false
    return [false, true].some((aims) => finishes(places, run.fork(), holds.slice(press), move, inventory, aims))
  }

  const windows = holds.flatMap(({ keys }, index) => {
    const last = holds[index - 1]?.keys
    if (!((keys.jump && !last?.jump) || (keys.dash && !last?.dash))) return []
    const late = furthest((ticks) => worksWith(index, ticks), AMPLE_TICKS - 1)
    return 1 + late + furthest((ticks) => worksWith(index, -ticks), AMPLE_TICKS - 1 - late)
  })
  return Math.min(...windows)
}

/** The most, up to `most`, for which it works. It takes what works to be one unbroken range. */
function furthest(works: (ticks: number) => boolean, most: number): number {
  let [good, bad] = [0, most + 1]
  for (let ticks = 2; ticks < bad; ticks *= 2) {
    if (works(ticks)) good = ticks
    else bad = ticks
  }
  while (bad - good > 1) {
    const middle = (good + bad) >> 1
    if (works(middle)) good = middle
    else bad = middle
  }
  return good
}

function fullPeriod({ movers: [first] }: Way): number {
  return first ? Math.round((first.track.periodMs * TICKS_PER_SECOND) / 1000) * AMPLE_TICKS : AMPLE_TICKS
}

/** Puts the body where a run would have been so many ticks earlier, with no time passing. */
function stepBack(run: Run, ticks: number): boolean {
  const { body, play } = run
  const { roomTicks } = play
  const to = { x: body.x - ticks * play.settings.runSpeed * TICK_SECONDS, y: body.y }
  if (!body.grounded) return ticks === 0
  const hasWalked = movementOf(play).walkTo(run, () => to) !== 'lost'
  if (play.scene.movers.length === 0) play.roomTicks = roomTicks
  return hasWalked
}

function shortened(holds: Hold[], ticks: number): Hold[] {
  let left = sumBy(holds, (hold) => hold.ticks) - ticks
  return holds.map(({ keys, ticks: own }) => ({ keys, ticks: Math.max(Math.min(own, (left -= own) + own), 0) }))
}

/** Plays the rest. If it `aims`, it steers for the landing during the last stretch, as a player would. */
function finishes(
  places: Places,
  run: Run,
  holds: Hold[],
  { outcome }: Move,
  inventory: Inventory,
  aims: boolean,
): boolean {
  const { body, play } = run
  const lastPress = holds.findLastIndex(({ keys }, index) => keys.dash || (keys.jump && !holds[index - 1]?.keys.jump))
  const goal = outcome.kind === 'arrival' ? outcome.anchor : undefined
  const script = [...holds, { keys: holds.at(-1)?.keys ?? run.keys, ticks: MOST_FLIGHT_TICKS }]
  const firstTick = run.ticks
  /** False once the flight is over. */
  function playHold({ keys, ticks }: Hold, index: number): boolean {
    for (let left = ticks; left > 0; left--) {
      const isFree = index >= lastPress && run.ticks > firstTick
      const distance = goal && aims && isFree ? goal.x + goal.room.x - body.x - play.scene.room.x : undefined
      run.hold({
        move: distance === undefined ? keys.move : Math.sign(Math.trunc(distance)),
        moveY: keys.moveY,
        jump: keys.jump,
        drop: keys.drop,
        dash: keys.dash,
      })
      const sameKeys = distance === undefined ? Infinity : ticksOfSteering(run, distance)
      if (run.ticks > firstTick && !body.grounded) left -= run.coast(Math.min(left - 1, sameKeys))
      if (!run.step() || hasMadeContact() || body.climbing || (body.grounded && body.dashTicks === 0 && isFree))
        return false
    }
    return true
  }
  const hasMadeContact = (): boolean => outcome.kind === 'contact' && run.met.some((actor) => actor === outcome.of)
  script.every(playHold)
  if (outcome.kind === 'contact') return hasMadeContact()
  if (outcome.kind === 'death') return run.event === 'died'
  if (run.event === 'died' || run.event === 'door') return run.event === 'door' && play.scene.room === goal?.room
  const settled = body.grounded || body.climbing ? settle(run) : undefined
  const place = settled && places.knownPlace(settled.anchor, inventory.after(settled.run.acts))
  return place !== undefined && isAsGood(place, outcome.place)
}

/** For how many more ticks a body that aims at a point so far away is sure to steer as it does now. */
function ticksOfSteering({ body: { vx }, play: { settings } }: Run, distance: number): number {
  if (Math.abs(distance) < 1) return vx === 0 ? Infinity : 0
  return fullTiltTicks(Math.abs(distance) - 1, Math.max(settings.runSpeed, Math.abs(vx)))
}

/** The same place, or one from which it is only a walk, or a wait on the same mover. */
function isAsGood(place: Place, wanted: Place): boolean {
  const riddenIn = ({ anchors: [first] }: Place): object | undefined =>
    first?.lane?.isRiding ? first.lane.mover : undefined
  if (place === wanted || (riddenIn(place) && riddenIn(place) === riddenIn(wanted))) return true
  const isWalk = ({ last }: Way): boolean => holdsOf(last).every(({ keys }) => !keys.jump && !keys.dash)
  return place.moves.some(
    ({ outcome, ways }) => outcome.kind === 'arrival' && outcome.place === wanted && ways.some(isWalk),
  )
}
