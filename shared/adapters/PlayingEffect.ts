import { Animator } from '../runtime/index.js'
import { Rig, type Art, type RigLayer, type RigHost, type Spawn } from './Rig.js'
import { shifted, type Transform } from './transform.js'

/** One pass of an animation, which stays where it was spawned. Its first update is by the spawn's `lateMs`. */
export class PlayingEffect<Of extends Art> {
  isOver = false
  readonly #animator: Animator
  readonly #rig: Rig<Of>
  #transform: Transform

  constructor({ art, animation, direction, transform, lineage }: Spawn<Of>, host: RigHost<Of>) {
    const animator = (this.#animator = new Animator(art.data))
    this.#transform = transform
    this.#rig = new Rig(art, animator, host, () => this.#moved(), lineage)
    this.#rig.follow(animator)
    animator.on('end', () => {
      animator.stop()
      this.isOver = true
    })
    animator.setDirection(direction.name)
    animator.play(animation.name)
  }

  update(deltaMs: number): void {
    this.#animator.update(deltaMs)
    this.#transform = this.#moved()
    this.#animator.motionX = this.#animator.motionY = 0
    if (!this.isOver) this.#rig.update(deltaMs)
  }

  /** Bottom first, in the space that it was spawned in. */
  layers(): RigLayer<Of>[] {
    return this.isOver ? [] : this.#rig.layers(this.#transform)
  }

  #moved(): Transform {
    return shifted(this.#transform, this.#animator.motionX, this.#animator.motionY)
  }
}
