import { checkDelta } from './checks.js'
import { type Channels, Dispatcher, type Listener, subscribe } from './events.js'
import { Fighter, type FighterOptions, type FighterSnapshot, overlaps } from './fighter.js'
import type { Player } from './graph.js'
import { ON_ENTER } from './playhead.js'
import type { BoxData } from './spriteData.js'

export interface Hit {
  attacker: Fighter
  target: Fighter
  box: BoxData
  hurtBox: BoxData
  /** These three are from the hit box's payload, or zero. */
  damage: number
  hitStopMs: number
  stunMs: number
  /** The target was still stunned. */
  isCombo: boolean
}

export interface ArenaEvents {
  hit: Hit
}

export interface ArenaSnapshot {
  fighters: FighterSnapshot[]
}

const MAX_ROUNDS_AT_ONE_INSTANT = 1000

/**
 * Keeps time for several players, and tests their hit boxes against each other's hurt boxes whenever either enters a
 * frame. It stops them all at each such moment, so the hits are the same however time is cut, and in whatever order
 * they were added.
 */
export class Arena {
  private readonly _dispatcher = new Dispatcher()
  private readonly _channels: Channels<ArenaEvents> = { hit: undefined }
  /** Replaced, never changed, so that fighters may come and go during an update. */
  private _fighters: readonly Fighter[] = []
  /** Those of this instant, and how many of them have landed. */
  private readonly _hits: Hit[] = []
  private _landed = 0

  get fighters(): readonly Fighter[] {
    return this._fighters
  }

  /** How long until any of them enters a frame, ticks its body or leaves hit-stop. Infinity if none ever will. */
  get untilNextMs(): number {
    // Not its own, whose piece is in use while a listener asks.
    const piece = new Dispatcher()
    piece.pieceMs = Infinity
    for (const fighter of this._fighters) fighter.shortenPiece(piece)
    return piece.pieceMs
  }

  /** From now on, update the arena in place of that player. */
  add(player: Player, options: FighterOptions = {}): Fighter {
    const fighter = new Fighter(player, options)
    if (fighter.animator[ON_ENTER]) throw new Error(`That "${fighter.animator.sprite.name}" is in an arena already.`)
    fighter.animator[ON_ENTER] = fighter.noteFrame
    this._fighters = [...this._fighters, fighter]
    return fighter
  }

  remove(fighter: Fighter): void {
    const index = this._fighters.indexOf(fighter)
    if (index < 0) return
    fighter.animator[ON_ENTER] = undefined
    this._fighters = this._fighters.filter((other) => other !== fighter)
    for (const other of this._fighters) other.forgetFighter(index)
  }

  /** Returns the function that removes the listener. */
  on<Type extends keyof ArenaEvents>(type: Type, listener: Listener<ArenaEvents[Type]>): () => void {
    return subscribe(this._channels, this._dispatcher, type, listener)
  }

  update(deltaMs: number): void {
    const dispatcher = this._dispatcher
    dispatcher.refuseInListener('update')
    checkDelta(deltaMs)
    dispatcher.lateMs = deltaMs
    this._forgetHits()
    for (let rounds = 0; rounds < MAX_ROUNDS_AT_ONE_INSTANT; rounds++) {
      const fighters = this._fighters
      dispatcher.pieceMs = Infinity
      for (let at = 0; at < fighters.length; at++) fighters[at]?.shortenPiece(dispatcher)
      if (dispatcher.lateMs === 0 && dispatcher.pieceMs > 0) return dispatcher.rethrow()
      dispatcher.pieceMs = Math.min(dispatcher.pieceMs, dispatcher.lateMs)
      if (dispatcher.pieceMs > 0) {
        rounds = 0
        this._forgetHits()
      }
      dispatcher.lateMs -= dispatcher.pieceMs
      for (let at = 0; at < fighters.length; at++) fighters[at]?.advance(dispatcher)
      this._findHits()
      if (this._hits.length > this._landed) this._landHits()
    }
    throw new Error(`Listeners kept fighters busy ${MAX_ROUNDS_AT_ONE_INSTANT} times with no time passing.`)
  }

  /** A plain JSON value, with every fighter's player and body in it. */
  save(): ArenaSnapshot {
    this._dispatcher.refuseInListener('save')
    return { fighters: this._fighters.map((fighter) => fighter.save()) }
  }

  /** Into an arena that has such fighters, in the same order. */
  restore({ fighters }: ArenaSnapshot): void {
    this._dispatcher.refuseInListener('restore')
    if (fighters.length !== this._fighters.length) {
      throw new RangeError(`The state has ${fighters.length} fighters, and this arena has ${this._fighters.length}.`)
    }
    fighters.forEach((snapshot, at) => this._fighters[at]?.restore(snapshot))
  }

  private _findHits(): void {
    const fighters = this._fighters
    let entries = 0
    for (let at = 0; at < fighters.length; at++) entries += fighters[at]?.enteredCount ?? 0
    if (entries === 0) return
    for (let at = 0; at < fighters.length; at++) {
      const attacker = fighters[at]
      if (!attacker) continue
      for (let entry = 0; entry < attacker.enteredCount; entry++) this._swing(attacker, attacker.enter(entry))
      if (attacker.enteredCount === 0) this._swing(attacker, attacker.animator.boxes)
    }
    for (let at = 0; at < fighters.length; at++) fighters[at]?.forgetEntries()
  }

  private _swing(attacker: Fighter, boxes: readonly BoxData[]): void {
    for (let boxAt = 0; boxAt < boxes.length; boxAt++) {
      const box = boxes[boxAt]
      for (let at = 0; box?.role === 'hit' && at < this._fighters.length; at++) {
        const target = this._fighters[at]
        if (!target || target === attacker || attacker.enteredCount + target.enteredCount === 0) continue
        if (attacker.team !== undefined && attacker.team === target.team) continue
        const hurtBox = hurtBoxUnder(box, attacker, target)
        if (hurtBox && attacker.strike(box.name, at)) this._addHit(hitOf(attacker, target, box, hurtBox))
      }
    }
  }

  /** Once in an instant, or two whose answer to a hit begins with a hit box would trade blows for ever. */
  private _addHit(hit: Hit): void {
    const isSame = ({ attacker, target, box }: Hit): boolean =>
      attacker === hit.attacker && target === hit.target && box.name === hit.box.name
    if (!this._hits.some(isSame)) this._hits.push(hit)
  }

  private _forgetHits(): void {
    if (this._landed > 0) this._hits.length = this._landed = 0
  }

  /** All are found before any lands, so two that strike at once both hit. */
  private _landHits(): void {
    const hits = this._hits.slice(this._landed)
    this._landed = this._hits.length
    for (const { attacker, target, hitStopMs, stunMs } of hits) {
      attacker.stopMs = Math.max(attacker.stopMs, hitStopMs)
      target.stopMs = Math.max(target.stopMs, hitStopMs)
      target.stunMs = Math.max(target.stunMs, stunMs)
    }
    for (const hit of hits) this._channels.hit?.emit(hit)
  }
}

function hurtBoxUnder(box: BoxData, attacker: Fighter, target: Fighter): BoxData | undefined {
  const { boxes } = target.animator
  for (let at = 0; at < boxes.length; at++) {
    const other = boxes[at]
    if (other?.role === 'hurt' && overlaps(box, attacker.place, other, target.place)) return other
  }
  return undefined
}

function hitOf(attacker: Fighter, target: Fighter, box: BoxData, hurtBox: BoxData): Hit {
  function numberAt(key: string): number {
    const value = box.payload?.[key]
    return typeof value === 'number' ? value : 0
  }
  const data = { damage: numberAt('damage'), hitStopMs: numberAt('hitStopMs'), stunMs: numberAt('stunMs') }
  return { attacker, target, box, hurtBox, ...data, isCombo: target.stunMs > 0 }
}
