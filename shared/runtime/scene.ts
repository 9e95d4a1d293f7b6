import { type CellShape, EMPTY_SHAPE, HAZARD, LADDER, OBSTACLE, PARTIAL, shapeOf } from './cellKinds.js'
import { Cells, type Extent } from './cells.js'
import { Path } from './path.js'
import { type Actor, type Edges, isKind, overlap, type Room, shifted } from './rooms.js'
import type { Offset } from './track.js'

/** A lock or a mover, as a grid of one cell. */
export class Block extends Cells {
  readonly shape: CellShape
  readonly #home: Offset

  constructor(
    readonly actor: Actor,
    shift: Offset,
  ) {
    const { left, top, right, bottom, behavior } = actor
    const shape = shapeOf(behavior.kind === 'mover' ? behavior.acts : 'blocked')
    const size = { tileWidth: Math.max(right - left, 1), tileHeight: Math.max(bottom - top, 1), width: 1, height: 1 }
    super(size, () => shape)
    this.shape = shape
    this.#home = { x: left + shift.x, y: top + shift.y }
    this.moveTo({ x: 0, y: 0 })
  }

  /** Takes an offset from its own place. */
  moveTo({ x, y }: Offset): void {
    this.x = this.#home.x + x
    this.y = this.#home.y + y
  }
}

/** A room, with its edges in another room's pixels. */
export interface Neighbour extends Edges {
  room: Room
  shift: Offset
  /** Its cells lie on the other room's grid. */
  isAligned: boolean
}

const LADDER_SHAPE = shapeOf('ladder')

/**
 * All that a body can run into while it is in one room, in that room's pixels: the cells of every room of its depth,
 * and their locks and movers. What does not lie on the room's grid is laid over it.
 */
export class Scene extends Cells {
  /** The room itself comes first. */
  readonly neighbours: readonly Neighbour[]
  /** Those with an object that can be touched from inside the room. */
  readonly reachingIn: readonly Neighbour[]
  /** Those of the room itself. Other rooms' stand at their own places. */
  readonly movers: readonly Block[]
  override readonly path = new Path()
  readonly hasLocks: boolean
  /** A mover that carries or pushes the body is not in its way. */
  ignored: Block | undefined

  readonly #all: Cells[]
  #overlaid: Cells[] = []
  /** The part of `#overlaid` that can be met inside the room. */
  #inside: Cells[] = []
  #opened: readonly Actor[] | undefined

  constructor(
    readonly room: Room,
    rooms: readonly Room[],
  ) {
    const others = rooms.filter((other) => other !== room && other.depth === room.depth)
    const neighbours = [room, ...others].map((other) => neighbourOf(room, other))
    super(extentOf(room, neighbours), (column, row) => shapeAmong(neighbours, room.cells, column, row))
    this.neighbours = neighbours
    this.reachingIn = neighbours.filter((each) => each.room === room || reachesInto(each.room, room))
    this.mayBeUnknown = neighbours.some((each) => each.room.cells.mayBeUnknown)
    const blocks = neighbours.flatMap(({ room: { actors }, shift }) =>
      actors.filter((actor) => isKind(actor, 'lock') || isKind(actor, 'mover')).map((actor) => new Block(actor, shift)),
    )
    this.movers = blocks.filter(({ actor }) => actor.room === room && actor.track)
    this.hasLocks = blocks.some(({ actor }) => !actor.track)
    this.#all = [...neighbours.filter(({ isAligned }) => !isAligned).map(shiftedCells), ...blocks]
    this.open([])
  }

  /** Makes the locks among these actors open, and all others closed. */
  open(opened: readonly Actor[]): void {
    if (opened === this.#opened) return
    this.#opened = opened
    const { left, top, right, bottom } = this.room
    this.#overlaid = this.#all.filter((grid) => !(grid instanceof Block && opened.includes(grid.actor)))
    this.#inside = this.#overlaid.filter(
      (grid) => (grid instanceof Block && grid.actor.room === this.room) || grid.meets(left, top, right, bottom),
    )
  }

  isInside(left: number, top: number, right: number, bottom: number): boolean {
    const { room } = this
    return left >= room.left && right <= room.right && top >= room.top && bottom <= room.bottom
  }

  override shapeAt(column: number, row: number): CellShape {
    const own = this.room.cells
    return own.has(column, row) ? own.shapeAt(column, row) : super.shapeAt(column, row)
  }

  override gridsIn(left: number, top: number, right: number, bottom: number): readonly Cells[] {
    let grids = super.gridsIn(left, top, right, bottom)
    const overlaid = this.isInside(left, top, right, bottom) ? this.#inside : this.#overlaid
    for (const grid of overlaid) {
      if (grid !== this.ignored && grid.meets(left, top, right, bottom)) grids = [...grids, grid]
    }
    return grids
  }

  override traitsIn(left: number, top: number, right: number, bottom: number): number {
    const isInside = this.isInside(left, top, right, bottom)
    let traits = isInside
      ? this.room.cells.traitsIn(left, top, right, bottom)
      : super.traitsIn(left, top, right, bottom)
    for (const grid of isInside ? this.#inside : this.#overlaid) {
      if (grid === this.ignored || !grid.meets(left, top, right, bottom)) continue
      const own = grid.traitsIn(left, top, right, bottom)
      traits |= (own & OBSTACLE ? PARTIAL : 0) | (own & HAZARD)
    }
    return traits
  }
}

/** Whether any of a room's actors lies over another room of its depth. */
export function reachesInto(room: Room, other: Room): boolean {
  const shift = { x: room.x - other.x, y: room.y - other.y }
  return room.depth === other.depth && room.actors.some((actor) => overlap(shifted(actor, shift), other))
}

function neighbourOf(own: Room, room: Room): Neighbour {
  const [x, y] = [room.x - own.x, room.y - own.y]
  const { tileWidth, tileHeight } = own.cells
  const isSameSize = room.cells.tileWidth === tileWidth && room.cells.tileHeight === tileHeight
  const isAligned = isSameSize && x % tileWidth === 0 && y % tileHeight === 0
  const shift = { x, y }
  return { room, shift, isAligned, ...shifted(room, shift) }
}

function extentOf({ cells: { tileWidth, tileHeight } }: Room, neighbours: Neighbour[]): Extent {
  const originColumn = Math.floor(Math.min(...neighbours.map(({ left }) => left)) / tileWidth)
  const originRow = Math.floor(Math.min(...neighbours.map(({ top }) => top)) / tileHeight)
  const width = Math.ceil(Math.max(...neighbours.map(({ right }) => right)) / tileWidth) - originColumn
  const height = Math.ceil(Math.max(...neighbours.map(({ bottom }) => bottom)) / tileHeight) - originRow
  return { tileWidth, tileHeight, originColumn, originRow, width, height }
}

/** Of a room off the grid it gives only the ladders, which are climbed by rows. */
function shapeAmong(neighbours: Neighbour[], own: Cells, column: number, row: number): CellShape {
  if (own.has(column, row)) return own.shapeAt(column, row)
  const x = (column + 0.5) * own.tileWidth
  const y = (row + 0.5) * own.tileHeight
  for (const { left, top, right, bottom, room, shift, isAligned } of neighbours) {
    if (x < left || y < top || x >= right + own.tileWidth || y >= bottom + own.tileHeight) continue
    const itsColumn = room.cells.columnAt(x - shift.x)
    const itsRow = room.cells.rowAt(y - shift.y)
    if (!room.cells.has(itsColumn, itsRow)) continue
    const shape = room.cells.shapeAt(itsColumn, itsRow)
    if (isAligned) return shape
    if (shape.traits & LADDER) return LADDER_SHAPE
  }
  return EMPTY_SHAPE
}

function shiftedCells({ room: { cells }, shift }: Neighbour): Cells {
  const { tileWidth, tileHeight, firstColumn: originColumn, firstRow: originRow } = cells
  const size = { width: cells.lastColumn + 1 - originColumn, height: cells.lastRow + 1 - originRow }
  const extent = { tileWidth, tileHeight, originColumn, originRow, ...size }
  return Object.assign(new Cells(extent, (column, row) => cells.shapeAt(column, row)), shift)
}
