import type { Point } from '../../base/geometry'
import { findNamed } from '../../base/names'
import {
  AnimationGraph,
  type Animator,
  type Body,
  type BoxData,
  type MapGrid,
  type PoseData,
  unproject,
} from '../../runtime/index'
import type { AnimationData } from '../../runtime/spriteData'
import { animatorOf } from '../../sprite/compile'
import type { BODY_PARAMETERS } from '../../sprite/edits/usualGraph'
import { isThenPlay, leaves } from '../../sprite/graph'
import { findName, type CharacterSetup } from './characterSetup'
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

type BodyMotion = Pick<Body, 'vx' | 'vy' | 'grounded' | 'climbing' | 'dashing' | 'wallSliding'>

/** Root motion is drawn as it is seen, and moves a body on the ground. */
class GroundGraph extends AnimationGraph {
  grid: MapGrid | undefined

  override get motionX(): number {
    return this.#onGround().x
  }

  override get motionY(): number {
    return this.#onGround().y
  }

  #onGround(): Point {
    const seen = { x: this.animator.motionX, y: this.animator.motionY }
    return this.grid ? unproject(this.grid, seen) : seen
  }
}

/** What a game's code does for its player's graph: it passes on the keys, and says what the body is doing. */
export class Character {
  /** The body updates it. */
  readonly graph: GroundGraph

  readonly #setup: CharacterSetup
  readonly #animator: Animator
  readonly #artAngle: number
  #facing: Point = { x: 1, y: 0 }
  /** Left or right, which is remembered while it walks straight up or down. */
  #side = 1
  /** How a key has started the animation that shows, if one has. */
  #startedBy: 'name' | 'trigger' | undefined
  #held = RELEASED
  #isInAir = false
  #isDashing = false

  /** It keeps the facing and the keys of the character that it `replaces`. */
  constructor(setup: CharacterSetup, onNotify: (name: string) => void, replaces?: Character) {
    this.#setup = setup
    this.#animator = animatorOf(setup.animations, setup.graph)
    this.graph = new GroundGraph(this.#animator)
    this.#artAngle = setup.facesLeft ? 180 : 0
    if (replaces) [this.#facing, this.#side, this.#held] = [replaces.#facing, replaces.#side, replaces.#held]
    for (const type of ['notify', 'rangeStart'] as const) {
      this.#animator.on(type, ({ name }) => setup.notifies.has(name) && onNotify(name))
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

    if (this.#isDashing) return
    if (controls.x !== 0) this.#side = controls.x
    if (!topDown) this.#facing = { x: this.#side, y: 0 }
    else if (controls.x !== 0 || controls.y !== 0) this.#facing = { x: controls.x, y: controls.y }
    this.#turn()
  }

  /** In the body's `tick` event. A parameter is set if the graph has one of that name and type. */
  follow({ vx, vy, grounded, climbing, dashing, wallSliding }: BodyMotion, topDown: boolean): void {
    const values: typeof BODY_PARAMETERS = {
      speed: topDown ? Math.hypot(vx, vy) : Math.abs(vx),
      vy,
      grounded: grounded || climbing || topDown,
      climbing,
      dashing,
      wallSliding,
    }
    for (const [name, initial] of Object.entries(this.#setup.graph.parameters ?? {})) {
      const [, value] = Object.entries(values).find(([known]) => findName([name], known)) ?? []
      if (value !== undefined && typeof value === typeof initial) this.graph.set(name, value)
    }
    const { land, dashTrigger } = this.#setup
    if (dashTrigger !== undefined && dashing && !this.#isDashing) this.graph.trigger(dashTrigger)
    this.#isDashing = dashing
    if (land !== undefined && this.#isInAir && grounded && vx === 0 && !this.#startedBy) {
      this.#animator.play(land)
      this.#turn()
    }
    this.#isInAir = !values.grounded
    const isClimbing = climbing && !this.#startedBy && this.#animator.animation.name === this.#setup.climb
    this.#animator.paused = isClimbing && vx === 0 && vy === 0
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

  /** Takes the nearest direction, or the mirror image of one where that is nearer. */
  #turn(): void {
    const { x, y } = this.#facing
    const mirrored = this.#aim(-x, y, -this.#side)
    const plain = this.#aim(x, y, this.#side)
    this.#animator.flipX = mirrored > plain + 1e-9
    if (this.#animator.flipX) this.#animator.face(-x, y)
  }

  /** Faces that way, and returns how close the nearest direction is. Higher is closer. */
  #aim(x: number, y: number, side: number): number {
    this.#animator.face(x, y)
    const { angle } = this.#animator.direction
    const radians = ((angle ?? this.#artAngle) * Math.PI) / 180
    return angle === undefined ? side * Math.cos(radians) : x * Math.cos(radians) + y * Math.sin(radians)
  }
}
