import weakMemoize from '@emotion/weak-memoize'
import { createStore } from 'zustand'
import { layOutClip, stepAt, type Clip, type Step } from '#shared/runtime/clip'
import type { AnimationGraph, Animator } from '#shared/runtime/index'
import type { AnimationData, NotifyData } from '#shared/runtime/spriteData'
import { startOf } from '#shared/sprite/graph'
import type { Animation, Sprite } from '#shared/sprite/model'
import { LaggyLoop, SPIKE_MS, type FrameRate } from '../../canvas/lag'
import { speaker } from '../../documents/sounds'
import { defineView } from '../../documents/Tab'
import { startAnimator } from '../../spriteDrawing/playback'
import { compiledAnimation, currentAnimation, hasFocus, showAnimation, type SpriteTab } from '../view'
import { EMPTY_LOG, UpdateRecorder, withUpdate, type Log } from './events'
import { canPlayGraph, graphPlayback, listenToGraph, startGraph, tuneGraph } from './liveGraph'

interface Playback {
  /** Unlike a paused animation, one that has ended plays again after an edit, to show it. */
  status: 'playing' | 'paused' | 'ended'
  /** The index of the frame on screen. */
  frame: number
  frameRate: FrameRate
  /** Slow motion: how many times longer everything takes. */
  slowdown: number
  /** Plays a `once` animation over and over. */
  repeats: boolean
}

interface Loaded {
  source: Animation
  data: AnimationData
  clip: Clip
  animator: Animator
  /** While the graph chooses what plays. */
  graph?: AnimationGraph
}

/** What plays along with the animation: its attachments, effects and sounds. */
export interface Accompaniment {
  /** An animation that has ended goes on being updated meanwhile. */
  readonly isBusy: boolean
  /** Time waits for the pictures of the frame that it has reached, as a video's does, so that none is passed unseen. */
  readonly isLoading: boolean
  /** `advance` updates the animator. */
  update(deltaMs: number, advance: () => void): void
}

export const SLOWDOWNS = [1, 2, 4, 10]

const REST_BETWEEN_REPEATS_MS = 400

export const playback = defineView<Sprite, Playback>(() => ({
  status: 'playing',
  frame: 0,
  frameRate: 60,
  slowdown: 1,
  repeats: false,
}))

/** Plays a tab's current animation, or its graph, through the shipped runtime, and follows every edit while it does. */
class Player {
  /** These change on every update, so they are kept apart from the tab's views. */
  readonly playhead = createStore<Position>(() => ({ frame: 0, fraction: 0 }))
  readonly log = createStore<Log>(() => EMPTY_LOG)
  /** Goes up whenever the playhead is moved other than by playing. */
  jumps = 0

  readonly #loop = new LaggyLoop((deltaMs, isSpike) =>
    this.#update(isSpike ? deltaMs : deltaMs / this.#state.slowdown, isSpike),
  )
  readonly #recorder = new UpdateRecorder()
  #accompaniment: Accompaniment | undefined
  #loaded: Loaded | undefined
  #elapsedMs = 0
  #restedMs = 0
  #drawnFrame: number | undefined
  /** It was put at the start of a frame, which has yet to be played. */
  #isCued = false
  #wasLoading = false

  constructor(private readonly tab: SpriteTab) {}

  get animator(): Animator | undefined {
    return this.#loaded?.animator
  }

  /** How far into its pass the animation is. */
  get passTimeMs(): number {
    return this.#loaded?.animator.timeMs ?? 0
  }

  /** One pass of frames, from the one on screen. */
  get comingFrames(): number[] {
    if (!this.#loaded) return []
    const { clip } = this.#loaded
    const now = clip.steps.indexOf(stepAt(clip, this.passTimeMs))
    return [...clip.steps.slice(now), ...clip.steps.slice(0, now)].map(({ frame }) => frame)
  }

  /** Runs until the returned function is called. */
  attach(): () => void {
    const unsubscribe = this.tab.subscribe(() => this.#follow())
    this.#follow()
    return () => {
      unsubscribe()
      this.#loop.stop()
      speaker.stop()
    }
  }

  /** Until the returned function is called. */
  accompany(accompaniment: Accompaniment): () => void {
    this.#accompaniment = accompaniment
    return () => (this.#accompaniment = undefined)
  }

  play(): void {
    const animator = this.#loaded?.animator
    if (animator?.ended && !this.#loaded?.graph) this.restart()
    // A seek fires no notifies, so playing starts just before the frame.
    if (this.#isCued && animator) {
      animator.seek(Math.max(0, animator.timeMs - EDGE_MS))
      this.jumps++
      this.#record(true)
      this.#drawnFrame = animator.frame
    }
    this.#isCued = false
    this.#set({ status: 'playing' })
  }

  pause(): void {
    speaker.stop()
    this.#set({ status: 'paused' })
  }

  /** From its start. It plays until an animation or a frame is chosen by hand. */
  playGraph(): void {
    const start = startOf(this.tab.content)
    if (!start) return
    graphPlayback(this.tab).setState({ isLive: false })
    showAnimation(this.tab, start.id)
    this.#loaded = undefined
    graphPlayback(this.tab).setState({ isLive: true, taken: undefined })
    this.play()
  }

  /** Has the graph play, and go on from where it is if it does already. */
  resumeGraph(): void {
    if (this.#loaded?.graph) this.play()
    else this.playGraph()
  }

  trigger(name: string): void {
    this.resumeGraph()
    this.#loaded?.graph?.trigger(name)
    this.#recorder.hear('trigger', name, 0)
    this.#record(false)
  }

  restart(): void {
    if (this.#loaded?.graph) this.playGraph()
    else this.#rewind()
  }

  #rewind(): void {
    this.jumps++
    this.#loaded?.animator.play(this.#loaded.data.name)
    this.#record(false)
    this.#elapsedMs = this.#restedMs = 0
    this.#drawnFrame = undefined
    this.#isCued = false
    this.#show()
    if (this.#state.status === 'ended') this.#set({ status: 'playing' })
  }

  /** Pauses on a frame: at its start, or `fraction` of the way across it. */
  goTo(frame: number, fraction?: number): void {
    if (this.#loaded?.graph) graphPlayback(this.tab).setState({ isLive: false })
    if (!this.#loaded) return
    const { clip, animator } = this.#loaded
    const timeMs = passTimeAt(clip, frame, fraction)
    // From the very start, the first frame's notifies should still be to come.
    if (timeMs === 0) this.restart()
    else animator.seek(timeMs)
    this.jumps++
    this.#elapsedMs = timeMs
    this.#isCued = timeMs > 0 && fraction === undefined
    this.#record(true)
    this.pause()
    this.#show()
  }

  /** Pauses at the last moment of the first visit to a frame. */
  goToEnd(frame: number): void {
    const clip = this.#loaded?.clip
    const step = clip?.steps.find((each) => each.frame === frame)
    if (clip && step) this.goTo(frame, runsBackwards(clip, step) ? 0 : 1)
  }

  spike(): void {
    this.play()
    if (this.#loaded) this.#loop.spike()
  }

  get #state(): Playback {
    return playback(this.tab).getState()
  }

  #set(state: Partial<Playback>): void {
    playback(this.tab).setState(state)
  }

  #follow(): void {
    const { tab } = this
    const [source, data] = [currentAnimation(tab), compiledAnimation(tab)]
    const { isLive } = graphPlayback(tab).getState()
    const isTakenOver = this.#loaded?.graph && (source?.id !== this.#loaded.source.id || tab.isInGesture)
    if (isLive && (isTakenOver || !data || !canPlayGraph(tab))) return graphPlayback(tab).setState({ isLive: false })
    if (data !== this.#loaded?.data || isLive !== Boolean(this.#loaded?.graph)) this.#load(source, data, isLive)
    if (this.#loaded?.graph) tuneGraph(tab, this.#loaded.graph)
    this.#loop.frameRate = this.#state.frameRate
    if (this.#loaded && this.#state.status === 'playing') this.#loop.start()
    else this.#loop.stop()
  }

  #load(source: Animation | undefined, data: AnimationData | undefined, isLive: boolean): void {
    const before = this.#loaded
    const graph = isLive && data ? startGraph(this.tab, data) : undefined
    const now = source &&
      data && { source, data, clip: layOutClip(data), animator: graph?.animator ?? startAnimator(data), graph }
    this.#loaded = now
    if (!now) return this.log.setState(EMPTY_LOG)
    if (before?.source.id === now.source.id && this.#state.status !== 'ended') return this.#carryOn(before, now)
    this.#listen(now)
    this.log.setState(EMPTY_LOG)
    this.#rewind()
    // Someone placing boxes wants each animation to hold still.
    if (!hasFocus(this.tab, 'pose')) this.play()
  }

  /** Catches the edited animation up before listening to it, so that no notify is heard twice. */
  #carryOn(before: Loaded, now: Loaded): void {
    if (this.#drawnFrame !== undefined) now.animator.update(0)
    now.animator.seek(this.#timeAfterEdit(before, now))
    this.#listen(now)
    this.#show()
  }

  /** An edit leaves the playhead on the frame that it was on, wherever that frame has gone. */
  #timeAfterEdit(before: Loaded, now: Loaded): number {
    const { frame, fraction } = this.playhead.getState()
    const index = now.source.frames.findIndex(({ id }) => id === before.source.frames[frame]?.id)
    const timing = ({ data }: Loaded): string => JSON.stringify([data.durations, data.mode, data.reverse])
    if (index === frame && timing(before) === timing(now)) return before.animator.timeMs
    return passTimeAt(now.clip, index < 0 ? Math.min(frame, now.source.frames.length - 1) : index, fraction)
  }

  #listen({ animator, graph }: Loaded): void {
    const recorder = this.#recorder
    if (graph) listenToGraph(this.tab, graph, recorder)
    animator.on('frame', () => recorder.enterFrame())
    for (const type of ['end', 'notify', 'rangeStart', 'rangeEnd'] as const) {
      // An idle loop would fill the log, and a transition says when it was taken at the end.
      if (graph && type === 'end') continue
      animator.on(type, ({ name, payload }: Pick<NotifyData, 'name' | 'payload'>, lateMs) =>
        recorder.hear(type, name, lateMs, payload),
      )
    }
  }

  #update(deltaMs: number, isSpike: boolean): void {
    if (!this.#loaded || (this.#waitsForPictures() && !isSpike)) return
    const { animator, graph } = this.#loaded
    const isOver = (): boolean => animator.ended && !graph && !this.#accompaniment?.isBusy
    if (isOver() && (this.#restedMs += deltaMs) >= REST_BETWEEN_REPEATS_MS) this.restart()
    if (isSpike) this.#recorder.hear('spike', '', SPIKE_MS)
    const advance = (): void => (graph ?? animator).update(deltaMs)
    if (this.#accompaniment) this.#accompaniment.update(deltaMs, advance)
    else advance()
    this.#elapsedMs += deltaMs
    if (animator.animation !== this.#loaded.data) this.#enterState(this.#loaded)
    this.#record(animator.frame !== this.#drawnFrame)
    this.#drawnFrame = animator.frame
    this.#show()
    if (isOver() && !this.#state.repeats) this.#set({ status: 'ended' })
  }

  /** For one update more than they take to come, in which they are drawn. */
  #waitsForPictures(): boolean {
    const wasLoading = this.#wasLoading
    this.#wasLoading = this.#accompaniment?.isLoading ?? false
    return wasLoading || this.#wasLoading
  }

  /** Turns the editor to the animation that the graph has gone to. */
  #enterState(loaded: Loaded): void {
    const data = loaded.animator.animation
    const source = this.tab.content.animations.find(({ name }) => name === data.name) ?? loaded.source
    this.#loaded = { ...loaded, source, data, clip: layOutClip(data) }
    this.#drawnFrame = undefined
    showAnimation(this.tab, source.id)
  }

  #record(drewNewFrame: boolean): void {
    const added = this.#recorder.finish(this.#elapsedMs, drewNewFrame)
    if (added.length > 0) this.log.setState((log) => withUpdate(log, added))
  }

  #show(): void {
    if (!this.#loaded) return
    const { clip, animator } = this.#loaded
    this.playhead.setState(positionAt(clip, animator.timeMs))
    if (animator.frame !== this.#state.frame) this.#set({ frame: animator.frame })
  }
}

export const playerOf = weakMemoize((tab: SpriteTab): Player => new Player(tab))

export const isPlaying = (tab: SpriteTab): boolean => playback(tab).getState().status === 'playing'

/** The index of the frame on screen. */
export const shownIndex = (tab: SpriteTab): number => playback(tab).getState().frame

/** A place on the timeline, which always shows the frames in their authored order. */
export interface Position {
  frame: number
  /** From the frame's left edge, 0 to 1. */
  fraction: number
}

// Keeps a position at a frame's far edge from counting as the start of the next.
const EDGE_MS = 1e-3

function positionAt(clip: Clip, passTimeMs: number): Position {
  const step = stepAt(clip, passTimeMs)
  const progress = Math.min(1, (passTimeMs - step.startMs) / step.durationMs)
  return { frame: step.frame, fraction: runsBackwards(clip, step) ? 1 - progress : progress }
}

/** When a pass first reaches the position. Without a `fraction`, when it enters the frame. */
function passTimeAt(clip: Clip, frame: number, fraction?: number): number {
  let step = clip.first
  while (step.frame !== frame && step.next) step = step.next
  const progress = fraction === undefined ? 0 : runsBackwards(clip, step) ? 1 - fraction : fraction
  return step.startMs + Math.min(progress * step.durationMs, step.durationMs - EDGE_MS)
}

function runsBackwards({ mode, first, animation }: Clip, step: Step): boolean {
  return mode === 'pingpong' ? (step.next ?? first).frame < step.frame : animation.reverse
}
