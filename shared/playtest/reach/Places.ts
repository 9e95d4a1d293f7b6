import { isEqual } from 'es-toolkit'
import { CHUNK_SIDE, chunkKey, chunkRect } from '../../map/cellGrid'
import type { GameMap } from '../../map/model'
import { DEFAULT_BODY_SETTINGS } from '../../runtime/bodySettings'
import { copyOf, stateAt } from '../../runtime/bodyState'
import { LADDER, ONE_WAY } from '../../runtime/cellKinds'
import { Course, type PlayState } from '../../runtime/course'
import type { BodySettings } from '../../runtime/index'
import type { Progress } from '../../runtime/progress'
import { readRooms, type Actor, type Edges, type Room, type Spot } from '../../runtime/rooms'
import { sourcesOf, type Playable, type PlayableRoom } from '../playable'
import { Calm } from './Calm'
import { EPSILON_PX, feetRowAt, floorsUnder, Ground, hasTraits } from './Ground'
import { Inventories, type Inventory } from './Inventory'
import { isInLane, isMover, laneOf, middleOf, momentAt, moversOf, riddenBy, ticksAt, ticksToMoment } from './lanes'
import { SIDES, type Footing, type Movement, type Side } from './movement'
import { Place, type Anchor, type CellTarget, type Target } from './Place'
import { Run, type Budget, type Observer } from './Run'
import { SIDE_VIEW } from './sideView'
import { Terrain } from './Terrain'
import { TOP_DOWN } from './topDown'
import { stopsAtOnce } from './walking'

/** A place is cut at every so many columns, so that the work on one stays short. */
const PLACE_COLUMNS = 16
/** What an anchor costs from the budget, since it takes memory that a tick does not. */
const STATES_PER_ANCHOR = 100

type Physique = Pick<Inventory, 'physicsKey' | 'progress'>

interface KnownRoom {
  source: PlayableRoom
  room: Room & { cells: Ground }
  /** Which of its objects mattered when its places were found. */
  mattering: boolean[]
  targets: Map<number | Actor, Target>
  /** On moves that are tried only while there are states to spare. */
  spent: { states: number }
}

export function movementOf({ settings }: PlayState): Movement {
  return settings.topDown ? TOP_DOWN : SIDE_VIEW
}

/** Every place that has been found in a world, for each body. After an edit, it keeps those that cannot have changed. */
export class Places {
  readonly course: Course
  readonly inventories: Inventories
  readonly #rooms = new Map<Room, KnownRoom>()
  readonly #terrains = new Map<string, Terrain>()
  /** Each room has settings of its own. */
  readonly #calms = new WeakMap<BodySettings, Calm>()
  #calm: Calm | undefined
  readonly #byAnchor = new Map<string, Place>()
  /** In the world's pixels. */
  readonly #lowestY: number
  #nextId = 0

  constructor(
    playable: Playable,
    readonly budget: Budget,
    earlier?: Places,
  ) {
    const fresh = readRooms(...sourcesOf(playable))
    const mattered = new Inventories(fresh)
    const isAlike =
      earlier &&
      (earlier.#rooms.size === 1) === (fresh.length === 1) &&
      earlier.inventories.hasAbilities === mattered.hasAbilities
    const before = isAlike ? [...earlier.#rooms.values()] : []
    const known = fresh.map((room, index): KnownRoom => {
      const source = playable[index] ?? playable[0]
      const mattering = room.actors.map((actor) => mattered.matters(actor))
      const same = before.find((each) => isSameRoom(each.source, source) && isEqual(each.mattering, mattering))
      return (
        same ?? {
          source,
          room: Object.assign(room, { cells: new Ground(source.map) }),
          mattering,
          targets: new Map(),
          spent: { states: 0 },
        }
      )
    })
    for (const each of known) this.#rooms.set(each.room, each)
    const [first, ...others] = known.map(({ room }) => room)
    this.course = new Course([first ?? fresh[0], ...others])
    this.inventories = new Inventories(this.course.rooms)
    // Among rooms, a fall that was cut short would outlast an edit to the room below.
    this.#lowestY = known.length === 1 ? lowestIn(known[0]?.room) : Infinity
    if (earlier && before.length > 0)
      this.#inherit(earlier, [
        ...before.filter((each) => !known.includes(each)),
        ...known.filter((each) => !before.includes(each)),
      ])
  }

  groundOf(room: Room): Ground {
    return this.#known(room).room.cells
  }

  spentIn(room: Room): { states: number } {
    return this.#known(room).spent
  }

  mapOf(room: Room): GameMap {
    return this.#known(room).source.map
  }

  isCalm(play: PlayState): boolean {
    const { body, scene, settings } = play
    if (this.#calm?.settings !== settings || this.#calm.scene !== scene) {
      this.#calm = this.#calms.get(settings) ?? new Calm(scene, settings, this.depthOf(play))
      this.#calms.set(settings, this.#calm)
    }
    return this.#calm.holds(body)
  }

  terrainOf({ scene, settings }: PlayState): Terrain {
    const key = `${settings.height} ${scene.room.name}`
    const terrain = this.#terrains.get(key) ?? new Terrain(this, scene, settings)
    this.#terrains.set(key, terrain)
    return terrain
  }

  /** Feet below this have nothing left to land on or to touch. */
  depthOf({ scene, settings }: PlayState): number {
    return this.#lowestY - scene.room.y + settings.height + (1 + settings.airJumps) * settings.jumpHeight
  }

  /** The state in which the moves from an anchor begin. */
  stateAt(anchor: Anchor, progress: Progress, roomTicks: number): PlayState {
    const state = this.course.stateAt(anchor, progress)
    Object.assign(state, { body: copyOf(anchor.body), touching: anchor.touching, roomTicks })
    if (anchor.lane?.isRiding) Object.assign(state.body, middleOf(anchor.lane.mover, state))
    return state
  }

  /** Where a spawn, a respawn or a door puts the body. */
  anchorAt({ room, x, y }: Spot, touching: readonly Actor[] = []): Anchor {
    return {
      key: `${room.name} put ${x} ${y} ${touching.length}`,
      room,
      x,
      y,
      body: stateAt(x, y),
      touching,
      footing: 'odd',
    }
  }

  /** Where a run that has landed on plain ground would settle, if that is known and nothing can happen on the way. */
  foreseenAnchor({ play, body }: Run, { physicsKey }: Inventory): { place: Place; anchor: Anchor } | undefined {
    const { scene, settings } = play
    if (!body.grounded || settings.topDown || !stopsAtOnce(settings) || play.touching.length > 0) return undefined
    const column = scene.columnAt(body.x)
    const floor = this.knownFloor(scene.room, column, scene.rowAt(body.y + EPSILON_PX))
    const x = (column + 0.5) * scene.tileWidth
    if (!floor) return undefined
    return floor.anchors.find(
      ({ place, anchor }) =>
        anchor.x === x &&
        anchor.y === body.y &&
        anchor.room === scene.room &&
        place.physicsKey === physicsKey &&
        place.anchors.length > 1,
    )
  }

  /** Brings a run that has landed to rest. In a mover's lane it then waits for that mover's next moment. */
  settle(landed: Run, triesLeft = 3): { run: Run; anchor: Anchor } | undefined {
    const settled = movementOf(landed.play).settle(landed)
    if (!settled) return undefined
    const { run, footing } = settled
    const { body, play } = run
    const ridden = riddenBy(play)
    const mover = ridden ?? moversOf(play).find((each) => isInLane(play, each))
    if (!mover) return { run, anchor: anchorOf(play, footing) }

    const [{ x, y }, { scene }] = [body, play]
    for (let left = ticksToMoment(mover, play.roomTicks); left > 0; left--) if (!run.hold({}).step()) return undefined
    const at = ridden ? middleOf(ridden, play) : { x, y }
    if (play.scene !== scene || !(body.grounded || body.climbing)) return undefined
    // A mover has pushed it, scraped it off or picked it up.
    if (Math.abs(at.x - body.x) + Math.abs(at.y - body.y) > 1e-3)
      return triesLeft > 0 ? this.settle(run, triesLeft - 1) : undefined
    const lane = { mover, moment: momentAt(mover, play.roomTicks), isRiding: ridden !== undefined }
    const anchor = anchorOf(play, 'odd')
    const where = ridden ? `${mover.room.name} riding` : anchor.key
    return { run, anchor: { ...anchor, lane, key: `${where} ${mover.room.actors.indexOf(mover)} ${lane.moment}` } }
  }

  knownPlace({ key }: Anchor, { physicsKey }: Physique): Place | undefined {
    return this.#byAnchor.get(physicsKey + key)
  }

  /** The place that an anchor is part of, for a body with this inventory. */
  placeOf(anchor: Anchor, inventory: Physique): Place {
    const { physicsKey } = inventory
    const known = this.knownPlace(anchor, inventory)
    if (known) return known
    const place = new Place(this.#nextId++, physicsKey, anchor.room)
    this.#enrol(place, anchor, inventory)
    const [right = [], left = []] = SIDES.map((side) => this.#walkAlong(place, anchor, side, inventory))
    place.anchors = [...left.reverse(), anchor, ...right]
    return place
  }

  /** The one target of a cell. It may be a cell of a neighbour, since the point is in the pixels of `room`. */
  targetAt(kind: CellTarget['kind'], room: Room, x: number, y: number): CellTarget | undefined {
    const { neighbours } = this.course.sceneOf(room)
    const owner = neighbours.find(({ left, top, right, bottom }) => x >= left && x < right && y >= top && y < bottom)
    if (!owner) return undefined
    const {
      targets,
      room: { cells },
    } = this.#known(owner.room)
    const [column, row] = [cells.columnAt(x - owner.shift.x), cells.rowAt(y - owner.shift.y)]
    const key = 3 * cells.keyOf(column, row) + TARGET_KINDS.indexOf(kind)
    let target = targets.get(key)
    if (!target) {
      const isEventful = isEventfulAt(owner.room, column, row)
      targets.set(key, (target = { kind, room: owner.room, column, row, isEventful, anchors: [] }))
    }
    return target as CellTarget
  }

  targetOf(actor: Actor): Target {
    const { targets } = this.#known(actor.room)
    let target = targets.get(actor)
    if (!target) targets.set(actor, (target = { kind: 'object', room: actor.room, actor }))
    return target
  }

  /** Undefined if nothing has yet come near it. */
  knownFloor(room: Room, column: number, row: number): CellTarget | undefined {
    const {
      targets,
      room: { cells },
    } = this.#known(room)
    return cells.has(column, row) ? (targets.get(3 * cells.keyOf(column, row)) as CellTarget | undefined) : undefined
  }

  /** The keys of the chunks that hold those. */
  knownChunks(room: Room): Set<number> {
    const cells = [...this.#known(room).targets.values()].filter((target) => target.kind !== 'object')
    return new Set(cells.map(({ column, row }) => chunkKey(column, row)))
  }

  /** The floors that a body stands on, or the rungs that it holds. */
  cellsUnder({ body, scene, settings }: PlayState): CellTarget[] {
    const { tileWidth, tileHeight, room } = scene
    const cells = body.climbing ? [] : floorsUnder(scene, body, settings)
    const column = scene.columnAt(body.x)
    for (
      let row = feetRowAt(scene, body.y - settings.height);
      body.climbing && row <= feetRowAt(scene, body.y) + 1;
      row++
    )
      if (hasTraits(scene, LADDER, column, row)) cells.push({ column, row })
    const kind = body.climbing ? 'ladder' : 'floor'
    return cells.flatMap(
      (cell) => this.targetAt(kind, room, (cell.column + 0.5) * tileWidth, (cell.row + 0.5) * tileHeight) ?? [],
    )
  }

  #enrol(place: Place, anchor: Anchor, { progress }: Physique): void {
    this.#byAnchor.set(place.physicsKey + anchor.key, place)
    this.budget.spent += STATES_PER_ANCHOR
    if (!anchor.body.grounded && !anchor.body.climbing) return
    const state = this.stateAt(anchor, progress, startTicksOf(anchor))
    for (const target of this.cellsUnder(state)) {
      target.anchors.push({ place, anchor })
      place.rooms.add(target.room)
    }
  }

  #walkAlong(place: Place, first: Anchor, side: Side, inventory: Physique): Anchor[] {
    const anchors: Anchor[] = []
    if (first.footing !== 'regular' || first.touching.length > 0) return anchors
    const { course, budget } = this
    const isUneventful = (run: Run, touched: readonly Actor[]): boolean => {
      noteSurroundings(place, run.play)
      return (
        touched.length === 0 && !run.hasChangedRoom && !moversOf(run.play).some((mover) => isInLane(run.play, mover))
      )
    }
    const observer: Observer = { course, budget, ticked: isUneventful, isCalm: (play) => this.isCalm(play) }
    const run = new Run(observer, this.stateAt(first, inventory.progress, 0))
    const movement = movementOf(run.play)
    const blockOf = (x: number): number => Math.floor(run.play.scene.columnAt(x) / PLACE_COLUMNS)
    for (;;) {
      const [{ x }, to] = [run.body, movement.nextAnchor(run, side)]
      if (blockOf(to.x) !== blockOf(first.x)) return anchors
      const walk = movement.walkTo(run, () => to)
      if (walk === 'lost' || run.play.scene.columnAt(x) === run.play.scene.columnAt(run.body.x)) return anchors
      const anchor = anchorOf(run.play, 'regular')
      if (this.#byAnchor.has(place.physicsKey + anchor.key)) return anchors
      this.#enrol(place, anchor, inventory)
      anchors.push(anchor)
    }
  }

  #inherit(earlier: Places, changed: KnownRoom[]): void {
    this.#nextId = earlier.#nextId
    const isChanged = (place: Place): boolean =>
      changed.some(({ room }) => place.isUnsettled || place.rooms.has(room) || meets(place.beyond, room))
    for (const place of new Set(earlier.#byAnchor.values())) place.isOutdated = isChanged(place)
    for (const [key, place] of earlier.#byAnchor) if (!place.isOutdated) this.#byAnchor.set(key, place)
    for (const { targets } of this.#rooms.values()) {
      for (const target of targets.values())
        if (target.kind !== 'object') target.anchors = target.anchors.filter(({ place }) => !place.isOutdated)
    }
  }

  #known(room: Room): KnownRoom {
    const known = this.#rooms.get(room)
    if (!known) throw new Error(`The room "${room.name}" is of an earlier proof.`)
    return known
  }
}

const TARGET_KINDS = ['floor', 'ladder', 'hazard']

export function startTicksOf({ lane }: Anchor): number {
  return lane ? ticksAt(lane.mover, lane.moment) : 0
}

/** Records which rooms, and what beyond its own, a place's run has come near. */
export function noteSurroundings(
  place: Place,
  { body: { x, y, grounded }, scene, settings: { width, height } }: PlayState): void {
  const { room } = scene
  if (room !== place.room) place.rooms.add(room)
  const left = x - width / 2 - 1
  const right = x + width / 2 + 1
  // A one-way floor is a ladder's top if there is a ladder under it.
  const isOnOneWay = grounded && hasTraits(scene, ONE_WAY, scene.columnAt(x), scene.rowAt(y + 1))
  const bottom = y + 1 + (isOnOneWay ? scene.tileHeight : 0)
  if (!scene.isInside(left, y - height - 1, right, bottom)) noteBeyond(place, room, { left, right, top: y - height - 1, bottom })
}

/** `area` is in the pixels of `room`. */
export function noteBeyond({ beyond }: Place, room: Room, area: Edges): void {
  beyond.left = Math.min(beyond.left, area.left + room.x)
  beyond.right = Math.max(beyond.right, area.right + room.x)
  beyond.top = Math.min(beyond.top, area.top + room.y)
  beyond.bottom = Math.max(beyond.bottom, area.bottom + room.y)
}

function meets(area: Edges, { x, y, left, top, right, bottom }: Room): boolean {
  return area.left < right + x && area.right > left + x && area.top < bottom + y && area.bottom > top + y
}

function isEventfulAt({ cells, actors, body }: Room, column: number, row: number): boolean {
  const { width, height } = { ...DEFAULT_BODY_SETTINGS, ...body }
  const [x, y] = [(column + 0.5) * cells.tileWidth, row * cells.tileHeight]
  return actors.some((actor) => {
    const { left, top, right, bottom } = isMover(actor) ? laneOf(actor) : actor
    return (
      left <= x + width / 2 + 1 && right >= x - width / 2 - 1 && top <= y + cells.tileHeight && bottom >= y - height - 1
    )
  })
}

function lowestIn(room: KnownRoom['room'] | undefined): number {
  if (!room || room.body.topDown || room.cells.isTopDown) return Infinity
  const { cells, actors } = room
  const chunks = Array.from(cells.chunkKeys, (key) => (chunkRect(key).y + CHUNK_SIDE) * cells.tileHeight)
  const objects = actors.map((actor) => (isMover(actor) ? laneOf(actor) : actor).bottom)
  return room.y + [...chunks, ...objects].reduce((a, b) => Math.max(a, b), room.top)
}

function isSameRoom(a: PlayableRoom, b: PlayableRoom): boolean {
  return a.map === b.map && a.name === b.name && a.x === b.x && a.y === b.y && a.depth === b.depth
}

function anchorOf({ body, scene: { room }, touching }: PlayState, footing: Footing): Anchor {
  const { x, y, climbing } = body
  const key = `${room.name} ${climbing ? 'ladder' : 'floor'} ${Math.round(x * 1024)} ${Math.round(y * 1024)}`
  return { key, room, x, y, body: Object.assign(copyOf(body), { vx: 0, vy: 0 }), touching, footing }
}
