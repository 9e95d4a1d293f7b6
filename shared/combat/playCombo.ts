// Plays a list of moves against an opponent in the runtime's arena, as a player with perfect timing would.

import { minBy, pick } from 'es-toolkit'
import type { Shown } from '../adapters/mount'
import { followAnimator } from '../adapters/Rig'
import { gapBetween } from '../base/geometry'
import type { Fighter, Hit } from '../runtime/index'
import type { AnimationData, BoxData, ConditionData, ParameterValue, TransitionData } from '../runtime/spriteData'
import { valuesMeeting } from '../sprite/conditions'
import { leaves } from '../sprite/graph'
import {
  placedBox,
  placedBoxes,
  SIDES,
  type ComboPlay,
  type ComboCue,
  type LandedHit,
  type Moment,
  type ComboOutcome,
  type NamedFrame,
  type PlayedMove,
  type Stance,
} from './comboPlay'
import { isHitBox, attackOf } from './frameData'
import { setUpSparring, type PlayableSprite, type Sparring, type SparringOptions } from './sparring'

export interface ComboSetup extends SparringOptions {
  moves: [AnimationData, ...AnimationData[]]
}

/** How long after a move's end the next may still begin. */
const LONGEST_LINK_MS = 5000
/** Bounds the work for one move, whatever its speed. */
const MAX_MOMENTS = 2000
/** The runtime refuses an update of more than a day. */
const LONGEST_PIECE_MS = 3_600_000
/** How long before a pass ends the input for an `atEnd` transition is given. */
const LEAD_MS = 0.001

/** Each cancel or link is taken at its earliest, but a move is not cancelled before it has had its chance to hit. */
export function playCombo(sprite: PlayableSprite, opponent: PlayableSprite, setup: ComboSetup): ComboPlay {
  return new ComboPlayer(setUpSparring(sprite, opponent, setup.moves[0], setup)).play(setup.moves)
}

/** A move in progress. */
interface Attempt extends Pick<PlayedMove, 'startMs' | 'swingMs' | 'endMs'> {
  animation: AnimationData
  isAttack: boolean
  gapPx: number
  landed?: ComboOutcome
}

type ArenaEvent = { kind: 'entered'; name: string } | { kind: 'ended' } | { kind: 'hit'; hit: Hit }

class ComboPlayer {
  readonly #attempts: Attempt[] = []
  readonly #moments: Moment[] = []
  readonly #hits: LandedHit[] = []
  /** Those of the last update. */
  readonly #events: ArenaEvent[] = []
  #cues: ComboCue[] = []
  #unsubscribes: (() => void)[] = []
  #nowMs = 0
  #stopEndsMs = 0
  #stunEndsMs = 0

  constructor(private readonly sparring: Sparring) {
    const { arena, graph } = sparring
    graph.on('transition', ({ to }) => this.#events.push({ kind: 'entered', name: to }))
    graph.animator.on('end', () => this.#events.push({ kind: 'ended' }))
    arena.on('hit', (hit) => this.#events.push({ kind: 'hit', hit }))
    this.#followCues()
  }

  play([first, ...others]: ComboSetup['moves']): ComboPlay {
    const { graph, toward } = this.sparring
    // An air attack would be left at once if the parameters said that it is on the ground.
    this.#satisfy(this.#transitionsTo(first).find(({ when }) => when)?.when)
    graph.animator.play(first.name)
    this.#begin(first)
    this.#update(0)
    this.#record(0, others[0])

    const moves = [first, ...others]
    for (let before = 0; before < this.#attempts.length; before++) this.#playOut(before, moves)
    this.#settle()

    const played: PlayedMove[] = this.#attempts.map((attempt) => ({
      name: attempt.animation.name,
      ...pick(attempt, ['startMs', 'swingMs', 'endMs']),
      outcome: outcomeOf(attempt),
    }))
    const [last, unreached] = [this.#attempts.at(-1), moves[played.length]]
    if (unreached && last) played.push({ name: unreached.name, outcome: this.#whyUnplayed(last.animation, unreached) })
    const advantageMs = last?.landed && last.endMs !== undefined ? this.#stunEndsMs - last.endMs : undefined
    return { moves: played, moments: this.#moments, hits: this.#hits, advantageMs, toward }
  }

  /** Until the next move has begun, or cannot any more. */
  #playOut(index: number, moves: AnimationData[]): void {
    const [attempt, next] = [this.#attempts[index], moves[index + 1]]
    for (let count = 0; attempt && attempt === this.#attempts.at(-1) && count < MAX_MOMENTS; count++) {
      if (attempt.endMs !== undefined && (!next || this.#nowMs > attempt.endMs + LONGEST_LINK_MS)) break
      const ways = next ? this.#transitionsTo(next) : []
      const pieceMs = this.#untilNextMs()
      if (this.#mayLeave(attempt) && ways.some((way) => this.#tryTransition(way, 0))) this.#record(0, next)
      else if (pieceMs === Infinity) break
      else {
        if (!ways.some((way) => way.atEnd && this.#tryTransition(way, pieceMs))) this.#update(pieceMs)
        this.#record(pieceMs, next)
      }
    }
  }

  /** Plays on until the opponent is free, and leaves out any wait for a link that never came. */
  #settle(): void {
    const { graph, opponent } = this.sparring
    const last = this.#attempts.at(-1)
    if (graph.animator.animation === last?.animation) graph.animator.stop()
    for (let count = 0; opponent.stopMs + opponent.stunMs > 0 && count < MAX_MOMENTS; count++) {
      const pieceMs = this.#untilNextMs()
      this.#update(pieceMs)
      this.#record(pieceMs, undefined)
    }
    const endMs = Math.max(last?.endMs ?? Infinity, this.#stunEndsMs)
    const beyond = this.#moments.findIndex(({ timeMs }) => timeMs > endMs + LEAD_MS)
    if (beyond >= 0) this.#moments.length = beyond
  }

  #mayLeave({ isAttack, landed, swingMs, endMs }: Attempt): boolean {
    const isSwingOver = swingMs !== undefined && !this.sparring.graph.animator.boxes.some(isHitBox)
    return !isAttack || landed !== undefined || isSwingOver || endMs !== undefined
  }

  /** Until either enters a frame, or hit-stop or stun runs out. */
  #untilNextMs(): number {
    const { arena, opponent } = this.sparring
    const pieceMs = Math.min(arena.untilNextMs, opponent.stopMs + opponent.stunMs || Infinity)
    return pieceMs === Infinity ? Infinity : Math.min(pieceMs, LONGEST_PIECE_MS)
  }

  #transitionsTo({ name }: AnimationData): TransitionData[] {
    return this.sparring.graph.animator.sprite.graph?.transitions.filter(({ to }) => to === name) ?? []
  }

  #whyUnplayed(before: AnimationData, move: AnimationData): ComboOutcome {
    const ways = this.#transitionsTo(move).filter((way) => leaves(way, before.name))
    if (ways.length === 0) return { kind: 'unreachable' }
    return { kind: ways.every(({ during }) => during !== undefined) ? 'rangeOver' : 'notTaken' }
  }

  /** Gives the transition's input just before `pieceMs` is over. Rolls the arena back unless that starts the move. */
  #tryTransition({ to, trigger, when }: TransitionData, pieceMs: number): boolean {
    const { arena, graph } = this.sparring
    const before = arena.save()
    const leadMs = Math.min(LEAD_MS, pieceMs)
    if (pieceMs > leadMs) arena.update(pieceMs - leadMs)
    this.#satisfy(when)
    if (trigger !== undefined) graph.trigger(trigger)
    this.#update(leadMs)
    if (this.#events.some((event) => event.kind === 'entered' && event.name === to)) return true
    arena.restore(before)
    this.#followCues()
    return false
  }

  /** Subscribes again after a restore, which would otherwise look like the start of an animation. */
  #followCues(): void {
    for (const unsubscribe of this.#unsubscribes) unsubscribe()
    this.#cues = []
    this.#unsubscribes = SIDES.map((side) => {
      const { animator } = this.sparring[side]
      return followAnimator(animator, {
        enterFrame: (isStart) => this.#cues.push({ ...namedFrameOf(animator), side, isStart }),
        fire: (notify) => this.#cues.push({ ...namedFrameOf(animator), side, notify }),
      })
    })
  }

  #satisfy(conditions: ConditionData[] = []): void {
    const { graph } = this.sparring
    for (const { parameter } of conditions) {
      const own = conditions.filter((condition) => condition.parameter === parameter)
      const value = valueMeeting(own, graph.get(parameter))
      if (value !== undefined) graph.set(parameter, value)
    }
  }

  #update(deltaMs: number): void {
    this.#events.length = 0
    this.sparring.arena.update(deltaMs)
  }

  #begin(animation: AnimationData): void {
    const isAttack = attackOf(animation) !== undefined
    this.#attempts.push({ animation, startMs: this.#nowMs, isAttack, gapPx: Infinity })
  }

  /** Takes in the last update, all of whose events were at its end. */
  #record(pieceMs: number, next: AnimationData | undefined): void {
    this.#nowMs += pieceMs
    const before = this.#attempts.at(-1)
    for (const event of this.#events) {
      const attempt = this.#attempts.at(-1)
      if (!attempt) continue
      if (event.kind === 'hit') this.#land(event.hit)
      else attempt.endMs ??= this.#nowMs
      if (event.kind === 'entered' && attempt === before && event.name === next?.name) this.#begin(next)
    }
    const [attacker, opponent] = [stanceOf(this.sparring.attacker), stanceOf(this.sparring.opponent)]
    this.#moments.push({ timeMs: this.#nowMs, attacker, opponent, cues: this.#cues.splice(0) })

    const attempt = this.#attempts.at(-1)
    if (!attempt || attempt.endMs !== undefined) return
    for (const box of placedBoxes(attacker, 'hit')) {
      attempt.swingMs ??= this.#nowMs
      for (const hurt of placedBoxes(opponent, 'hurt')) attempt.gapPx = Math.min(attempt.gapPx, gapBetween(box, hurt))
    }
  }

  #land({ attacker, target, box, hurtBox, damage, hitStopMs, stunMs, isCombo }: Hit): void {
    const timeMs = this.#nowMs
    const outcome: ComboOutcome = isCombo
      ? { kind: 'combos', stunLeftMs: this.#stunEndsMs - Math.max(timeMs, this.#stopEndsMs) }
      : this.#hits.length > 0
        ? { kind: 'drops', freeMs: Math.max(timeMs - this.#stunEndsMs, 0) }
        : { kind: 'hits' }
    // Boxes that land together are one blow, and a move that is left at the instant of its hit has still hit.
    const attempt = this.#attempts.findLast(({ animation }) => owns(animation, box))
    const isSameBlow = attempt?.landed && this.#hits.at(-1)?.timeMs === timeMs
    if (attempt && !isSameBlow) attempt.landed = tighter(attempt.landed, outcome)
    this.#stopEndsMs = timeMs + target.stopMs
    this.#stunEndsMs = this.#stopEndsMs + target.stunMs
    const boxes: LandedHit['boxes'] = [placedBox(box, attacker.place), placedBox(hurtBox, target.place)]
    this.#hits.push({
      timeMs,
      move: attempt?.animation.name,
      boxName: box.name,
      damage,
      hitStopMs,
      stunMs,
      isCombo,
      boxes,
    })
  }
}

function outcomeOf({ isAttack, landed, swingMs, gapPx }: Attempt): ComboOutcome {
  if (landed) return landed
  if (!isAttack) return { kind: 'plays' }
  if (swingMs === undefined) return { kind: 'cutShort' }
  return gapPx === Infinity ? { kind: 'noHurtBox' } : { kind: 'misses', gapPx }
}

/** Of two swings of one move, the one that drops, or else comes nearest to it. */
function tighter(one: ComboOutcome | undefined, other: ComboOutcome): ComboOutcome {
  const marginOf = (each: ComboOutcome): number =>
    each.kind === 'drops' ? -each.freeMs : each.kind === 'combos' ? each.stunLeftMs : Infinity
  return one && marginOf(one) <= marginOf(other) ? one : other
}

/** The nearest value to the present one that meets all of a parameter's conditions. */
function valueMeeting(conditions: ConditionData[], present: ParameterValue): ParameterValue | undefined {
  const meeting = valuesMeeting(conditions, present, [{ value: present }])
  return minBy(meeting, (value) => Math.abs(Number(value) - Number(present)))
}

function owns({ directions }: AnimationData, box: BoxData): boolean {
  return directions.some(({ frames }) => frames.some(({ boxes }) => boxes?.includes(box)))
}

function stanceOf({ animator, place: { x, y }, stopMs, stunMs }: Fighter): Stance {
  const { pose, flipX, boxes } = animator
  return { ...namedFrameOf(animator), pose, flipX, boxes, x, y, stopMs, stunMs }
}

function namedFrameOf({ animation, direction, frame }: Shown): NamedFrame {
  return { animation: animation.name, direction: direction.name, frame }
}
