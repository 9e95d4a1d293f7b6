import { sumBy } from 'es-toolkit'
import type { RouteStep } from '../map/model'
import type { Body } from '../runtime/index'

export type Keys = Required<Omit<RouteStep, 'ms'>>

export function isSameKeys(a: Keys, b: Keys): boolean {
  return a.move === b.move && a.moveY === b.moveY && a.jump === b.jump && a.drop === b.drop
}

/** As it is stored, without a `moveY` of zero. */
export function routeStep({ move, moveY, jump, drop }: Keys, ms: number): RouteStep {
  return { ms, move, ...(moveY !== 0 && { moveY }), jump, drop }
}

export type Route = readonly RouteStep[]

export function routeDurationMs(route: Route): number {
  return sumBy(route, ({ ms }) => ms)
}

/** Plays a route a frame at a time. Each step starts at its own moment, so the frames change nothing in the path. */
export class RoutePlayer {
  #index = 0
  #playedMs = 0

  constructor(
    readonly body: Body,
    readonly route: Route,
  ) {}

  /** Undefined once the route has ended. */
  get step(): RouteStep | undefined {
    return this.route[this.#index]
  }

  advance(deltaMs: number): void {
    let leftMs = deltaMs
    for (let step = this.step; step; step = this.step) {
      const restMs = step.ms - this.#playedMs
      this.body.update(Math.min(restMs, leftMs), step)
      if (leftMs < restMs) {
        this.#playedMs += leftMs
        return
      }
      leftMs -= restMs
      this.#index++
      this.#playedMs = 0
    }
  }
}
