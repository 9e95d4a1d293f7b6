import { isEqual, isNotNil, range, union, xor } from 'es-toolkit'
import { CHUNK_SIDE, chunkRect } from '../../../map/cellGrid'
import type { GameMap } from '../../../map/model'
import { DEFAULT_BODY_SETTINGS } from '../../../runtime/bodySettings'
import { LADDER } from '../../../runtime/cellKinds'
import { Course, type PlayState } from '../../../runtime/course'
import type { BodySettings, Cell } from '../../../runtime/index'
import { extentOfActor, overlap, readRooms, type Actor, type Room } from '../../../runtime/rooms'
import { reachesInto } from '../../../runtime/scene'
import { sourcesOf, type Playable, type PlayableRoom } from '../../playable'
import { StaticZone } from '../moves/StaticZone'
import { CellTable } from '../moves/CellTable'
import { feetRowAt, floorsUnder, hasTraits } from '../moves/floors'
import { Inventories } from './Inventory'
import type { CellTarget, PlacedAnchor, Target } from './Place'
import { FloodGrid } from './FloodGrid'

/** A room, with what is known of it. It passes from proof to proof for as long as it is not edited. */
interface KnownRoom {
  source: PlayableRoom
  room: Room & { cells: CellTable }
  /** Which of its objects mattered when its places were found. */
  relevance: boolean[]
  cells: Map<number, CellTarget>
  objects: Map<Actor, Target>
  /** The budget spent on optional moves. */
  spent: { states: number }
}

const CELL_KINDS = ['floor', 'ladder', 'hazard']
const NO_ANCHORS: readonly PlacedAnchor[] = []

/** The rooms of one proof, and the targets in them. */
export class ProofRooms {
  readonly course: Course
  readonly inventories: Inventories
  /**
   * The rooms removed or added since the earlier proof, and those that their objects reach into. Undefined if nothing
   * of that proof can be reused.
   */
  readonly changed: Room[] | undefined

  readonly #rooms: Map<Room, KnownRoom>
  readonly #floodGrids = new Map<string, FloodGrid>()
  /** Each room has settings of its own. */
  readonly #staticZones = new WeakMap<BodySettings, StaticZone>()
  #lastStaticZone: StaticZone | undefined
  /** In the world's pixels. */
  readonly #lowestY: number

  constructor(playable: Playable, earlier?: ProofRooms) {
    const fresh = readRooms(...sourcesOf(playable))
    const inventories = new Inventories(fresh)
    const isAlike =
      earlier?.inventories.hasAbilities === inventories.hasAbilities && earlier.#rooms.size > 1 && fresh.length > 1
    const before = isAlike ? [...earlier.#rooms.values()] : []
    function know(room: Room, index: number): KnownRoom {
      const source = playable[index] ?? playable[0]
      const relevance = room.actors.map((actor) => inventories.matters(actor))
      const same = before.find((each) => isSameRoom(each.source, source) && isEqual(each.relevance, relevance))
      const cells = same?.room.cells ?? new CellTable(source.map)
      return (
        same ?? {
          source,
          room: Object.assign(room, { cells }),
          relevance,
          cells: new Map(),
          objects: new Map(),
          spent: { states: 0 },
        }
      )
    }

    const first = know(fresh[0], 0)
    const others = fresh.slice(1).map((room, index) => know(room, index + 1))
    const known = [first, ...others]
    this.#rooms = new Map(known.map((each) => [each.room, each]))
    this.course = new Course([first.room, ...others.map(({ room }) => room)])
    this.inventories = new Inventories(this.course.rooms)
    const edited = xor(before, known).map(({ room }) => room)
    const overhung = this.course.rooms.filter((room) => edited.some((other) => reachesInto(other, room)))
    this.changed = isAlike ? union(edited, overhung) : undefined
    // In a world no fall is cut short, since that result would be reused after an edit to the room below.
    this.#lowestY = others.length === 0 ? lowestIn(first.room) : Infinity
    // Runs that places keep still refer to it.
    if (earlier) earlier.#floodGrids.clear()
  }

  cellTableOf(room: Room): CellTable {
    return this.#known(room).room.cells
  }

  mapOf(room: Room): GameMap {
    return this.#known(room).source.map
  }

  spentIn(room: Room): { states: number } {
    return this.#known(room).spent
  }

  staticZoneOf(play: PlayState): StaticZone {
    return this.#lastStaticZone?.settings === play.settings ? this.#lastStaticZone : this.#findStaticZone(play)
  }

  floodGridOf({ scene, settings }: PlayState): FloodGrid {
    const key = `${settings.height} ${scene.room.name}`
    const grid =
      this.#floodGrids.get(key) ?? new FloodGrid(scene, settings, (kind, cell) => this.targetAt(kind, scene.room, cell))
    this.#floodGrids.set(key, grid)
    return grid
  }

  /** Feet below this have nothing left to land on or to touch. */
  depthOf({ scene, settings }: PlayState): number {
    return this.#lowestY - scene.room.y + settings.height + (1 + settings.airJumps) * settings.jumpHeight
  }

  /** The one target of a cell. The cell is counted on the grid of `room`, and may lie in a neighbour. */
  targetAt(kind: CellTarget['kind'], room: Room, cell: Cell): CellTarget | undefined {
    if (room.cells.has(cell.column, cell.row)) return this.#ownTargetAt(kind, room, cell)
    const [x, y] = [(cell.column + 0.5) * room.cells.tileWidth, (cell.row + 0.5) * room.cells.tileHeight]
    const { neighbours } = this.course.sceneOf(room)
    const owner = neighbours.find(({ left, top, right, bottom }) => x >= left && x < right && y >= top && y < bottom)
    if (!owner) return undefined
    const { cells } = owner.room
    return this.#ownTargetAt(kind, owner.room, {
      column: cells.columnAt(x - owner.shift.x),
      row: cells.rowAt(y - owner.shift.y),
    })
  }

  #ownTargetAt(kind: CellTarget['kind'], room: Room, { column, row }: Cell): CellTarget {
    const known = this.#known(room)
    const table = known.room.cells
    const key = keyOf(kind, table, column, row)
    let target = known.cells.get(key)
    if (!target) {
      const isNearObject = isNearObjectAt(room, column, row)
      known.cells.set(key, (target = { kind, room, column, row, isNearObject, listedIn: 0, anchors: NO_ANCHORS }))
    }
    return target
  }

  targetOf(actor: Actor): Target {
    const { objects } = this.#known(actor.room)
    const target = objects.get(actor) ?? { kind: 'object', room: actor.room, actor }
    objects.set(actor, target)
    return target
  }

  /** Undefined if nothing has yet come near it. */
  knownCell(kind: CellTarget['kind'], room: Room, column: number, row: number): CellTarget | undefined {
    const known = this.#known(room)
    const table = known.room.cells
    return table.has(column, row) ? known.cells.get(keyOf(kind, table, column, row)) : undefined
  }

  knownCells(room: Room): Iterable<CellTarget> {
    return this.#known(room).cells.values()
  }

  /** The floors that a body stands on, or the rungs that it holds. */
  cellsUnder({ body, scene, settings }: PlayState): CellTarget[] {
    if (!body.climbing)
      return floorsUnder(scene, body, settings)
        .map((cell) => this.targetAt('floor', scene.room, cell))
        .filter(isNotNil)
    const column = scene.columnAt(body.x)
    return range(feetRowAt(scene, body.y - settings.height), feetRowAt(scene, body.y) + 2)
      .filter((row) => hasTraits(scene, LADDER, column, row))
      .flatMap((row) => this.targetAt('ladder', scene.room, { column, row }) ?? [])
  }

  #findStaticZone(play: PlayState): StaticZone {
    const { scene, settings } = play
    const lowestY = this.#rooms.size === 1 ? this.depthOf(play) : undefined
    const zone =
      this.#staticZones.get(settings) ?? new StaticZone(scene, this.cellTableOf(scene.room), settings, lowestY)
    this.#staticZones.set(settings, zone)
    return (this.#lastStaticZone = zone)
  }

  #known(room: Room): KnownRoom {
    const known = this.#rooms.get(room)
    if (!known) throw new Error(`The room "${room.name}" is of an earlier proof.`)
    return known
  }
}

function keyOf(kind: CellTarget['kind'], table: CellTable, column: number, row: number): number {
  return CELL_KINDS.length * table.keyOf(column, row) + CELL_KINDS.indexOf(kind)
}

function isSameRoom(a: PlayableRoom, b: PlayableRoom): boolean {
  return a.map === b.map && a.name === b.name && a.x === b.x && a.y === b.y && a.depth === b.depth
}

function isNearObjectAt({ cells, actors, body }: Room, column: number, row: number): boolean {
  const { width = DEFAULT_BODY_SETTINGS.width, height = DEFAULT_BODY_SETTINGS.height } = body
  const x = (column + 0.5) * cells.tileWidth
  const y = row * cells.tileHeight
  const standing = {
    left: x - width / 2 - 1,
    right: x + width / 2 + 1,
    top: y - height - 1,
    bottom: y + cells.tileHeight,
  }
  return actors.some((actor) => overlap(extentOfActor(actor), standing))
}

function lowestIn(room: KnownRoom['room']): number {
  const { cells, actors, body } = room
  if (body.topDown || cells.isTopDown) return Infinity
  const chunks = Array.from(cells.chunkKeys, (key) => (chunkRect(key).y + CHUNK_SIDE) * cells.tileHeight)
  const objects = actors.map((actor) => extentOfActor(actor).bottom)
  return room.y + [...chunks, ...objects].reduce((a, b) => Math.max(a, b), room.top)
}
