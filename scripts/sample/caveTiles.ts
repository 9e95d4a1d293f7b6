import type { RgbaImage } from '#shared/imaging/image'
import { Drawing, sheetOf, type Rgb } from './Drawing'

export const TILE = 16

/** The first four columns of the sheet are rock. A tile's number there says which sides go on into more rock. */
export const JOINS = { top: 1, right: 2, bottom: 4, left: 8 }

const PAINT = {
  l: 0x9be06a,
  g: 0x56a84f,
  d: 0x2f6e4b,
  w: 0xeafcff,
  c: 0x7fe3f0,
  b: 0x3f9fd6,
  n: 0x2c5fa8,
  h: 0xd9a066,
  t: 0x9c6438,
  u: 0x5e3a2b,
  y: 0xffd95a,
  o: 0xff9b3d,
  r: 0xe2553f,
  s: 0x6f6891,
  k: 0x454066,
  e: 0x14121f,
}

const STONES = [
  [3, 3],
  [11, 2],
  [7, 9],
  [15, 9],
  [2, 13],
  [11, 14],
] as const

/** Cobbles that tile seamlessly, in four shades from the cracks to their lit tops. */
function cobbles([crack, dark, body, lit]: [Rgb, Rgb, Rgb, Rgb]): Drawing {
  const wrap = (distance: number): number => ((distance + TILE * 1.5) % TILE) - TILE / 2
  return new Drawing(TILE, TILE).shade((x, y) => {
    const [nearest, next] = STONES.map(([stoneX, stoneY]) => {
      const [across, down] = [wrap(x - stoneX), wrap(y - stoneY)]
      return { distance: Math.hypot(across, down * 1.2), slope: across * 0.4 + down }
    }).sort((a, b) => a.distance - b.distance)
    if (!nearest || !next || next.distance - nearest.distance < 0.9) return crack
    return nearest.slope < -1.6 ? lit : nearest.slope > 1.4 ? dark : body
  })
}

function rock(joins: number): Drawing {
  const isOpen = (side: number): boolean => (joins & side) === 0
  const isBuried = joins === 15
  const drawing = cobbles(
    isBuried ? [0x2a2742, 0x322e4d, 0x393556, 0x403b60] : [0x2a2742, 0x454066, 0x57517c, 0x6f6891],
  )
  if (isOpen(JOINS.left)) drawing.rect(0, 0, 1, TILE, PAINT.e).rect(1, 0, 1, TILE, 0x8780ab)
  if (isOpen(JOINS.right)) drawing.rect(15, 0, 1, TILE, PAINT.e).rect(14, 0, 1, TILE, 0x393556)
  if (isOpen(JOINS.bottom)) drawing.rect(0, 15, TILE, 1, PAINT.e).rect(1, 14, 14, 1, 0x322e4d)
  const moss = ['llllllllllllllll', 'glggllgglglggllg', 'ggdgggdgggdggggd', 'dd.dgd.ddd.dgdd.', '....d.......d...']
  return isOpen(JOINS.top) ? drawing.letters(0, 0, PAINT, moss) : drawing
}

function standing(rows: string[]): Drawing {
  return new Drawing(TILE, TILE).letters((TILE - (rows[0]?.length ?? 0)) >> 1, TILE - rows.length, PAINT, rows)
}

function hanging(rows: string[]): Drawing {
  return new Drawing(TILE, TILE).letters((TILE - (rows[0]?.length ?? 0)) >> 1, 0, PAINT, rows)
}

const torch = (flame: string[]): Drawing => standing([...flame, '.shs.', '..t..', '.ktk.', '..u..', '.....', '.....'])

/** The last three columns, in reading order. */
const PROPS = {
  wall: cobbles([0x171626, 0x1b1a2d, 0x1e1d32, 0x222138]),
  plank: hanging(['hhhhhhhuhhhhhhhu', 'tttuttteutttttte', 'uuuuuuueuuuuuuue', '..eu........eu..', '...e.........e..']),
  crystal: standing([
    '.....w......',
    '....wcb.....',
    '....wcb.....',
    '....wcbn..w.',
    '.w..ccbn.wcb',
    'wcb.ccbn.ccn',
    'wcbnccbnccbn',
    '.ccncbbncbn.',
    '.cbncbbnbbn.',
    '..bnbbnnbn..',
  ]).outline(),
  torch: torch(['..o..', '.oo..', '.oyo.', 'roywr', '.oyo.']),
  torch2: torch(['...o.', '..oo.', '.oyo.', 'rwyor', '.oyo.']),
  torch3: torch(['.....', '..r..', '.oyo.', 'oywyo', '.oyo.']),
  mushrooms: standing([
    '..rrrr......',
    '.rwrrwr.....',
    'rrrrrrrr.oo.',
    '...wh...oyoo',
    '...wh....w..',
    '...wh....w..',
  ]).outline(),
  grass: standing(['...l......l.', 'l..g...l..g.', '.g.g.l.g.g..', '.gdg.g.gdg.g']),
  vine: hanging([
    '.d...d',
    '.g...g',
    'lg..gd',
    '.d...gl',
    '.gl..d',
    '.d...g',
    'gd..l.',
    '.g....',
    '.dl...',
    '.g....',
    'lg....',
    '.d....',
    '.l....',
  ]),
  stalactite: hanging([
    'ssskk.sskk',
    'sskkk.skk.',
    '.skk..sk..',
    '.skk..sk..',
    '.skk...k..',
    '..sk......',
    '..sk......',
    '..k.......',
    '..k.......',
  ]).outline(),
  chest: standing([
    '.hhhhhhhhhh.',
    'hyttttttttyu',
    'tyttttttttyu',
    'oooooyyooooo',
    'tyuuuyeuuuyu',
    'tyttttttttyu',
    'tyttttttttyu',
    'uouuuuuuuuou',
  ]).outline(),
  pebbles: standing(['..ss......', '.sskk..s..', 'sskkkk.skk']).outline(),
}

export type Prop = keyof typeof PROPS

export function rockPlace(joins: number): [column: number, row: number] {
  return [joins % 4, joins >> 2]
}

export function propPlace(prop: Prop): [column: number, row: number] {
  const index = Object.keys(PROPS).indexOf(prop)
  return [4 + (index % 3), Math.floor(index / 3)]
}

export function caveTiles(): RgbaImage {
  const props = Object.values(PROPS)
  const row = (at: number): Drawing[] => [
    ...[0, 1, 2, 3].map((column) => rock(at * 4 + column)),
    ...props.slice(at * 3, at * 3 + 3),
  ]
  return sheetOf([0, 1, 2, 3].map(row))
}
