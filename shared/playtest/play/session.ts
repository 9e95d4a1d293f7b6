import type { Point, Size } from '../../base/geometry'
import { TICK_MS, TICKS_PER_SECOND } from '../../runtime/bodyState'
import { DISPATCHER } from '../../runtime/events'
import { Body, type Animator, type BodySettings, type Landing, type TileMap } from '../../runtime/index'
import { boxAt } from '../collision'
import { touches, type Goal } from '../reach/goals'
import { Character, type CharacterPose } from './character'
import type { CharacterSetup } from './characterSetup'
import { ControlQueue, type Controls } from './controls'
import { RunRecorder, type RecordedRun } from './recorder'

export interface World {
  tiles: TileMap
  settings: BodySettings
  goals?: Goal[]
}

type EventDetail =
  ({ kind: 'landed' } & Landing) | { kind: 'notify' | 'goal'; name: string } | { kind: 'hazard' | 'fellOff' }

/** Something that happened, with where the feet were. */
export type PlayEvent = EventDetail & Point & { id: number; atMs: number }

/** The feet after one tick. */
interface TrailPoint extends Point {
  /** A frame showed it. */
  isDrawn: boolean
}

/** All that one frame shows. It stays as it is while the session goes on. */
export interface PlayFrame {
  timeMs: number
  feet: Point
  size: Size
  /** False between a hazard or a fall and the respawn. */
  isAlive: boolean
  /** Absent for a box. */
  character?: CharacterPose
  /** Of this life and the one before, oldest first. */
  trails: TrailPoint[][]
  /** The latest, oldest first. */
  events: PlayEvent[]
}

const RESPAWN_TICKS = TICKS_PER_SECOND / 2
const TRAIL_POINTS = 10 * TICKS_PER_SECOND
const KEPT_EVENTS = 200
/** A hidden window gets no frames, and should not catch up on the hours that it missed. */
const MOST_TICKS_AT_ONCE = 10 * TICKS_PER_SECOND

/**
 * A game of one body, on a clock that starts at 0. The controls act at their own timestamps, so the path and the
 * events are the same whenever frames are asked for.
 */
export class PlaySession {
  /** Where the next life begins. */
  start: Point

  readonly #queue = new ControlQueue()
  readonly #recorder: RunRecorder
  /** In this life. */
  readonly #reachedGoals = new Set<Goal['id']>()
  #world: World
  #body: Body
  #previous: Point
  #setup: CharacterSetup | undefined
  #character: Character | undefined
  /** How far the character's frames moved the body in the last tick. */
  #motion: Point = { x: 0, y: 0 }
  #ticks = 0
  #ticksToRespawn = 0
  #trail: TrailPoint[] = []
  #lastTrail: TrailPoint[] = []
  #events: PlayEvent[] = []

  /** `onAnimator` is told whenever the character has a new one. Its listeners hear how late they are for `advanceTo`. */
  constructor(
    world: World,
    start: Point,
    private readonly onAnimator?: (animator: Animator | undefined) => void,
  ) {
    this.#world = world
    this.#previous = this.start = start
    this.#body = this.#newBody(start)
    this.#recorder = new RunRecorder(start)
  }

  /** The latest run with a key in it. One run never spans a respawn or a change of the world. */
  get run(): RecordedRun | undefined {
    return this.#recorder.run
  }

  /** After the last tick. */
  get feet(): Point {
    return { x: this.#body.x, y: this.#body.y }
  }

  /** The body goes on from where it is, at the speed that it has. */
  setWorld(world: World): void {
    const [before, isSameView] = [this.#body, world.settings.topDown === this.#world.settings.topDown]
    this.#world = world
    this.#body = this.#newBody(before)
    if (isSameView) this.#body.restore(before.save())
    this.#recorder.begin()
  }

  /** Undefined plays as a box. */
  setCharacter(setup: CharacterSetup | undefined): void {
    const onNotify = (name: string): void => this.#note({ kind: 'notify', name })
    this.#setup = setup
    this.#character = setup && new Character(setup, onNotify, this.#character)
    this.onAnimator?.(this.#character?.graph.animator)
  }

  /** In the order of time. A change that comes after its tick has been run acts on the next. */
  control(atMs: number, controls: Controls): void {
    this.#queue.push(atMs, controls)
  }

  advanceTo(timeMs: number): void {
    const due = Math.floor(timeMs / TICK_MS)
    this.#ticks = Math.max(this.#ticks, due - MOST_TICKS_AT_ONCE)
    while (this.#ticks < due) {
      const controls = this.#queue.take(++this.#ticks * TICK_MS)
      this.#body[DISPATCHER].laterMs = Math.max(timeMs - this.#ticks * TICK_MS, 0)
      if (this.#ticksToRespawn === 0) this.#tick(controls)
      else if (--this.#ticksToRespawn === 0) this.#respawn()
    }
  }

  /** Advances to that time, and marks it on the trail as drawn. */
  frameAt(timeMs: number): PlayFrame {
    this.advanceTo(timeMs)
    const last = this.#trail.pop()
    if (last) this.#trail.push({ ...last, isDrawn: true })
    const isAlive = this.#ticksToRespawn === 0
    const share = isAlive ? Math.max(timeMs / TICK_MS - this.#ticks, 0) : 1
    const between = (axis: keyof Point): number =>
      this.#previous[axis] + (this.#body[axis] - this.#previous[axis]) * share
    const { width, height } = this.#world.settings
    return {
      timeMs,
      feet: { x: between('x'), y: between('y') },
      size: { width, height },
      isAlive,
      character: this.#character?.shown,
      trails: [this.#lastTrail, [...this.#trail]],
      events: this.#events,
    }
  }

  /** Ends the run where the body is, standing or not. */
  finish(): void {
    this.#recorder.finish()
  }

  #newBody({ x, y }: Point): Body {
    const { tiles, settings } = this.#world
    const body = new Body(tiles, { ...settings, x, y })
    // A body put on a floor lands on it from no height.
    body.on('land', (landing) => landing.height > 0 && this.#note({ kind: 'landed', ...landing }))
    body.on('tick', () => {
      const character = this.#character
      this.#motion = { x: character?.graph.motionX ?? 0, y: character?.graph.motionY ?? 0 }
      character?.follow(body, settings.topDown)
    })
    return body
  }

  #tick(controls: Controls): void {
    const { topDown } = this.#world.settings
    const body = this.#body
    const input = {
      move: controls.x,
      moveY: controls.y,
      jump: controls.jump && !topDown,
      drop: controls.y > 0 && !topDown,
      dash: false,
    }
    this.#previous = { x: body.x, y: body.y }
    this.#character?.control(controls, topDown)
    body.update(TICK_MS, input, this.#character?.graph)
    this.#recorder.record(input, this.#motion, body.save().state)
    this.#extendTrail()
    this.#noteGoals()
    if (!body.onHazard && !body.offMap) return
    this.#note({ kind: body.onHazard ? 'hazard' : 'fellOff' })
    this.#ticksToRespawn = RESPAWN_TICKS
  }

  #noteGoals(): void {
    const { goals = [], settings } = this.#world
    const box = boxAt(this.#body, settings)
    for (const goal of goals) {
      if (this.#reachedGoals.has(goal.id) || !touches(goal, box)) continue
      this.#reachedGoals.add(goal.id)
      this.#note({ kind: 'goal', name: goal.name })
    }
  }

  #extendTrail(): void {
    const { x, y } = this.#body
    const last = this.#trail.at(-1)
    if (last?.x !== x || last.y !== y) this.#trail.push({ x, y, isDrawn: false })
    if (this.#trail.length > TRAIL_POINTS) this.#trail.shift()
  }

  #respawn(): void {
    this.#previous = this.start
    this.#body = this.#newBody(this.start)
    this.setCharacter(this.#setup)
    this.#recorder.begin(this.start)
    this.#reachedGoals.clear()
    this.#lastTrail = this.#trail
    this.#trail = []
  }

  #note(detail: EventDetail): void {
    const { x, y } = this.#body
    const event = { ...detail, x, y, id: (this.#events.at(-1)?.id ?? 0) + 1, atMs: this.#ticks * TICK_MS }
    this.#events = [...this.#events.slice(1 - KEPT_EVENTS), event]
  }
}
