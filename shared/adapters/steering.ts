// How a player's sprite follows its body, in the editor's play mode and in a game alike.

import { AnimationGraph, type Animator, type Body, type MapGrid, type PlayerData, unproject } from '../runtime/index.js'
import type { Offset } from '../runtime/track.js'
import { findNamed } from '../runtime/nameTable.js'

export type BodyMotion = Pick<Body, 'vx' | 'vy' | 'grounded' | 'climbing' | 'dashing' | 'wallSliding'>

export interface Facing extends Offset {
  /** Left (-1) or right (1), which is remembered while it walks straight up or down. */
  side: number
}

export const FACING_RIGHT: Facing = { x: 1, y: 0, side: 1 }

/** Root motion is drawn as it is seen, and moves a body on the ground. */
export class GroundGraph extends AnimationGraph {
  grid: MapGrid | undefined

  override get motionX(): number {
    return this.grid ? this.#onGround(this.grid).x : this.animator.motionX
  }

  override get motionY(): number {
    return this.grid ? this.#onGround(this.grid).y : this.animator.motionY
  }

  #onGround(grid: MapGrid): Offset {
    return unproject(grid, { x: this.animator.motionX, y: this.animator.motionY })
  }
}

/** What is done for a player beside its graph, which cannot say it. */
export type Cues = Pick<PlayerData, 'climb' | 'land' | 'dashTrigger'>

/** Tells a player's graph what the body does, after each tick. */
export class BodyFollower {
  isDashing = false
  #isInAir = false
  #isHanging = false

  /** `isActing` while it plays what a key has started, which no landing cuts short. */
  follow(graph: AnimationGraph, cues: Cues, body: BodyMotion, topDown: boolean, isActing: boolean): void {
    const [{ animator }, { climb, land, dashTrigger }] = [graph, cues]
    const { vx, vy, grounded, climbing, dashing } = body
    tellGraph(graph, body, topDown)
    const hasDashed = dashing && !this.isDashing
    if (hasDashed && dashTrigger && animator.sprite.graph?.triggers?.[dashTrigger]) graph.trigger(dashTrigger)
    this.isDashing = dashing
    const hasLanded = this.#isInAir && grounded && vx === 0 && !isActing
    if (hasLanded && land && findNamed(animator.sprite.animations, land)) animator.play(land)
    this.#isInAir = !(grounded || climbing || topDown)
    const isHanging = climbing && vx === 0 && vy === 0 && !isActing && animator.animation.name === climb
    // Only as that changes, since a game may pause it too.
    if (isHanging !== this.#isHanging) animator.paused = this.#isHanging = isHanging
  }
}

/** Sets those of the graph's parameters that have the name and the type of something that a body does. */
function tellGraph(
  graph: AnimationGraph,
  { vx, vy, grounded, climbing, dashing, wallSliding }: BodyMotion,
  topDown: boolean,
): void {
  const speed = topDown ? Math.hypot(vx, vy) : Math.abs(vx)
  const values = { speed, vy, grounded: grounded || climbing || topDown, climbing, dashing, wallSliding }
  for (const [name, initial] of Object.entries(graph.animator.sprite.graph?.parameters ?? {})) {
    const [, value] = Object.entries(values).find(([known]) => known.toLowerCase() === name.toLowerCase()) ?? []
    if (value !== undefined && typeof value === typeof initial) graph.set(name, value)
  }
}

/** What `tellGraph` sets, here for a body at rest. */
export const BODY_PARAMETERS = { speed: 0, vy: 0, grounded: true, climbing: false, dashing: false, wallSliding: false }

/** Whether a graph with these parameters follows the body. */
export function hasBodyParameter(parameters: { name: string }[]): boolean {
  return Object.keys(BODY_PARAMETERS).some((name) => findNamed(parameters, name))
}

/** Takes the way that it is steered, in the picture. */
export function steered(facing: Facing, { x, y }: Offset, topDown: boolean): Facing {
  const side = Math.sign(x) || facing.side
  if (!topDown) return { x: side, y: 0, side }
  return x === 0 && y === 0 ? facing : { x, y, side }
}

/** Takes the nearest direction, or the mirror image of one where that is nearer. */
export function turn(animator: Animator, { x, y, side }: Facing, artFacesLeft: boolean): void {
  /** Faces that way, and returns how close the nearest direction is. Higher is closer. */
  function aim(mirror: number): number {
    animator.face(mirror * x, y)
    const { angle } = animator.direction
    if (angle === undefined) return mirror * side * (artFacesLeft ? -1 : 1)
    const radians = (angle * Math.PI) / 180
    return mirror * x * Math.cos(radians) + y * Math.sin(radians)
  }
  animator.flipX = aim(-1) > aim(1) + 1e-9
  if (animator.flipX) animator.face(-x, y)
}
