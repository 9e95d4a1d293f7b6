import {
  Animator,
  type AnimationData,
  type AttachmentData,
  type DirectionData,
  type NotifyData,
  type PoseData,
  type SocketData,
  type SpriteData,
} from '../runtime/index.js'
import { covers } from '../runtime/clip.js'
import { PLAYS } from '../runtime/playhead.js'
import { findNamed } from '../runtime/nameTable.js'
import { attachedAnimation, mountedDirection, mountOf, shownPose, socketOf, stepsOf, type Shown } from './mount.js'
import { IDENTITY, within, type Transform } from './transform.js'

/** A sprite, with whatever an engine needs to draw it. */
export interface Art {
  data: SpriteData
}

/** What a rig needs of an engine, or of the editor. */
export interface RigHost<Of extends Art> {
  /** The sprite that `holder` calls by that name, if it is loaded. */
  find(holder: Of, name: string): Of | undefined
  playSound(holder: Of, sound: string, lateMs: number): void
  spawn(spawn: Spawn<Of>): void
}

/** An effect that is to start. */
export interface Spawn<Of extends Art> {
  art: Of
  animation: AnimationData
  direction: DirectionData
  /** To the space that the rig stands in. */
  transform: Transform
  isBehind: boolean
  lateMs: number
  lineage: string[]
}

/** One picture to draw. */
export interface RigLayer<Of extends Art> {
  art: Of
  pose: PoseData
  /** From the pose's pivot. */
  transform: Transform
}

/** A sprite with its attachments, sounds and effects. It knows no engine, so the editor's preview is one too. */
export class Rig<Of extends Art> {
  readonly #attachments: AttachedSprite<Of>[]

  constructor(
    readonly art: Of,
    readonly shown: Shown,
    readonly host: RigHost<Of>,
    /** Where it stands at this moment. */
    readonly place: () => Transform,
    /** The sprites that hold it and the effects that led to it. None comes twice, so that a cycle ends. */
    readonly lineage: string[] = [art.data.name],
  ) {
    this.#attachments = (art.data.attachments ?? []).flatMap((data) => {
      const held = host.find(art, data.sprite)
      const isShown = held && held.data.animations.length > 0 && !lineage.includes(held.data.name)
      return isShown ? new AttachedSprite(data, held, this) : []
    })
  }

  /** Plays what that animator's frames and notifies call for, until the returned function is called. */
  follow(animator: Animator): () => void {
    return followAnimator(animator, this)
  }

  /** After its animator has been updated, with the time that has passed for it. */
  update(playedMs: number): void {
    for (const attachment of this.#attachments) attachment.update(playedMs)
  }

  /** Bottom first. */
  layers(transform: Transform): RigLayer<Of>[] {
    const pose = shownPose(this.shown)
    if (!pose) return []
    return [
      ...this.attachedLayers('behind', transform),
      { art: this.art, pose, transform },
      ...this.attachedLayers('front', transform),
    ]
  }

  attachedLayers(side: 'behind' | 'front', transform: Transform): RigLayer<Of>[] {
    return this.#attachments.flatMap(({ socket, mount, rig }) =>
      socket && (socket.behind ? 'behind' : 'front') === side ? rig.layers(within(transform, mount)) : [],
    )
  }

  enterFrame(isStart: boolean, lateMs: number): void {
    for (const attachment of this.#attachments) attachment.followHolder(isStart, lateMs)
  }

  fire({ sound, effect }: NotifyData, lateMs: number): void {
    if (sound !== undefined) this.host.playSound(this.art, sound, lateMs)
    const art = effect && this.host.find(this.art, effect.sprite)
    const animation = art && findNamed(art.data.animations, effect.animation)
    const direction = animation && mountedDirection(animation, this.shown)
    // At a speed of 0 it would never end.
    if (!direction || animation.speed === 0) return
    const key = `${art.data.name}/${animation.name}`
    if (this.lineage.includes(key)) return
    const socket = socketOf(this.shown, effect.socket)
    const transform = within(this.place(), mountOf({ animation, direction }, this.shown, socket))
    const lineage = [...this.lineage, key]
    this.host.spawn({ art, animation, direction, transform, isBehind: socket?.behind ?? false, lateMs, lineage })
  }
}

/** Passes on an animator's frames and notifies, until the returned function is called. */
export function followAnimator(animator: Animator, rig: Pick<Rig<Art>, 'enterFrame' | 'fire'>): () => void {
  let plays = animator[PLAYS]
  const stops = [
    animator.on('frame', (_frame, lateMs) => {
      const isStart = plays !== animator[PLAYS]
      plays = animator[PLAYS]
      rig.enterFrame(isStart, lateMs)
    }),
    animator.on('notify', (notify, lateMs) => rig.fire(notify, lateMs)),
    animator.on('rangeStart', (notify, lateMs) => rig.fire(notify, lateMs)),
  ]
  return () => stops.forEach((stop) => stop())
}

/**
 * In step, when its animation has the name of its holder's and a frame for each of its frames or drawings, it goes along
 * with the holder. Otherwise it keeps its own time and, whatever its mode, plays over and over.
 */
class AttachedSprite<Of extends Art> implements Shown {
  readonly rig: Rig<Of>
  readonly #animator: Animator
  #held: AnimationData | undefined
  #isNamesake = false
  /** While it is in step: its own frame for each of the holder's. */
  #steps: number[] | undefined
  #enteredFrame = -1
  /** When it has started within the holder's update: how much of that was left. */
  #leftMs = Infinity

  constructor(
    private readonly data: AttachmentData,
    art: Of,
    private readonly holder: Rig<Of>,
  ) {
    const { host, lineage } = holder
    const animator = (this.#animator = new Animator(art.data))
    // Off its socket, it is neither seen nor heard.
    const whileShown: RigHost<Of> = {
      find: (...named) => host.find(...named),
      playSound: (...played) => this.socket && host.playSound(...played),
      spawn: (spawn) => this.socket && host.spawn({ ...spawn, isBehind: this.socket.behind ?? spawn.isBehind }),
    }
    this.rig = new Rig(art, this, whileShown, () => within(holder.place(), this.mount), [...lineage, art.data.name])
    this.rig.follow(animator)
    animator.on('end', ({ name, mode }) => mode === 'once' && animator.play(name))
  }

  get animation(): AnimationData {
    this.#choose()
    return this.#animator.animation
  }

  get direction(): DirectionData {
    return mountedDirection(this.animation, this.holder.shown) ?? this.#animator.direction
  }

  get frame(): number {
    this.#choose()
    return this.#steps?.[this.holder.shown.frame] ?? this.#animator.frame
  }

  get socket(): SocketData | undefined {
    return socketOf(this.holder.shown, this.data.socket)
  }

  get mount(): Transform {
    return this.socket ? mountOf(this, this.holder.shown, this.socket) : IDENTITY
  }

  get #isInStep(): boolean {
    this.#choose()
    return this.#steps !== undefined
  }

  followHolder(isStart: boolean, lateMs: number): void {
    const isOther = this.#choose()
    if (isOther || (isStart && this.#isNamesake)) {
      this.#animator.play(this.animation.name)
      this.#leftMs = lateMs
    }
    const [frame, left] = [this.frame, this.#enteredFrame]
    const isSameDrawing = !isStart && frame === left && this.animation.durations.length > 1
    this.#enteredFrame = frame
    if (!this.#isInStep || isSameDrawing) return
    this.rig.enterFrame(isStart, lateMs)
    const { animation: held, frame: heldFrame } = this.holder.shown
    const isNewPass = isStart || (held.mode === 'loop' && heldFrame === (held.reverse ? held.durations.length - 1 : 0))
    for (const notify of this.animation.notifies) {
      const isOpen = !isNewPass && notify.lastFrame !== undefined && covers(notify, left)
      if (covers(notify, frame) && !isOpen) this.rig.fire(notify, lateMs)
    }
  }

  update(playedMs: number): void {
    if (!this.#isInStep) this.#animator.update(Math.min(playedMs, this.#leftMs))
    this.#leftMs = Infinity
    this.rig.update(playedMs)
  }

  /** Whether the holder's animation has made it play another of its own. */
  #choose(): boolean {
    const [before, held] = [this.#held && this.#animator.animation, this.holder.shown.animation]
    if (held === this.#held) return false
    this.#held = held
    const chosen = attachedAnimation(this.#animator.sprite, this.data.animation, held)
    this.#isNamesake = chosen !== undefined && findNamed([chosen], held.name) !== undefined
    this.#steps = chosen && this.#isNamesake ? stepsOf(chosen, held) : undefined
    if (!chosen || chosen === before) return false
    this.#animator.play(chosen.name)
    return true
  }
}
