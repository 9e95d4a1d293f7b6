import { createObject, createObjectLayer } from '#shared/map/create'
import type { Playable } from '#shared/playtest/playable'
import { levelOf, randomLevel, seeded } from './levels'

export const ABILITIES = {
  boots: { airJumps: 1 },
  cape: { dashSpeed: 320, dashMs: 150 },
  claws: { wallSlideSpeed: 60, wallJumpSpeed: 160 },
}

interface WorldShape {
  across: number
  down: number
  /** Of a room, in cells. */
  width: number
  height: number
  /** Names from `ABILITIES`, or else keys, each of which gets a lock. */
  items: string[]
  /** How many of each. */
  movers: number
  springs: number
  checkpoints: number
  doors: number
  body?: object
  /** The more, the fewer platforms and pillars. */
  cellsPerPiece?: number
}

/** Crowded rooms in a grid. A corridor runs along the bottom of each row, and ladders join the rows at either end. */
export function randomWorld(seed: number, shape: WorldShape): Playable {
  const { across, down, width, height, items, body = {} } = shape
  const random = seeded(seed)
  const upTo = (count: number) => Math.floor(random() * count)
  const rooms = Array.from({ length: across * down }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)]
    const cells = randomLevel(seed * 1000 + index, width, height, true, shape.cellsPerPiece).map((line) =>
      line.replace(/[SG]/g, '.').split(''),
    )
    cells.forEach((line, y) =>
      line.forEach((_cell, x) => {
        const isOuter = (x === 0 && column === 0) || (x === width - 1 && column === across - 1)
        const isCorridor = y >= height - 5 && y < height - 1
        if (y === 0 || y === height - 1 || x === 0 || x === width - 1) line[x] = isCorridor && !isOuter ? '.' : '#'
        else if (isCorridor) line[x] = '.'
      }),
    )
    for (const x of [column === 0 && 3, column === across - 1 && width - 4].filter(Boolean)) {
      for (let y = row === 0 ? height - 1 : 0; y < height - 1; y++)
        cells[y].splice(x - 1, 3, ...(y ? '.H.' : '#H#').split(''))
      if (row < down - 1) cells[height - 1][x] = 'T'
    }
    return { name: `room${index}`, x: column * width * 16, y: row * height * 16, cells, objects: [] }
  })

  let count = 0
  function put(room, behavior, box) {
    const object = createObject({
      id: `o${count++}`,
      name: behavior.kind,
      shape: { kind: 'rectangle' },
      width: 16,
      height: 16,
      ...box,
    })
    room.objects.push({ ...object, behavior })
    return room.objects.at(-1)
  }
  const anyRoom = () => rooms[upTo(rooms.length)]
  const onCorridor = () => ({ x: (6 + upTo(width - 12)) * 16, y: (height - 2) * 16 })
  const onLedge = ({ cells }) => {
    const ledges = cells.flatMap((line, y) =>
      line.flatMap((cell, x) =>
        cell === '.' && cells[y + 1]?.[x] === '#' && cells[y - 1]?.[x] === '.' ? { x: x * 16, y: y * 16 } : [],
      ),
    )
    return ledges[upTo(ledges.length)]
  }

  for (const gives of items) {
    put(anyRoom(), { kind: 'pickup', gives, ...(ABILITIES[gives] && { body: ABILITIES[gives] }) }, onCorridor())
    const gate = { x: (width - 1) * 16, y: (height - 5) * 16, height: 64 }
    if (!ABILITIES[gives]) put(anyRoom(), { kind: 'lock', needs: gives, consumes: random() < 0.5 }, gate)
  }
  for (let left = shape.movers; left > 0; left--) {
    const path = [[(upTo(9) - 4) * 16, -upTo(6) * 16 - 8]]
    const mover = { kind: 'mover', acts: ['oneWay', 'blocked', 'hazard'][left % 3], path, periodMs: 1500 + upTo(3000) }
    put(anyRoom(), mover, { x: (6 + upTo(width - 12)) * 16, y: (7 + upTo(height - 11)) * 16, width: 32, height: 8 })
  }
  for (const [behavior, many] of [
    [{ kind: 'spring', height: 100 }, shape.springs],
    [{ kind: 'checkpoint' }, shape.checkpoints],
  ]) {
    for (const room of Array.from({ length: many }, anyRoom)) put(room, behavior, onLedge(room))
  }
  for (let left = shape.doors; left > 0; left--) {
    const ends = [anyRoom(), anyRoom()].map((room) => ({ room, door: put(room, { kind: 'door' }, onLedge(room)) }))
    ends.forEach(
      ({ door }, end) => (door.behavior = { kind: 'door', to: ends[1 - end].door.id, room: ends[1 - end].room.name }),
    )
  }
  put(rooms.at(-1), { kind: 'goal' }, onCorridor())

  return rooms.map(({ cells, objects, ...place }) => {
    const layers = [createObjectLayer({ id: 'acts', name: 'acts', objects })]
    const parts = { body, layers, spawn: { x: 24, y: (height - 1) * 16 } }
    return {
      ...place,
      depth: 0,
      map: levelOf(
        cells.map((line) => line.join('')),
        parts,
      ),
    }
  })
}
