import { Container, type DestroyOptions, type Matrix, Sprite, Ticker } from 'pixi.js'
import type { AnimationGraph, Animator, BoxData, SocketData } from '../../runtime/index.js'
import { Actor, ACTOR } from '../Actor.js'
import { textureOf, type PixiArt } from './art.js'
import { hostFor } from './effect.js'
import { Layers } from './layers.js'
import { tickWhileAlive } from './tickWhileAlive.js'

/** A container that shows what its animator plays, with the pivot at `x` and `y`. */
export class FramefallSprite extends Container {
  /** Runs on the ticker's time. */
  readonly animator: Animator
  /** If the sprite has transitions. It has played its start. */
  readonly graph: AnimationGraph | undefined
  readonly [ACTOR]: Actor<PixiArt>
  readonly #art: PixiArt
  readonly #picture = new Sprite()
  /** The children that are not the game's. */
  readonly #parts: Container[]

  constructor(art: PixiArt, ticker: Ticker = Ticker.shared) {
    super()
    const actor = (this[ACTOR] = new Actor(art, hostFor(this, ticker), this, () => this.#transformTo(this.parent)))
    this.animator = actor.animator
    this.graph = actor.graph
    this.#art = art
    this.#showPose()
    const attached = (side: 'behind' | 'front'): Layers[] =>
      art.data.attachments ? [new Layers(() => actor.attachedLayers(side))] : []
    this.#parts = [...attached('behind'), this.#picture, ...attached('front')]
    this.addChild(...this.#parts)
    // The game may turn the animator between the tick and the drawing.
    this.#picture.onRender = () => this.#showPose()
    tickWhileAlive(this, ticker, (deltaMs) => {
      actor.update(deltaMs)
      this.#showPose()
    })
  }

  /** Mirrors the picture, the boxes and the sockets about the pivot. */
  get flipX(): boolean {
    return this[ACTOR].flipX
  }

  set flipX(flipX: boolean) {
    this[ACTOR].flipX = flipX
  }

  play(name: string, options?: { restart?: boolean }): this {
    this.animator.play(name, options)
    this.#showPose()
    return this
  }

  /** In the coordinates of `space`, if the pose has it. Inside a listener, the pose is the event's own. */
  socket(name: string, space = this.parent): SocketData | undefined {
    return this[ACTOR].socket(name, this.#transformTo(space))
  }

  /** The pose's boxes, in the coordinates of `space`. */
  boxes(space = this.parent): BoxData[] {
    return this[ACTOR].boxes(this.#transformTo(space))
  }

  /** Open ranges end first, while their listeners can still use the sprite. The pages stay loaded for other sprites. */
  override destroy(options?: DestroyOptions): void {
    this[ACTOR].destroy()
    for (const part of this.#parts) part.destroy({ children: true })
    super.destroy(options)
  }

  #showPose(): void {
    // A listener may have destroyed it.
    if (this.destroyed) return
    const { pose } = this.animator
    this.#picture.texture = textureOf(this.#art, pose)
    this.#picture.pivot.set(pose.pivot[0], pose.pivot[1])
    this.#picture.scale.x = this.flipX === (pose.flipX ?? false) ? 1 : -1
  }

  #transformTo(space: Container | null): Matrix {
    this.updateLocalTransform()
    if (space === this.parent) return this.localTransform
    return space ? space.getGlobalTransform().invert().append(this.getGlobalTransform()) : this.getGlobalTransform()
  }
}
