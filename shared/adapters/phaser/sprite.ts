import * as Phaser from 'phaser'
import type { AnimationGraph, Animator, BoxData, ImageData, SocketData } from '../../runtime/index.js'
import { Actor, ACTOR } from '../Actor.js'
import type { Transform } from '../transform.js'
import { frameOf, loadedArt, type PhaserArt } from './art.js'
import { hostFor } from './effect.js'
import { drawWith, showFrame, toParent } from './layers.js'

/** An image that shows what its animator plays, with the pivot at `x` and `y`. It adds itself to the scene. */
export class FramefallSprite extends Phaser.GameObjects.Image {
  /** Runs on the scene's time, while the sprite is active. */
  readonly animator: Animator
  readonly [ACTOR]: Actor<PhaserArt>
  #shown: ImageData | undefined

  constructor(scene: Phaser.Scene, x: number, y: number, key: string) {
    const art = loadedArt(scene, key)
    super(scene, x, y, '__DEFAULT')
    this[ACTOR] = new Actor(art, hostFor(this), this, () => toParent(this))
    this.animator = this[ACTOR].animator
    this.#showPose()
    scene.add.existing(this)
  }

  /** If the sprite has transitions. It has played its start. */
  get graph(): AnimationGraph | undefined {
    return this[ACTOR].graph
  }

  play(name: string, options?: { restart?: boolean }): this {
    this.animator.play(name, options)
    this.#showPose()
    return this
  }

  /** In the world, if the pose has it. Inside a listener, the pose is the event's own. */
  socket(name: string): SocketData | undefined {
    return this[ACTOR].socket(name, this.#toWorld())
  }

  /** The pose's boxes, in the world. */
  boxes(): BoxData[] {
    return this[ACTOR].boxes(this.#toWorld())
  }

  preUpdate(_timeMs: number, deltaMs: number): void {
    this[ACTOR].update(deltaMs)
    this.#showPose()
  }

  override addedToScene(): void {
    this.addToUpdateList()
  }

  override removedFromScene(): void {
    this.removeFromUpdateList()
  }

  /** Open ranges end first, while their listeners can still use the sprite. */
  override destroy(fromScene?: boolean): void {
    this[ACTOR].destroy()
    super.destroy(fromScene)
  }

  #showPose(): void {
    // A listener may have destroyed it.
    if (!this.scene) return
    const { pose, image } = this.animator
    if (image !== this.#shown) showFrame(this, frameOf(this.scene, this[ACTOR].art, pose))
    this.#shown = image
    this.setOrigin(pose.pivot[0] / image.sourceWidth, pose.pivot[1] / image.sourceHeight)
  }

  #toWorld(): Transform {
    return this.getWorldTransformMatrix().scale(this.flipX ? -1 : 1, this.flipY ? -1 : 1)
  }

  static {
    drawWith(this.prototype, (sprite, drawing) => {
      const { flipX, animator, [ACTOR]: actor } = sprite
      sprite.#showPose()
      drawing.drawLayers(actor.attachedLayers('behind'))
      // `flipX` belongs to the game, so a mirrored pose borrows it only while it is being drawn.
      if (actor.flipX !== (animator.pose.flipX ?? false)) sprite.flipX = !flipX
      drawing.drawItself()
      sprite.flipX = flipX
      drawing.drawLayers(actor.attachedLayers('front'))
    })
  }
}
