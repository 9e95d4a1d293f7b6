import { sumBy } from 'es-toolkit'
import type { RouteStep } from '../map/testModel'
import type { AnimationData, Animator, Playthrough, PoseData } from '../runtime/index'
import { animatorOf } from '../sprite/compile'
import { MIN_DURATION_MS } from '../sprite/model'

export type Keys = Required<Omit<RouteStep, 'ms' | 'motion'>>

export function isSameKeys(a: Keys, b: Keys): boolean {
  return a.move === b.move && a.moveY === b.moveY && a.jump === b.jump && a.drop === b.drop && a.dash === b.dash
}

/** As it is stored, without a `moveY` of zero or a `dash` that is not held. */
export function routeStep({ move, moveY, jump, drop, dash }: Keys, ms: number): RouteStep {
  return { ms, move, ...(moveY !== 0 && { moveY }), jump, drop, ...(dash && { dash }) }
}

export type Route = readonly RouteStep[]

export function routeDurationMs(route: Route): number {
  return sumBy(route, ({ ms }) => ms)
}

/**
 * Plays a route a frame at a time, from where the playthrough is: a new one is at the spawn of its start room. Each step
 * starts at its own moment, so the frames change nothing in the path.
 */
export class RoutePlayer {
  #index = 0
  #playedMs = 0
  #mover: Animator | undefined

  constructor(
    readonly play: Pick<Playthrough, 'update'>,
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
      this.#mover ??= moverOf(step)
      this.play.update(Math.min(restMs, leftMs), step, this.#mover)
      if (leftMs < restMs) {
        this.#playedMs += leftMs
        return
      }
      leftMs -= restMs
      this.#index++
      this.#mover = undefined
      this.#playedMs = 0
    }
  }
}

/** One frame that moves as the player's did, so that a run replays without its sprite. */
function moverOf({ ms, motion }: RouteStep): Animator | undefined {
  if (!motion) return undefined
  const frames: PoseData[] = [{ image: 0, pivot: [0, 0], motion: [motion.x, motion.y] }]
  const timing = {
    mode: 'once',
    reverse: false,
    speed: 1,
    durations: [Math.max(ms, MIN_DURATION_MS)],
  } satisfies Partial<AnimationData>
  const animator = animatorOf([{ name: 'step', ...timing, notifies: [], directions: [{ name: 'any', frames }] }])
  animator.play('step')
  return animator
}
