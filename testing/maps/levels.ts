import { collisionCode } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { COLLISION_CHARACTERS } from '#shared/map/collisionKinds'
import { createMap, createObject, createObjectLayer } from '#shared/map/create'
import { COLLISION_KINDS, type GameMap } from '#shared/map/model'

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32
  }
}

/** A map of 16 px cells, in an export's collision characters. `S` is the spawn and `G` a goal, each on a cell's floor. */
export function levelOf(rows: string[], parts: Partial<GameMap> = {}): GameMap {
  const bounds = { x: 0, y: 0, width: rows[0].length, height: rows.length }
  const cells = rows.join('').split('')
  const feetAt = (wanted: string) =>
    cells.flatMap((character, index) =>
      character === wanted ? { x: (index % bounds.width) * 16 + 8, y: Math.floor(index / bounds.width) * 16 + 16 } : [],
    )
  const codes = cells.map((character) => {
    const kind = COLLISION_KINDS.find((each) => COLLISION_CHARACTERS[each] === character)
    return kind && kind !== 'empty' ? collisionCode(kind) : 0
  })
  const objects = feetAt('G').map((at, index) =>
    createObject({ ...at, id: `goal${index}`, name: `door${index}`, type: 'goal', shape: { kind: 'point' } }),
  )
  const layers = [createObjectLayer({ id: 'things', name: 'things', objects })]
  return createMap(undefined, {
    bounds,
    collision: gridFromCells(bounds, codes),
    spawn: feetAt('S')[0],
    layers,
    ...parts,
  })
}

/** Uneven ground with pits, under platforms and pillars. With `allKinds` it has slopes, ladders and hazards too. */
export function randomLevel(
  seed: number,
  width: number,
  height: number,
  allKinds: boolean,
  cellsPerPiece = 20,
): string[] {
  const random = seeded(seed)
  const upTo = (count: number) => Math.floor(random() * count)
  const cells = Array.from({ length: height }, () => Array<string>(width).fill('.'))
  const put = (x: number, y: number, character: string) => {
    if (cells[y]?.[x]) cells[y][x] = character
  }

  for (let x = 0, top = height - 2; x < width;) {
    if (x > 0 && random() < 0.2) x += 1 + upTo(4)
    for (const end = x + 2 + upTo(7); x < end; x++) for (let y = top; y < height; y++) put(x, y, '#')
    top = Math.min(Math.max(top + upTo(5) - 2, height - 6), height - 1)
  }
  const pieces = ['#', '##', '###', '#####', '#######', '--', '----', '------']
  if (allKinds) pieces.push('R##F', 'ab#cd', 'R#', '#cd', 'x', 'xx')
  for (let count = 0; count < (width * height) / cellsPerPiece; count++) {
    const [x, y, roll] = [upTo(width), 2 + upTo(height - 4), random()]
    const length = 2 + upTo(6)
    if (roll < 0.1) for (let down = 0; down < length; down++) put(x, y + down, '#')
    else if (roll < 0.17 && allKinds) for (let down = 0; down < length; down++) put(x, y + down, down ? 'H' : 'T')
    else {
      for (const [across, character] of pieces[upTo(pieces.length)].split('').entries()) {
        put(x + across, y, character)
        if (/[^#-]/.test(character)) put(x + across, y + 1, '#')
      }
    }
  }
  // A long ledge to start on, high enough that most of the level can be fallen or climbed to.
  const [left, ledge] = [Math.floor(width / 2) - 6, Math.floor(height / 3)]
  for (let x = left; x < left + 12; x++) for (let up = 0; up < 4; up++) put(x, ledge - up, up ? '.' : '#')
  put(left + 6, ledge - 1, 'S')
  put(width - 2, height - 8, 'G')
  return cells.map((row) => row.join(''))
}
