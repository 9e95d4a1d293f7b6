import { isEqual } from 'es-toolkit'
import { reloadAnimator, reloadGraph } from '../../adapters/reloading'
import { BodyFollower, FACING_RIGHT, GroundGraph, steered, turn, type BodyMotion } from '../../adapters/steering'
import { findName, findNamed } from '../../base/names'
import type { Animator, BoxData, MapGrid, PoseData } from '../../runtime/index'
import type { AnimationData } from '../../runtime/spriteData'
import { animatorOf } from '../../sprite/compile'
import { isThenPlay, leaves } from '../../sprite/graph'
import type { RootMotion } from '../rootMotion'
import type { CharacterSetup } from './characterSetup'
import { RELEASED, type Controls } from './controls'

/** What to draw, with the pivot at the feet. */
export interface CharacterPose {
  animation: string
  direction: string
  pose: PoseData
  /** Mirrors the pose. The boxes are mirrored already. */
  flipX: boolean
  /** Only those of an animation that a key has started. */
  boxes: readonly BoxData[]
}

/** What a game's code does for its player's graph: it passes on the keys, and says what the body is doing. */
export class Character {
  /** The body updates it. */
  readonly graph: GroundGraph

  readonly #animator: Animator
  readonly #follower = new BodyFollower()
  #setup: CharacterSetup
  #facing = FACING_RIGHT
  /** How a key has started the animation that shows, if one has. */
  #startedBy: 'name' | 'trigger' | undefined
  #held = RELEASED

  /** It keeps the facing and the keys of the character that it `replaces`. */
  constructor(setup: CharacterSetup, onNotify: (name: string) => void, replaces?: Character) {
    this.#setup = setup
    this.#animator = animatorOf(setup.animations, setup.graph)
    this.graph = new GroundGraph(this.#animator)
    if (replaces) [this.#facing, this.#held] = [replaces.#facing, replaces.#held]
    for (const type of ['notify', 'rangeStart'] as const) {
      this.#animator.on(type, ({ name }) => this.#setup.notifies.has(name) && onNotify(name))
    }
    this.#animator.on('end', (animation) => this.#startedBy === 'name' && this.#endAction(animation))
    this.graph.on('transition', () => {
      this.#startedBy = this.graph.transition?.trigger === undefined ? undefined : 'trigger'
      this.#animator.paused = false
      this.#turn()
    })
    this.#turn()
  }

  get shown(): CharacterPose {
    const { animation, direction, pose, flipX, boxes } = this.#animator
    return { animation: animation.name, direction: direction.name, pose, flipX, boxes: this.#startedBy ? boxes : [] }
  }

  get rootMotion(): RootMotion | undefined {
    return this.#setup.rootMotions.find(({ name }) => name === this.#animator.animation.name)
  }

  /** In another graph, the animation that it is in may lead nowhere. */
  canReload({ graph }: CharacterSetup): boolean {
    return isEqual(graph, this.#setup.graph)
  }

  /** It goes on with what it is doing, as under live reload, so that a sprite which is read again swallows no key. */
  reload(setup: CharacterSetup): void {
    const { sprite: before, animation } = this.#animator
    this.#setup = setup
    reloadAnimator(this.#animator, animatorOf(setup.animations, setup.graph).sprite)
    reloadGraph(this.graph, before)
    if (this.#animator.animation.name !== animation.name) this.#startedBy = undefined
    this.#turn()
  }

  /** Before a tick. */
  control(controls: Controls, topDown: boolean, grid?: MapGrid): void {
    this.graph.grid = grid
    const pressed = (kind: 'animations' | 'triggers'): string[] =>
      controls[kind].filter((name) => !this.#held[kind].includes(name))
    const { animations, graph } = this.#setup
    for (const name of pressed('triggers'))
      if (findName(Object.keys(graph.triggers ?? {}), name)) this.graph.trigger(name)
    const [action] = pressed('animations').flatMap((name) => findNamed(animations, name) ?? [])
    if (action) {
      this.#animator.play(action.name)
      this.#animator.paused = false
      this.#startedBy = 'name'
    }
    this.#held = controls

    if (this.#follower.isDashing) return
    this.#facing = steered(this.#facing, controls, topDown)
    this.#turn()
  }

  /** In the body's `tick` event. */
  follow(body: BodyMotion, topDown: boolean): void {
    this.#follower.follow(this.graph, this.#setup, body, topDown, this.#startedBy !== undefined)
    this.#turn()
  }

  /** One that a key plays by name loops while that is held. Then it goes on as the graph says, or else to its start. */
  #endAction({ name, mode }: AnimationData): void {
    if (mode !== 'once' && findName(this.#held.animations, name) !== undefined) return this.#animator.play(name)
    const { start, transitions } = this.#setup.graph
    if (transitions.some((each) => isThenPlay(each) && leaves(each, name))) return
    this.#startedBy = undefined
    this.#animator.play(start)
    this.#turn()
  }

  #turn(): void {
    turn(this.#animator, this.#facing, this.#setup.facesLeft)
  }
}
