import { type AsJson, checkFormat } from './checks.js'
import { type Clip, layOutClip } from './clip.js'
import { mirrorBox, mirrorSocket } from './mirror.js'
import { NameTable } from './nameTable.js'
import { Playhead, type PlayheadSnapshot } from './playhead.js'
import { RELOAD } from './reload.js'
import type { BoxData, DirectionData, ImageData, PoseData, SocketData, SpriteData, SpriteNames } from './spriteData.js'

export interface AnimatorSnapshot extends PlayheadSnapshot {
  /** The one that was asked for. */
  direction: string | null
  flipX: boolean
}

interface SpriteTables {
  sprite: SpriteData
  firstClip: Clip
  clips: NameTable<Clip>
  /** Those of every animation. */
  directions: DirectionData[]
  directionNames: NameTable<string>
  hasMotion: boolean
}

const NO_BOXES: readonly BoxData[] = []
const tablesBySprite = new WeakMap<SpriteData, SpriteTables>()
const mirroredPoses = new WeakMap<PoseData, Pick<PoseData, 'boxes' | 'sockets'>>()

/** Plays a sprite's animations. The same elapsed time gives the same events, however it is cut into updates. */
export class Animator<Names extends SpriteNames = SpriteNames> extends Playhead<Names> {
  /** Mirrors `boxes`, `socket()` and motion about the pivot. */
  flipX = false

  #tables: SpriteTables
  #wantedDirection: string | undefined

  /** Animators of one sprite object share its tables, so do not change it afterwards. */
  constructor(json: AsJson<SpriteData>) {
    const tables = tablesOf(checkFormat<SpriteData>(json, 'framefall.sprite'))
    super(tables.firstClip, tables.hasMotion)
    this.#tables = tables
  }

  get sprite(): SpriteData {
    return this.#tables.sprite
  }

  /** The one that shows: the animation's first, where it lacks the one that was asked for. */
  get direction(): DirectionData {
    const wanted = this.#wantedDirection === undefined ? undefined : this.clip.directions.find(this.#wantedDirection)
    return wanted ?? this.animation.directions[0] ?? this.#missing('animation to show')
  }

  get pose(): PoseData {
    const { frames } = this.direction
    return frames[this.frame] ?? frames.at(-1) ?? this.#missing(`frames in "${this.animation.name}"`)
  }

  get image(): ImageData {
    return this.#tables.sprite.images[this.pose.image] ?? this.#missing(`image ${this.pose.image}`)
  }

  /** The pose's boxes, measured from the pivot. */
  get boxes(): readonly BoxData<Names['box']>[] {
    return (this.flipX ? mirrored(this.pose) : this.pose).boxes ?? NO_BOXES
  }

  /** Measured from the pivot, if this pose has it. */
  socket(name: Names['socket']): SocketData | undefined {
    return (this.flipX ? mirrored(this.pose) : this.pose).sockets?.find((socket) => socket.name === name)
  }

  /** With `restart: false`, an animation that is already playing, or has ended, is left as it is. */
  play(name: Names['animation'], options?: { restart?: boolean }): void {
    this.start(this.#tables.clips.get(name), options?.restart ?? true)
  }

  /** Keeps the frame and its time. Throws for a name that no animation of the sprite has. */
  setDirection(name: Names['direction']): void {
    this.#wantedDirection = this.#tables.directionNames.get(name)
  }

  /** Picks the direction whose angle is nearest to this vector's. A zero vector changes nothing. */
  face(dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return
    const degrees = (Math.atan2(dy, dx) * 180) / Math.PI
    const nearest = nearestTo(degrees, this.animation.directions) ?? nearestTo(degrees, this.#tables.directions)
    if (nearest) this.#wantedDirection = nearest.name
  }

  /** A plain JSON value, for `restore` on this animator or another of the same sprite. */
  save(): AnimatorSnapshot {
    return { ...this.savePlayhead(), direction: this.#wantedDirection ?? null, flipX: this.flipX }
  }

  /** Fires nothing, not even for the ranges that it opens and closes. */
  restore(snapshot: AnimatorSnapshot): void {
    const { animation, direction, flipX } = snapshot
    const wanted = direction === null ? undefined : this.#tables.directionNames.get(direction)
    this.restorePlayhead(animation === '' ? this.#tables.firstClip : this.#tables.clips.get(animation), snapshot)
    this.#wantedDirection = wanted
    this.flipX = flipX
  }

  /** `restore` must follow. */
  [RELOAD](sprite: SpriteData): void {
    this.#tables = tablesOf(sprite)
    this._hasMotion = this.#tables.hasMotion
  }

  protected move(): void {
    const { motion } = this.pose
    if (!motion) return
    this.motionX += motion[0] * (this.flipX ? -this.playedShare : this.playedShare)
    this.motionY += motion[1] * this.playedShare
  }

  #missing(what: string): never {
    throw new RangeError(`The sprite "${this.#tables.sprite.name}" has no ${what}.`)
  }
}

function tablesOf(sprite: SpriteData): SpriteTables {
  const known = tablesBySprite.get(sprite)
  if (known) return known
  const clips = sprite.animations.map(layOutClip)
  const directions = sprite.animations.flatMap(({ directions }) => directions ?? [])
  const tables = {
    sprite,
    firstClip: clips[0] ?? blankClip(),
    clips: new NameTable(
      'animation',
      clips.map((clip) => [clip.animation.name, clip]),
    ),
    directions,
    directionNames: new NameTable(
      'direction',
      directions.map(({ name }) => [name, name]),
    ),
    hasMotion: directions.some(({ frames }) => frames.some(({ motion }) => motion)),
  }
  tablesBySprite.set(sprite, tables)
  return tables
}

/** Where the playhead of a sprite without animations stands. */
function blankClip(): Clip {
  return layOutClip({ name: '', mode: 'once', reverse: false, speed: 1, durations: [1], notifies: [], directions: [] })
}

function mirrored(pose: PoseData): Pick<PoseData, 'boxes' | 'sockets'> {
  const mirror = mirroredPoses.get(pose) ?? {
    boxes: pose.boxes?.map(mirrorBox),
    sockets: pose.sockets?.map(mirrorSocket),
  }
  mirroredPoses.set(pose, mirror)
  return mirror
}

function nearestTo(degrees: number, directions: DirectionData[]): DirectionData | undefined {
  let nearest: DirectionData | undefined
  let smallestTurn = Infinity
  for (const direction of directions) {
    if (direction.angle === undefined) continue
    const apart = Math.abs(direction.angle - degrees) % 360
    const turn = Math.min(apart, 360 - apart)
    if (turn < smallestTurn) {
      nearest = direction
      smallestTurn = turn
    }
  }
  return nearest
}
