import { Ticker } from 'pixi.js'
import { SpriteArena } from '../SpriteArena.js'
import type { FramefallSprite } from './sprite.js'
import { tickWhileAlive } from './tickWhileAlive.js'

/** An `Arena` of sprites that runs on the ticker's time, until it is destroyed. */
export class FramefallArena extends SpriteArena<FramefallSprite> {
  destroyed = false

  constructor(ticker: Ticker = Ticker.shared, sprites: FramefallSprite[] = []) {
    super()
    for (const sprite of sprites) this.join(sprite)
    tickWhileAlive(this, ticker, (deltaMs) => this.update(deltaMs))
  }

  override destroy(): void {
    this.destroyed = true
    super.destroy()
  }
}
