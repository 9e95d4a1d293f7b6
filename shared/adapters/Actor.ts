import { checkDelta } from '../runtime/checks.js'
import { DISPATCHER } from '../runtime/events.js'
import { Animator, type BoxData, type ObjectData, type SocketData } from '../runtime/index.js'
import { type GuessedGraph, withGuessedGraph } from './guessedGraph.js'
import { placeBox, placeSocket } from './placeMarks.js'
import { reloadAnimator, reloadGraph } from './reloading.js'
import { latest, revisionCount } from './revisions.js'
import { followAnimator, Rig, type Art, type RigLayer, type RigHost } from './Rig.js'
import { GroundGraph } from './steering.js'
import { IDENTITY, mirroredIf, shifted, type Transform } from './transform.js'

/** The key of a sprite's actor, for an arena's use. */
export const ACTOR = Symbol('actor')

/** An engine's object, which stands at `x` and `y` in its parent. */
export interface Placed {
  x: number
  y: number
}

/** What an adapter's sprite does in any engine: it plays its graph and its rig, and is moved by its frames. */
export class Actor<Of extends Art> {
  readonly animator: Animator
  art: Of
  graph: GroundGraph | undefined
  /** Set while an arena or a playthrough keeps its time. */
  leaveArena: (() => void) | undefined
  isDestroyed = false

  #rig: Rig<Of>
  #revisionCount = revisionCount
  #guessed: GuessedGraph | undefined
  #isUpdating = false
  #staysInPlace = false
  /** The engine mirrors it, and the animator has been flipped to match, so one of the two must not count. */
  #isMirrorShared = false

  constructor(
    art: Of,
    private readonly host: RigHost<Of>,
    readonly placed: Placed,
    /** From the pivot to the parent, with the engine's own flips. */
    readonly toParent: () => Transform,
  ) {
    this.art = latest(art)
    this.animator = new Animator(this.art.data)
    this.#rig = this.#newRig()
    followAnimator(this.animator, {
      enterFrame: (isStart, lateMs) => this.#rig.enterFrame(isStart, lateMs),
      fire: (notify, lateMs) => this.#rig.fire(notify, lateMs),
    })
    this.graph = this.art.data.graph && new GroundGraph(this.animator)
  }

  /** Whether it is to be drawn mirrored, on top of what the engine does to it. */
  get flipX(): boolean {
    return this.animator.flipX !== this.#isMirrorShared
  }

  set flipX(flipX: boolean) {
    this.animator.flipX = flipX !== this.#isMirrorShared
  }

  /** As a map shows a sprite that is placed on it. Its root motion would only carry it off through the walls. */
  playInPlace({ animation = this.art.data.animations[0]?.name, flipX = false }: ObjectData): void {
    this.#staysInPlace = true
    this.flipX = flipX
    if (animation) this.animator.play(animation)
  }

  /** In place of its own graph, also after a live reload. */
  playBy(guessed: GuessedGraph | undefined): void {
    if (guessed === this.#guessed) return
    this.#guessed = guessed
    this.#takeData()
  }

  socket(name: string, transform: Transform): SocketData | undefined {
    const socket = this.animator.socket(name)
    return socket && placeSocket(socket, this.#fromAnimator(transform))
  }

  boxes(transform: Transform): BoxData[] {
    const fromAnimator = this.#fromAnimator(transform)
    return this.animator.boxes.map((box) => placeBox(box, fromAnimator))
  }

  /** Measured from the pivot. */
  attachedLayers(side: 'behind' | 'front'): RigLayer<Of>[] {
    return this.#rig.attachedLayers(side, mirroredIf(this.flipX, IDENTITY))
  }

  /** On the engine's clock. */
  update(deltaMs: number): void {
    if (this.#revisionCount !== revisionCount) this.#reload()
    if (this.leaveArena) return
    checkDelta(deltaMs)
    this.#isUpdating = true
    try {
      ;(this.graph ?? this.animator).update(deltaMs)
    } finally {
      this.#move()
      this.finishUpdate(deltaMs)
    }
  }

  /** An arena reads boxes and motion from the animator, which must therefore face the way that the sprite does. */
  startArenaUpdate(): void {
    const { flipX } = this
    this.#isMirrorShared = this.toParent().a < 0
    this.flipX = flipX
    this.#isUpdating = true
  }

  /** `runMs` is the time for which its animator ran. */
  finishUpdate(runMs: number): void {
    this.#isUpdating = false
    const { paused, speed } = this.animator
    if (!this.isDestroyed) this.#rig.update(paused ? 0 : runMs * speed)
  }

  /** Open ranges end first, while their listeners can still use the sprite. */
  destroy(): void {
    this.animator.paused = true
    this.animator.stop()
    this.isDestroyed = true
    this.leaveArena?.()
  }

  #newRig(): Rig<Of> {
    const { art, animator, host, toParent } = this
    return new Rig(art, animator, host, () => mirroredIf(animator.flipX, this.#fromAnimator(toParent())))
  }

  /** The rig is made again whatever has changed, which may be a sprite that it holds. */
  #reload(): void {
    const before = this.art.data
    this.#revisionCount = revisionCount
    this.art = latest(this.art)
    this.#rig = this.#newRig()
    if (this.art.data !== before) this.#takeData()
  }

  #takeData(): void {
    const before = this.animator.sprite
    const data = this.#guessed ? withGuessedGraph(this.art.data, this.#guessed) : this.art.data
    reloadAnimator(this.animator, data)
    if (!data.graph) this.graph = undefined
    else if (this.graph) reloadGraph(this.graph, before)
    else this.graph = new GroundGraph(this.animator)
  }

  #move(): void {
    const { motionX, motionY } = this.animator
    if (this.isDestroyed || this.#staysInPlace || (motionX === 0 && motionY === 0)) return
    const { a, b, c, d } = mirroredIf(this.#isMirrorShared, this.toParent())
    this.placed.x += a * motionX + c * motionY
    this.placed.y += b * motionX + d * motionY
  }

  /** In a listener, it has yet to be moved by the motion so far. */
  #fromAnimator(transform: Transform): Transform {
    const { animator } = this
    const facing = mirroredIf(this.#isMirrorShared, transform)
    const isMoving = this.#isUpdating && !this.#staysInPlace && animator[DISPATCHER].insideListener
    return isMoving ? shifted(facing, animator.motionX, animator.motionY) : facing
  }
}
