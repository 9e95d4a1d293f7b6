import type { RgbaImage } from '#shared/imaging/image'
import type { CollisionKind } from '#shared/map/model'
import { cobbles, hanging, PAINT, ROCK_FACE, standing, TILE } from './brushes'
import { Drawing, sheetOf } from './Drawing'
import { LEVEL_TILES } from './levelTiles'

/** The first four columns of the sheet are rock. A tile's number there says which sides go on into more rock. */
export const JOINS = { top: 1, right: 2, bottom: 4, left: 8 }

function rock(joins: number): Drawing {
  const isOpen = (side: number): boolean => (joins & side) === 0
  const isBuried = joins === 15
  const drawing = new Drawing(TILE, TILE).shade(
    isBuried ? cobbles([0x2a2742, 0x322e4d, 0x393556, 0x403b60]) : ROCK_FACE,
  )
  if (isOpen(JOINS.left)) drawing.rect(0, 0, 1, TILE, PAINT.e).rect(1, 0, 1, TILE, 0x8780ab)
  if (isOpen(JOINS.right)) drawing.rect(15, 0, 1, TILE, PAINT.e).rect(14, 0, 1, TILE, 0x393556)
  if (isOpen(JOINS.bottom)) drawing.rect(0, 15, TILE, 1, PAINT.e).rect(1, 14, 14, 1, 0x322e4d)
  const moss = ['llllllllllllllll', 'glggllgglglggllg', 'ggdgggdgggdggggd', 'dd.dgd.ddd.dgdd.', '....d.......d...']
  return isOpen(JOINS.top) ? drawing.letters(0, 0, PAINT, moss) : drawing
}

const torch = (flame: string[]): Drawing => standing([...flame, '.shs.', '..t..', '.ktk.', '..u..', '.....', '.....'])

/** The next three columns, in reading order. */
const PROPS = {
  wall: new Drawing(TILE, TILE).shade(cobbles([0x171626, 0x1b1a2d, 0x1e1d32, 0x222138])),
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

export function levelTilePlace(kind: CollisionKind): [column: number, row: number] {
  const index = [...LEVEL_TILES.keys()].indexOf(kind)
  return [7 + (index % 3), Math.floor(index / 3)]
}

export function caveTiles(): RgbaImage {
  const props = Object.values(PROPS)
  const row = (at: number): Drawing[] => [
    ...[0, 1, 2, 3].map((column) => rock(at * 4 + column)),
    ...props.slice(at * 3, at * 3 + 3),
    ...[...LEVEL_TILES.values()].slice(at * 3, at * 3 + 3),
  ]
  return sheetOf([0, 1, 2, 3].map(row))
}
