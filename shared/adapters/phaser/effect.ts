import * as Phaser from 'phaser'
import { PlayingEffect } from '../PlayingEffect.js'
import type { RigHost, Spawn } from '../Rig.js'
import { linkedArt, playSound, type PhaserArt } from './art.js'
import { drawWith } from './layers.js'

/** For the rig of `holder`, which must be in a scene. */
export function hostFor(holder: Phaser.GameObjects.Image): RigHost<PhaserArt> {
  const { scene } = holder
  return {
    find: (art, name) => linkedArt(scene, art, name),
    playSound: (art, name, lateMs) => playSound(scene, art, name, lateMs),
    spawn: (spawn) => holder.scene && new EffectImage(holder, spawn).start(spawn.lateMs),
  }
}

/** It stands beside its holder, which it may outlive, and destroys itself. */
class EffectImage extends Phaser.GameObjects.Image {
  readonly #effect: PlayingEffect<PhaserArt>

  constructor(holder: Phaser.GameObjects.Image, spawn: Spawn<PhaserArt>) {
    super(holder.scene, 0, 0, '__DEFAULT')
    this.#effect = new PlayingEffect(spawn, hostFor(this))
    this.cameraFilter = holder.cameraFilter
    this.setName(spawn.art.data.name).setDepth(holder.depth).setScrollFactor(holder.scrollFactorX, holder.scrollFactorY)
    const siblings = holder.parentContainer ?? holder.displayList ?? holder.scene.children
    siblings.add(this)
    if (spawn.isBehind && siblings.exists(holder)) siblings.moveBelow(this, holder)
    this.addToUpdateList()
  }

  start(lateMs: number): void {
    this.preUpdate(0, lateMs)
  }

  preUpdate(_timeMs: number, deltaMs: number): void {
    this.#effect.update(deltaMs)
    if (this.#effect.isOver) this.destroy()
  }

  override removedFromScene(): void {
    this.removeFromUpdateList()
  }

  static {
    drawWith(this.prototype, (image, drawing) => drawing.drawLayers(image.#effect.layers()))
  }
}
