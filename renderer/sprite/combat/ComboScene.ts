import type { Shown } from '#shared/adapters/mount'
import { IDENTITY, mirroredIf, shifted, type Transform } from '#shared/adapters/transform'
import { findNamed } from '#shared/base/names'
import {
  SIDES,
  type ComboPlay,
  type Moment,
  type NamedFrame,
  type ComboSide,
  type Stance,
} from '#shared/combat/comboPlay'
import type { PlacedFrame } from '../../spriteDrawing/placedFrames'
import { placedLayers, RigScene, type EditorArt } from '../../spriteDrawing/RigScene'
import { momentAt } from './clock'

/** Replays a combo's attachments, sounds and effects, up to any time. */
export class ComboScene {
  #fighters: FighterScene[] = []
  #timeMs = Infinity
  /** How many of the moments have been played. */
  #played = 0

  constructor(
    private readonly play: ComboPlay,
    private readonly arts: Record<ComboSide, EditorArt>,
  ) {}

  /** Bottom first. */
  get frames(): PlacedFrame[] {
    return this.#fighters.flatMap((fighter) => fighter.frames)
  }

  /** An earlier time is reached by playing again from the start. */
  goTo(timeMs: number, isHeard: boolean): void {
    if (timeMs < this.#timeMs) this.#rewind()
    for (const moment of this.play.moments.slice(this.#played)) {
      if (moment.timeMs > timeMs) break
      this.#advanceTo(moment, isHeard)
      this.#played++
    }
    const now = momentAt(this.play, timeMs)
    if (now) this.#advanceTo({ ...now, timeMs, cues: [] }, isHeard)
  }

  #rewind(): void {
    const [first] = this.play.moments
    this.#timeMs = this.#played = 0
    this.#fighters = SIDES.flatMap((side) => {
      const shown = first && shownIn(this.arts[side], first[side])
      return shown ? new FighterScene(side, this.arts[side], shown, first[side]) : []
    })
  }

  #advanceTo(moment: Moment, isHeard: boolean): void {
    for (const fighter of this.#fighters) fighter.update(moment.timeMs - this.#timeMs, moment, isHeard)
    this.#timeMs = moment.timeMs
  }
}

class FighterScene {
  readonly #scene: RigScene

  /** It changes `shown`, which its rig reads. */
  constructor(
    private readonly side: ComboSide,
    private readonly art: EditorArt,
    private readonly shown: Shown,
    private stance: Stance,
  ) {
    this.#scene = new RigScene(art, shown, () => this.#place())
  }

  get frames(): PlacedFrame[] {
    return placedLayers(this.#scene.layers(this.#place()), { x: 0, y: 0 })
  }

  /** A moment's cues all fall at the end of the time before it. */
  update(deltaMs: number, moment: Moment, isHeard: boolean): void {
    const playedMs = this.stance.stopMs > 0 ? 0 : deltaMs
    this.stance = moment[this.side]
    this.#scene.startUpdate(deltaMs, isHeard)
    for (const cue of moment.cues) {
      if (cue.side !== this.side) continue
      Object.assign(this.shown, shownIn(this.art, cue))
      if ('notify' in cue) this.#scene.rig.fire(cue.notify, 0)
      else this.#scene.rig.enterFrame(cue.isStart, 0)
    }
    Object.assign(this.shown, shownIn(this.art, this.stance))
    this.#scene.finishUpdate(playedMs)
  }

  #place(): Transform {
    const { x, y, flipX } = this.stance
    return mirroredIf(flipX, shifted(IDENTITY, x, y))
  }
}

function shownIn({ data }: EditorArt, named: NamedFrame): Shown | undefined {
  const animation = findNamed(data.animations, named.animation)
  const direction = animation && findNamed(animation.directions, named.direction)
  return direction && { animation, direction, frame: named.frame }
}
