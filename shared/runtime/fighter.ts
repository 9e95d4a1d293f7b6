import { Animator, type AnimatorSnapshot } from './animator.js'
import { Body, type BodySnapshot } from './body.js'
import type { BodyInput } from './bodyState.js'
import { TOLERANCE_MS } from './clip.js'
import { DISPATCHER, type Dispatcher, SHORTEN_PIECE, SPEND, spendPiece } from './events.js'
import type { GraphSnapshot, Player } from './graph.js'
import { PLAYS } from './playhead.js'
import type { BoxData } from './spriteData.js'

interface Place {
  x: number
  y: number
}

export interface FighterOptions {
  /** Where its pivot is, which its frames' motion changes. A `Body` is updated too, and moved through the sweep. */
  place?: Place | Body
  /** Those of one team do not hit each other. */
  team?: string
}

export interface FighterSnapshot {
  player: AnimatorSnapshot | GraphSnapshot
  place: Place | BodySnapshot
  stopMs: number
  stunMs: number
  /** The name of each swing that is going on, with the index of a fighter that it has hit. */
  struck: [string, number][]
  isCutInto: boolean
}

/** Whether two boxes share any area, each measured from its own pivot. To touch is not enough. */
export function overlaps(one: BoxData, at: Place, other: BoxData, otherAt: Place): boolean {
  const dx = otherAt.x + other.x - (at.x + one.x)
  const dy = otherAt.y + other.y - (at.y + one.y)
  return (
    dx < one.width - TOUCH_PX &&
    -dx < other.width - TOUCH_PX &&
    dy < one.height - TOUCH_PX &&
    -dy < other.height - TOUCH_PX
  )
}

/** Sums of motion differ by less than this, however time is cut. */
const TOUCH_PX = 1e-6

/** One of an arena's players, with its place and what hits have done to it. */
export class Fighter {
  readonly animator: Animator
  readonly place: Place | Body
  readonly team: string | undefined
  /** For its body, if it has one. */
  input: BodyInput = {}
  /** How much hit-stop is left. Its animation and its body stand still meanwhile, but its triggers run out. */
  stopMs = 0
  /** How much stun is left. It runs out after the hit-stop. */
  stunMs = 0
  /** How much hit-stop it has stood through in all, for what keeps time beside it. */
  stoppedMs = 0

  /** The frames that it has entered since hits were last tested. The lists are reused, so as to allocate nothing. */
  private readonly _enteredBoxes: (readonly BoxData[])[] = []
  private readonly _enteredByPlay: boolean[] = []
  private _enteredCount = 0
  private _plays: number
  private readonly _struck: FighterSnapshot['struck'] = []

  constructor(
    readonly player: Player,
    { place = { x: 0, y: 0 }, team }: FighterOptions,
  ) {
    this.animator = player instanceof Animator ? player : player.animator
    this.place = place
    this.team = team
    this._plays = this.animator[PLAYS]
  }

  /** @internal */
  get enteredCount(): number {
    return this._enteredCount
  }

  /** @internal Ends the piece where anything about it changes but its place. */
  shortenPiece(outer: Dispatcher): void {
    const { player, place } = this
    const longestMs = outer.pieceMs
    player[SHORTEN_PIECE](outer)
    // In a hit-stop no frame ends, but an input is still taken at once.
    if (this.stopMs > 0 && outer.pieceMs > 0) outer.pieceMs = Math.min(longestMs, this.stopMs)
    else if (place instanceof Body) place[SHORTEN_PIECE](outer)
  }

  /** @internal */
  readonly noteFrame = (): void => {
    const { animator } = this
    this._enteredBoxes[this._enteredCount] = animator.boxes
    this._enteredByPlay[this._enteredCount++] = animator[PLAYS] !== this._plays
    this._plays = animator[PLAYS]
  }

  /** @internal */
  advance(outer: Dispatcher): void {
    const { player, animator, place } = this
    const { pieceMs } = outer
    if (this.stopMs > 0) {
      const { paused } = animator
      animator.paused = true
      spendPiece(player, outer)
      animator.paused = paused
      this.stoppedMs += pieceMs
      this.stopMs = this.stopMs - pieceMs < TOLERANCE_MS ? 0 : this.stopMs - pieceMs
      return
    }
    this.stunMs = this.stunMs - pieceMs < TOLERANCE_MS ? 0 : this.stunMs - pieceMs
    if (place instanceof Body) {
      place[DISPATCHER].beginPiece(outer)
      place[SPEND](this.input, player)
      place[DISPATCHER].endPiece(outer)
    } else {
      spendPiece(player, outer)
      place.x += animator.motionX
      place.y += animator.motionY
    }
  }

  /** @internal Ends the swings that one of the entered frames breaks, and gives that frame's boxes. */
  enter(entry: number): readonly BoxData[] {
    const boxes = this._enteredBoxes[entry] ?? this.animator.boxes
    for (let at = this._struck.length - 1; at >= 0; at--) {
      if (this._enteredByPlay[entry] || !hasHitBox(boxes, this._struck[at]?.[0])) this._struck.splice(at, 1)
    }
    return boxes
  }

  /** @internal */
  forgetEntries(): void {
    this._enteredCount = 0
  }

  /** @internal False if that swing has hit that fighter already. */
  strike(swing: string, target: number): boolean {
    for (let at = 0; at < this._struck.length; at++) {
      if (this._struck[at]?.[0] === swing && this._struck[at]?.[1] === target) return false
    }
    this._struck.push([swing, target])
    return true
  }

  /** @internal The fighters after that one have moved up. */
  forgetFighter(removed: number): void {
    const kept = this._struck.filter(([, target]) => target !== removed)
    this._struck.splice(
      0,
      Infinity,
      ...kept.map(([swing, target]): [string, number] => [swing, target > removed ? target - 1 : target]),
    )
  }

  /** @internal */
  save(): FighterSnapshot {
    const { player, place, stopMs, stunMs } = this
    return {
      player: player.save(),
      place: place instanceof Body ? place.save() : { x: place.x, y: place.y },
      stopMs,
      stunMs,
      struck: this._struck.map(([swing, target]) => [swing, target]),
      isCutInto: this._plays !== this.animator[PLAYS],
    }
  }

  /** @internal */
  restore({ player, place, stopMs, stunMs, struck, isCutInto }: FighterSnapshot): void {
    if (this.player instanceof Animator) this.player.restore('animator' in player ? player.animator : player)
    else if ('animator' in player) this.player.restore(player)
    else throw new TypeError('The state is of a fighter without a graph.')
    if (!(this.place instanceof Body)) Object.assign(this.place, place)
    else if ('state' in place) this.place.restore(place)
    else throw new TypeError('The state is of a fighter without a body.')
    this.stopMs = stopMs
    this.stunMs = stunMs
    this._struck.splice(0, Infinity, ...struck.map(([swing, target]): [string, number] => [swing, target]))
    this._plays = this.animator[PLAYS] - Number(isCutInto)
    this._enteredCount = 0
  }
}

function hasHitBox(boxes: readonly BoxData[], name: string | undefined): boolean {
  for (let at = 0; at < boxes.length; at++) if (boxes[at]?.role === 'hit' && boxes[at]?.name === name) return true
  return false
}
