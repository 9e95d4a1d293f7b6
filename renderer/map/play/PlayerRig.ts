import { shallow } from 'zustand/shallow'
import type { RigLayer } from '#shared/adapters/Rig'
import { IDENTITY, mirroredIf, shifted, type Transform } from '#shared/adapters/transform'
import type { Point } from '#shared/base/geometry'
import type { Animator } from '#shared/runtime/index'
import { readAhead } from '../../canvas/frames'
import { artsWithin, RigScene, type EditorArt } from '../../spriteDrawing/RigScene'

/** A hidden window gets no frames, and should not catch up on the hours that it missed. */
const LONGEST_FRAME_MS = 10_000

/** The player's sprite with what a game would load for it: its attachments that ship, its effects and its sounds. */
export class PlayerRig {
  #arts: EditorArt[] = []
  #animator: Animator | undefined
  #scene: RigScene | undefined
  #unfollow: (() => void) | undefined
  #timeMs = 0

  constructor(private readonly feet: () => Point) {}

  get hasSounds(): boolean {
    return this.#scene?.hasSounds ?? false
  }

  /** Give it again whenever another sprite may have changed. */
  setArt(art: EditorArt | undefined): void {
    const arts = art ? artsWithin(art) : []
    if (shallow(arts, this.#arts)) return
    this.#arts = arts
    // Asked for now, or each pose would blink the first time that it shows.
    readAhead(arts.flatMap(({ slices }) => slices))
    this.follow(this.#animator)
  }

  follow(animator: Animator | undefined): void {
    const [art] = this.#arts
    this.#unfollow?.()
    this.#animator = animator
    this.#scene = art && animator && new RigScene(art, animator, () => this.#standingAt(this.feet()))
    this.#unfollow = animator && this.#scene?.rig.follow(animator)
  }

  /** `advance` takes the session to that time. */
  advanceTo(timeMs: number, advance: () => void): void {
    const deltaMs = Math.min(Math.max(timeMs - this.#timeMs, 0), LONGEST_FRAME_MS)
    this.#timeMs = timeMs
    this.#scene?.startUpdate(deltaMs, true)
    advance()
    this.#scene?.finishUpdate(this.#animator?.paused ? 0 : deltaMs)
  }

  /** In the map's pixels. Without `feet`, only the effects. */
  layers(feet: Point | undefined): RigLayer<EditorArt>[] {
    return this.#scene?.layers(feet && this.#standingAt(feet)) ?? []
  }

  #standingAt({ x, y }: Point): Transform {
    return mirroredIf(this.#animator?.flipX, shifted(IDENTITY, x, y))
  }
}
