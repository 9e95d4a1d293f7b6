import type { Playthrough } from '../../runtime/index'
import { playthroughOf, type Playable } from '../playable'
import { RoutePlayer, type Route } from '../route'
import { PlayLog, type PlayFrame } from './PlayLog'

/** Plays a route from the spawn of the room where play begins, for someone to watch. */
export class RouteSession {
  readonly #play: Playthrough
  readonly #player: RoutePlayer
  readonly #log: PlayLog
  #timeMs = 0

  constructor(playable: Playable, route: Route) {
    this.#play = playthroughOf(playable)
    this.#player = new RoutePlayer(this.#play, route)
    this.#log = new PlayLog(playable, this.#play)
  }

  get hasEnded(): boolean {
    return this.#player.step === undefined
  }

  frameAfter(deltaMs: number): PlayFrame {
    this.#player.advance(deltaMs)
    this.#timeMs += deltaMs
    return this.#log.frame(this.#timeMs, this.hasEnded ? 1 : this.#play.body.tickShare)
  }
}
