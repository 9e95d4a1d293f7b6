import { namesOf } from '../../base/collections'
import type { Point } from '../../base/geometry'
import { foldName } from '../../base/names'
import { MOTIONS, type MapPlayer, type Motion } from '../../map/model'
import type { BodyState } from '../../runtime/bodyState'
import { Animator, type AnimationData, type BoxData, type PoseData } from '../../runtime/index'
import { animatorOf } from '../../sprite/compile'
import { guessAnimations, type MotionAnimations } from '../../sprite/motionNames'
import type { Controls } from './controls'

/** A sprite's compiled animations, and the map's choices among them. */
export interface CharacterSetup extends Omit<MapPlayer, 'sprite'> {
  clips: AnimationData[]
}

/** What to draw, with the pivot at the feet. */
export interface CharacterPose {
  animation: string
  direction: string
  pose: PoseData
  /** Mirrors the pose. The boxes are mirrored already. */
  flipX: boolean
  /** Only those of an animation that a key plays. */
  boxes: readonly BoxData[]
}

/** The fallback for a motion that has no animation of its own. */
const FALLBACKS: Partial<Record<Motion, Motion>> = { jump: 'fall', fall: 'jump' }
/** These repeat for as long as the body does them, even if the animation is set to "once". */
const REPEATING: Motion[] = ['idle', 'run', 'climb']

/** Picks and plays a sprite's animations from what its body does. */
export class CharacterAnimator {
  readonly #animator: Animator
  readonly #names: string[]
  readonly #animations: MotionAnimations
  readonly #artAngle: number
  #facing: Point = { x: 1, y: 0 }
  /** Left or right, which is remembered while it walks straight up or down. */
  #side = 1
  /** An animation that interrupts the motion, and plays to its end. */
  #override: 'action' | 'landing' | undefined
  #held: string[] = []

  /** `clips` must not be empty. It keeps the facing of the character that it `replaces`. */
  constructor(
    { clips, animations, facesLeft }: CharacterSetup,
    onNotify: (name: string) => void,
    replaces?: CharacterAnimator,
  ) {
    this.#animator = animatorOf(clips)
    this.#names = namesOf(clips)
    this.#animations = chooseAnimations(this.#names, animations)
    this.#artAngle = facesLeft ? 180 : 0
    if (replaces) [this.#facing, this.#side] = [replaces.#facing, replaces.#side]
    this.#animator.on('notify', ({ name }) => onNotify(name))
    this.#animator.on('rangeStart', ({ name }) => onNotify(name))
    this.#animator.on('end', ({ name, mode }) => {
      const isHeld = mode !== 'once' && findName(this.#held, name) !== undefined
      if (!this.#override || (this.#override === 'action' && isHeld)) return
      this.#override = undefined
      // Or a loop would enter its first frame again, and fire its notifies once too often.
      this.#animator.stop()
    })
    this.#show('idle')
    this.#turn()
  }

  get shown(): CharacterPose {
    const { animation, direction, pose, flipX, boxes } = this.#animator
    const shown = this.#override === 'action' ? boxes : []
    return { animation: animation.name, direction: direction.name, pose, flipX, boxes: shown }
  }

  /** Follows one tick of the body. */
  update(deltaMs: number, body: BodyState, controls: Controls, { landed = false, topDown = false }): void {
    const motion = motionOf(body, topDown)
    const pressed = controls.animations.find((name) => !this.#held.includes(name))
    this.#held = controls.animations
    if (this.#override === 'landing' && motion !== 'idle') this.#override = undefined
    if (pressed !== undefined) this.#interrupt('action', findName(this.#names, pressed))
    else if (landed && motion === 'idle' && !this.#override) this.#interrupt('landing', this.#animations.land)
    if (!this.#override) this.#show(motion)

    if (controls.x !== 0) this.#side = controls.x
    if (!topDown) this.#facing = { x: this.#side, y: 0 }
    else if (controls.x !== 0 || controls.y !== 0) this.#facing = { x: controls.x, y: controls.y }
    this.#turn()
    this.#animator.paused = !this.#override && motion === 'climb' && body.vx === 0 && body.vy === 0
    this.#animator.update(deltaMs)
  }

  #interrupt(override: 'action' | 'landing', animation: string | undefined): void {
    if (animation === undefined) return
    this.#animator.play(animation)
    this.#override = override
  }

  #show(motion: Motion): void {
    const animation = this.#animations[motion] ?? this.#animations[FALLBACKS[motion] ?? 'idle'] ?? this.#animations.idle
    if (animation === undefined) return this.#animator.stop()
    this.#animator.play(animation, { restart: this.#animator.ended && REPEATING.includes(motion) })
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

function motionOf({ vx, vy, grounded, climbing }: BodyState, topDown: boolean): Motion {
  if (topDown) return vx === 0 && vy === 0 ? 'idle' : 'run'
  if (climbing) return 'climb'
  if (!grounded) return vy < 0 ? 'jump' : 'fall'
  return vx === 0 ? 'idle' : 'run'
}

/** The user's choices over the guesses. A choice that the sprite no longer has is guessed again. */
export function chooseAnimations(names: string[], chosen: MapPlayer['animations'] = {}): MotionAnimations {
  const animations = guessAnimations(names)
  for (const motion of MOTIONS) {
    const name = chosen[motion]
    if (name === null) delete animations[motion]
    else if (name !== undefined) animations[motion] = findName(names, name) ?? animations[motion]
  }
  return animations
}

/** Matches as the runtime does, without regard to case. */
export function findName(names: string[], wanted: string): string | undefined {
  return names.find((name) => foldName(name) === foldName(wanted))
}
