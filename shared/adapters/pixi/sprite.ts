import { Container, type DestroyOptions, Matrix, Sprite, Ticker } from 'pixi.js'
import type { AnimationGraph, Animator, BoxData, SocketData } from '../../runtime/index.js'
import { Actor, ACTOR } from '../Actor.js'
import { textureOf, type PixiArt } from './art.js'
import { hostFor } from './effect.js'
import { RigContainer } from './layers.js'
import { tickWhileAlive } from './tickWhileAlive.js'

/** A container that shows what its animator plays, with the pivot at `x` and `y`. */
export class FramefallSprite extends Container {
  /** Runs on the ticker's time. */
  readonly animator: Animator
  readonly [ACTOR]: Actor<PixiArt>
  readonly #picture = new Sprite()
  /** What it holds, behind it and in front. */
  #attached: RigContainer[] = []

  constructor(art: PixiArt, ticker: Ticker = Ticker.shared) {
    super()
    const actor = (this[ACTOR] = new Actor(art, hostFor(this, ticker), this, () => this.#transformTo(this.parent)))
    this.animator = actor.animator
    this.#showPose()
    this.addChild(this.#picture)
    this.#addAttached()
    // The game may turn the animator between the tick and the drawing.
    this.#picture.onRender = () => this.#showPose()
    tickWhileAlive(this, ticker, (deltaMs) => {
      actor.update(deltaMs)
      this.#addAttached()
      this.#showPose()
    })
  }

  /** If the sprite has transitions. It has played its start. */
  get graph(): AnimationGraph | undefined {
    return this[ACTOR].graph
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
    for (const part of [this.#picture, ...this.#attached]) part.destroy({ children: true })
    super.destroy(options)
  }

  /** Once it has attachments, which a live reload may give it. */
  #addAttached(): void {
    const actor = this[ACTOR]
    if (this.destroyed || this.#attached.length > 0 || !actor.art.data.attachments) return
    const at = this.getChildIndex(this.#picture)
    this.#attached = [
      this.addChildAt(new RigContainer(() => actor.attachedLayers('behind')), at),
      this.addChildAt(new RigContainer(() => actor.attachedLayers('front')), at + 2),
    ]
  }

  #showPose(): void {
    // A listener may have destroyed it.
    if (this.destroyed) return
    const { pose } = this.animator
    this.#picture.texture = textureOf(this[ACTOR].art, pose)
    this.#picture.pivot.set(pose.pivot[0], pose.pivot[1])
    this.#picture.scale.x = this.flipX === (pose.flipX ?? false) ? 1 : -1
  }

  #transformTo(space: Container | null): Matrix {
    this.updateLocalTransform()
    if (space === this.parent) return this.localTransform
    return toRoot(space).invert().append(toRoot(this))
  }
}

/** PixiJS has `getGlobalTransform` only since 8.6. */
function toRoot(container: Container | null): Matrix {
  container?.updateLocalTransform()
  return container ? toRoot(container.parent).append(container.localTransform) : new Matrix()
}
