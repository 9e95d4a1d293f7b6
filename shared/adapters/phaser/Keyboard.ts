import * as Phaser from 'phaser'
import { KEYS } from '../controls.js'

const STEERING_KEYS = Object.values(KEYS).flat()
const { BLUR } = Phaser.Core.Events
const { PAUSE, SLEEP } = Phaser.Scenes.Events

/** The keys that are down, by their places. Phaser's own go by the letter, and miss a tap between two frames. */
export class Keyboard {
  readonly #down = new Set<string>()
  readonly #pressed = new Set<string>()

  constructor(private readonly scene: Phaser.Scene) {
    this.#listen('on')
  }

  /** Once a frame. A key counts if it has been down since the last. */
  take(): (code: string) => boolean {
    const codes = new Set([...this.#down, ...this.#pressed])
    this.#pressed.clear()
    return (code) => codes.has(code)
  }

  destroy(): void {
    this.#listen('off')
  }

  #listen(way: 'on' | 'off'): void {
    const { input, events, game } = this.scene
    input.keyboard?.[way]('keydown', this.#press)[way]('keyup', this.#release)
    // After these, the scene does not hear a key being let go.
    game.events[way](BLUR, this.#releaseAll)
    events[way](PAUSE, this.#releaseAll)[way](SLEEP, this.#releaseAll)
  }

  readonly #press = (event: KeyboardEvent): void => {
    if (!STEERING_KEYS.includes(event.code)) return
    // They would scroll the page. Letters are left, for the browser's shortcuts and the game's text fields.
    if (/^(Arrow|Space)/.test(event.code) && event.target === document.body) event.preventDefault()
    this.#down.add(event.code)
    this.#pressed.add(event.code)
  }

  readonly #release = ({ code }: KeyboardEvent): boolean => this.#down.delete(code)
  readonly #releaseAll = (): void => this.#down.clear()
}
