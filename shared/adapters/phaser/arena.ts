import type * as Phaser from 'phaser'
import { SpriteArena } from '../SpriteArena.js'
import type { FramefallSprite } from './sprite.js'

/** An `Arena` of sprites that runs on the scene's time, until the scene shuts down. */
export class FramefallArena extends SpriteArena<FramefallSprite> {
  readonly #events: Phaser.Events.EventEmitter

  constructor({ events }: Phaser.Scene, sprites: FramefallSprite[] = []) {
    super()
    for (const sprite of sprites) this.join(sprite)
    this.#events = events.on('update', this.#tick).on('shutdown', this.#shutDown)
  }

  override destroy(): void {
    this.#events.off('update', this.#tick).off('shutdown', this.#shutDown)
    super.destroy()
  }

  readonly #tick = (_timeMs: number, deltaMs: number): void => this.update(deltaMs)
  readonly #shutDown = (): void => this.destroy()
}
