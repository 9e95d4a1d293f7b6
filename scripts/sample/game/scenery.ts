import { range } from 'es-toolkit'
import { TILE } from '../brushes'
import { Drawing } from '../Drawing'
import { chanceAt, INK, LEAF, SKY, toneOf, WOOD } from './paint'

const standing = (rows: string[]): Drawing => new Drawing(TILE, TILE).letters(2, TILE - rows.length, INK, rows)
const hanging = (rows: string[]): Drawing => new Drawing(TILE, TILE).letters(3, 0, INK, rows)

export const PLANTS = [
  ['...L........', 'L..g....L...', '.g.g.L..g..L', '.gGg.g.Gg.g.'],
  ['.......L....', '..L....g.L..', '..g.L.Gg.g..'],
  ['..w.........', '.wyw....p...', '..w....pyp..', '..G.....p...', '.gG..L..G...', '..Gg.g.gG.L.'],
  ['......L.....', '..L...g..L..', '..g..Lg.g...', 'L.Gg.gG.g...', '.gGG.GGgG..L', '.GGDgGDGG.g.'],
].map(standing)

export const VINES = [
  ['.D....D', '.G....G', 'gG...GD', '.D....Gg', '.Gg...D', '.D....g', 'GD', '.G', '.Dg', '.G', 'gG', '.D', '.g'],
  ['..D..D..D', '..G.gG..G', '.gD..D..g', '..G..Gg', '.....D', '....gG', '.....g'],
].map(hanging)

export const CRYSTALS = [
  [
    '....w.......',
    '...wcb......',
    '...ccb......',
    '...ccbn..w..',
    'w..ccbn.wcb.',
    'cb.cbbn.cbn.',
    'cbncbnncbbn.',
    '.bnbbnNbbn..',
  ],
  ['...ccc......', '.cwcccbb....', 'bcccbbbbn...', '...ls....cc.', '...ls...cbbn', '...ls....s..'],
].map((rows) => standing(rows).outline())

export const STALACTITES = [
  ['mmddk.mdk', 'mddkk.mdk', '.mdk..mk.', '.mdk...k.', '.mk......', '..k......', '..k......'],
].map((rows) => hanging(rows).outline())

export const TORCH = [
  ['...p...', '..po...', '..oop..', '.poyo..', '.oywop.', '..oyo..'],
  ['.......', '....p..', '...op..', '..oyop.', '.powyo.', '..oyo..'],
  ['..p....', '.......', '..pop..', '.poyop.', '.oywyo.', '..oyo..'],
].map((flame) =>
  new Drawing(TILE, TILE).letters(4, 1, INK, [...flame, '.slsmd.', '..mdk..', '...t...', '..dud..', '...u...']),
)

type Clump = readonly [x: number, y: number, radius: number]

/** Round clumps of leaves, each lit from the top right and lying over those before it. */
function foliage(drawing: Drawing, clumps: Clump[]): Drawing {
  for (const [middleX, middleY, radius] of clumps) {
    drawing.shade((x, y) => {
      const leaf = chanceAt(9, (x + (y & 2)) >> 2, y >> 1)
      const [dx, dy] = [(x - middleX) / radius, (1.25 * (y - middleY)) / radius]
      if (Math.hypot(dx, dy) > 0.88 + 0.2 * leaf) return undefined
      return toneOf(LEAF, 1.6 + 0.7 * dx - 1.6 * dy + 1.1 * leaf)
    })
  }
  return drawing
}

function tree(): Drawing {
  const drawing = new Drawing(5 * TILE, 5 * TILE)
    .line([38, 56], [24, 38], WOOD[0], 3)
    .line([41, 52], [56, 36], WOOD[1], 3)
    .shade((x, y) => {
      const side = (x - 40 - 2 * Math.sin(y / 9)) / (4 + Math.max(y - 70, 0) ** 2 / 18)
      if (y < 30 || Math.abs(side) > 1) return undefined
      return toneOf(WOOD, (y < 50 ? 0.5 : 1.1) + side + 0.6 * chanceAt(10, x, y >> 2))
    })
  return foliage(drawing, [
    [40, 15, 16],
    [23, 23, 14],
    [57, 23, 14],
    [40, 30, 15],
    [14, 37, 11],
    [66, 37, 11],
    [27, 39, 10],
    [53, 40, 9],
  ]).outline()
}

const SHAFT = ['..kdmmsmsdd.', '..kdmmsmsdd.', '..kdmmsmsdd.', '..kdmdsmsdd.']
const COLUMN = [
  '.......gL...',
  '......GggL..',
  '....s.mGsg..',
  '..kdsmsDsGd.',
  '..kdmmsmsDd.',
  ...range(3).flatMap(() => SHAFT),
  '..kkkddddkk.',
  ...range(2).flatMap(() => SHAFT),
  '.ddmmssslssm',
  '.kkddmmmmmdd',
  'ddmmmssssllsm',
  'kkdddmmmmmmdd',
]

const BANNER = [
  'oyyyyyyyyo',
  '.qrrrrrrq.',
  '.rppppppr.',
  '.rppppppr.',
  '.ryppyppy.',
  '.ryyyyyyy.',
  '.royyyyyo.',
  '.rppppppr.',
  ...range(6).map(() => '.rpprpppr.'),
  '.rrprrprr.',
  '.rrrq.rrr.',
  '.rrq...rr.',
  '.oq.....o.',
]

function archedWindow(): Drawing {
  return new Drawing(TILE, 2 * TILE).shade((x, y) => {
    const out = Math.hypot(x - 7.5, Math.min(y - 10, 0))
    if (out > 6 || y > 25) return undefined
    if (out > 4.2 || y > 23) return y > 23 ? INK.m : INK.d
    return x === 8 || y === 14 ? INK.e : toneOf(SKY, 1 + y / 3.6)
  })
}

/** What is placed by hand. Each is a whole number of tiles. */
export const PROPS = {
  tree: tree(),
  bush: foliage(new Drawing(2 * TILE, TILE), [
    [16, 10, 9],
    [8, 14, 7],
    [24, 14, 7],
  ]).outline(),
  column: new Drawing(TILE, 2 * TILE).letters(1, 2 * TILE - COLUMN.length, INK, COLUMN).outline(),
  banner: new Drawing(TILE, 2 * TILE).letters(3, 3, INK, BANNER).outline(),
  window: archedWindow(),
}
