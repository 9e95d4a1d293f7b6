import type { Point } from '../base/geometry'
import type { LandingTest, Trial } from '../map/testModel'
import { t } from '../messages/translate'
import type { Respawn } from '../runtime/index'
import { roomCalled } from './actors'
import { simulateDrop } from './drop'
import type { Playable, PlayableRoom } from './playable'
import { hasOtherMotion, type RootMotion } from './rootMotion'
import { RoutePlayer } from './route'
import { extendTrails, placeOf, type RoomPoint, type Trail } from './trail'
import { beginTrial } from './trialStart'

export const MISHAPS = { hazard: 'hazard', fall: 'fallOff' } as const satisfies Record<Respawn['cause'], string>

/** A hazard or a fall off the map ends a trial there. */
export interface Ending extends Point {
  /** Absent if it is the room where the trial began. */
  room?: PlayableRoom
  items: string[]
  mishap?: (typeof MISHAPS)[Respawn['cause']]
}

export interface TestResult {
  test: LandingTest
  trails: Trail[]
  end: Ending
  /** It ended safely where it should, whatever it held. */
  hasArrived: boolean
  /** The items that it should have had at the end, and did not. */
  lacks: string[]
  /** The player's root motion has changed since it was recorded. */
  isOutdated: boolean
  passed: boolean
}

const PIECE_MS = 250

/** `room` is the one that keeps the test. `motions` are its player's: none for a box, and absent if it cannot be read. */
export function runLandingTest(
  playable: Playable,
  room: PlayableRoom,
  test: LandingTest,
  motions?: RootMotion[],
): TestResult {
  const { trails, end } = runTrial(playable, room, test.trial)
  const missedBy = Math.hypot(end.x - test.ends.x, end.y - test.ends.y)
  const hasArrived = !end.mishap && (end.room ?? room).id === (test.endsIn ?? room.id) && missedBy <= test.withinPx
  const lacks = missingItems(test.endsWith ?? [], end.items)
  const isOutdated = motions !== undefined && hasOtherMotion(test.trial, motions)
  return { test, trails, end, hasArrived, lacks, isOutdated, passed: hasArrived && lacks.length === 0 && !isOutdated }
}

/** An item that is wanted twice must be held twice. */
function missingItems(wanted: string[], held: string[]): string[] {
  const missing = [...wanted]
  for (const item of held) if (missing.includes(item)) missing.splice(missing.indexOf(item), 1)
  return missing
}

export function runTrial(playable: Playable, room: PlayableRoom, trial: Trial): Pick<TestResult, 'trails' | 'end'> {
  const endingAt = ({ x, y, room: name }: RoomPoint, items: string[], mishap: Ending['mishap']): Ending => ({
    x,
    y,
    room: name === room.name ? undefined : roomCalled(playable, name),
    items,
    mishap,
  })
  if (trial.kind === 'drop') {
    const { trails, end, items, landing, hitHazard } = simulateDrop(playable, room, trial)
    return { trails, end: endingAt(end, items, hitHazard ? 'hazard' : landing ? undefined : 'fallOff') }
  }

  const play = beginTrial(playable, room, trial)
  const player = new RoutePlayer(play, trial.route)
  const trails: Trail[] = []
  let failure: ReturnType<typeof runTrial> | undefined
  extendTrails(play, trails)
  play.on('respawn', ({ cause, from }) => {
    failure ??= { trails: [...trails], end: endingAt(from, play.items, MISHAPS[cause]) }
  })
  while (player.step && !failure) player.advance(PIECE_MS)
  return failure ?? { trails, end: endingAt(placeOf(play), play.items, undefined) }
}

/** What a test says that expects this ending. */
export function expectationOf({ x, y, room, items }: Ending): Pick<LandingTest, 'ends' | 'endsIn' | 'endsWith'> {
  return { ends: { x, y }, endsIn: room?.id, endsWith: items.length > 0 ? items : undefined }
}

export function describePlace({ x, y }: Point, room?: Pick<PlayableRoom, 'name'>): string {
  const place = `(${Number(x.toFixed(1))}, ${Number(y.toFixed(1))})`
  return room ? t('playtest.placeInRoom', { place, room: room.name }) : place
}

export function describeEnding(end: Ending): string {
  return t(`check.ending_${end.mishap ?? 'stands'}`, { place: describePlace(end, end.room) })
}

/** Where it should end. Its room may have left the world since. */
export function describeExpected(playable: Playable, { ends, endsIn }: LandingTest): string {
  if (endsIn === undefined) return describePlace(ends)
  return describePlace(ends, playable.find(({ id }) => id === endsIn) ?? { name: t('playtest.lostRoom') })
}
