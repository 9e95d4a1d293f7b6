// The objects that act: their art, which is one sprite, and their types.

import { range } from 'es-toolkit'
import { derivedId } from '#shared/base/ids'
import type { ProjectTypes, TypeDefinition } from '#shared/types/model'
import { looksOfBehavior, readyMadeType, type ReadyMade } from '#shared/types/readyMade'
import { TILE } from '../brushes'
import { Drawing } from '../Drawing'
import type { DrawnAnimation } from '../drawn'
import { INK } from './paint'

const CELL = { width: 56, height: 40 }
export const THINGS_PIVOT = { x: CELL.width / 2, y: 34 }

/** Centred over the pivot, and `lift` pixels above it. */
function standing(rows: string[], lift = 0): Drawing {
  const left = THINGS_PIVOT.x - ((rows[0]?.length ?? 0) >> 1)
  return new Drawing(CELL.width, CELL.height).letters(left, THINGS_PIVOT.y - rows.length - lift, INK, rows).outline()
}

const KEY = ['.wyyo.........', 'wyooyo........', 'yo..yyyywyyyyo', 'yo..yoaaaoyaya', 'oyyyoa....y.y.', '.aooa.....a.a.']
const BOOTS = [
  'w.....hhhhh...',
  'ww....yyyyo...',
  'lww...ppprq...',
  '.lwww.ppprq...',
  'w.lwwwppprq...',
  '.wwllwpyprq...',
  '..llsspppprr..',
  '......ppppppp.',
  '.....rpppppppr',
  '.....rrrrrrrrq',
  '.....hhh.hhhht',
]
const CROWN = [
  'w.....ww.....w',
  'yo...wyyo...yo',
  'yyo..yyyo..yyo',
  'ywyoyyppyoyyyo',
  'ywyyyyprryyyoo',
  'yyyyyyyyyyyyoa',
  'aaaaaaaaaaaaaa',
  'ycyyoybbyoycoa',
  'oooooooooooaaa',
]
const BARS = 'sd.sd..sd..sd.sd'
const BAND = ['llllllllllllllll', 'mwmmmmmmmmmmmmwd']
const PADLOCK = [
  'sd.sd.llll.sd.sd',
  'sd.sdl.sd.lsd.sd',
  'sd.sdl.sd.lsd.sd',
  'sd.ewyyyyyyoe.sd',
  'llleyyyeeyyoelll',
  'mwmeyyyeeyyoemwd',
  'sd.eyyyyeyyoe.sd',
  'sd.eyyyyeyooe.sd',
  'sd.eoaaaaaaae.sd',
]
const bars = (count: number): string[] => range(count).map(() => BARS)
const GATE = [...bars(3), ...BAND, ...bars(6), ...PADLOCK, ...bars(6), ...BAND, ...bars(4)]
const SPRING = [
  '.pppppppppppp.',
  'pwwppppppppppr',
  'qrrrrrrrrrrrrq',
  '...llllllsm...',
  '....dd..dd....',
  '...llllllsm...',
  '.mssssssssmmd.',
]

/** A pickup bobs, and glints now and then. */
function floating(rows: string[]): Drawing[] {
  const glints = [[], ['', '..w'], ['..w', '.wyw', '..w'], ['..w..', '.....', 'w.w.w', '.....', '..w..']]
  return [2, 3, 4, 4, 3, 2].map((lift, frame) =>
    standing(rows, lift).letters(THINGS_PIVOT.x + 4, THINGS_PIVOT.y - rows.length - 9, INK, glints[frame] ?? []),
  )
}

function flag(moment: number): Drawing {
  const { x: pole, y: ground } = THINGS_PIVOT
  return new Drawing(CELL.width, CELL.height)
    .shade((x, y) => {
      const [along, wave] = [x - pole, Math.sin((x - pole) / 2.2 - (moment * Math.PI) / 2)]
      const off = Math.abs(y - (ground - 22) - (wave * along) / 9)
      return along >= 0 && off < 4.5 - along / 3.6 ? (wave > 0.2 ? INK.o : INK.y) : undefined
    })
    .rect(pole - 2, ground - 27, 1, 27, INK.h)
    .rect(pole - 1, ground - 27, 1, 27, INK.u)
    .letters(pole - 4, ground - 2, INK, ['.slsm.', 'mssmdd'])
    .outline()
}

/** Its deck is the top of its box, half a cell above the pivot. */
function ferry(flame: string): Drawing {
  const { x: middle, y: keel } = THINGS_PIVOT
  const strakes = [INK.h, INK.t, INK.r, INK.q, INK.t, INK.t, INK.u, INK.t, INK.u, INK.u, INK.v]
  return new Drawing(CELL.width, CELL.height)
    .shade((x, y) => {
      const [out, down] = [Math.abs(x + 0.5 - middle), y - keel + 8]
      if (down < 0) return out > 21 - down * 0.7 && out < 25 - down * 0.3 && down > -5 ? INK.h : undefined
      if (out > 25 - down ** 2 / 14) return undefined
      return down === 2 && x % 6 === 0 ? INK.y : strakes[down]
    })
    .rect(middle - 19, keel - 31, 1, 23, INK.t)
    .rect(middle - 19, keel - 31, 6, 1, INK.t)
    .letters(middle - 16, keel - 30, INK, ['..d..', '.ddd.', `o${flame}o`, `o${flame}o`, 'aoyoa', '.ddd.'])
    .outline()
}

function dust(age: number): Drawing {
  const drawing = new Drawing(CELL.width, CELL.height)
  for (const side of [-1, 1]) {
    const [x, y] = [THINGS_PIVOT.x + side * (5 + 2.5 * age), THINGS_PIVOT.y - 2 - age / 2]
    drawing.disc(x, y, 2.6 - 0.55 * age, INK.l).disc(x + side, y - 1, 1.6 - 0.4 * age, INK.w)
  }
  return drawing
}

export function thingAnimations(): DrawnAnimation[] {
  const looping = (name: string, drawings: Drawing[]): DrawnAnimation => ({
    name,
    mode: 'loop',
    durationMs: 140,
    frames: drawings.map((drawing) => ({ drawing })),
  })
  return [
    looping('key', floating(KEY)),
    looping('boots', floating(BOOTS)),
    looping('crown', floating(CROWN)),
    looping('lock', [standing(GATE)]),
    looping('spring', [standing(SPRING)]),
    looping('checkpoint', range(4).map(flag)),
    looping('ferry', ['ywy', 'wwy'].map(ferry)),
    { ...looping('dust', range(4).map(dust)), mode: 'once', durationMs: 60 },
  ]
}

/** The editor's ready-made types, with the sprite in `file` as their art. */
export function thingTypes(file: string): ProjectTypes {
  const ready = (name: ReadyMade): TypeDefinition => readyMadeType(name, { width: TILE, height: TILE })
  function drawn(type: TypeDefinition, name = type.name, behavior?: TypeDefinition['behavior']): TypeDefinition {
    const art = { kind: 'sprite', file, animation: name } as const
    const size = type.size ?? { width: TILE, height: TILE }
    return { ...type, name, art, size, pivot: { x: 0.5, y: 1 }, behavior: { ...type.behavior, ...behavior } }
  }
  const goal = { kind: 'goal' as const, after: ['boots', 'key'] }
  const types = [
    drawn(ready('boots')),
    drawn(ready('key')),
    drawn(ready('lock')),
    drawn({ id: derivedId('crown'), name: 'crown', ...looksOfBehavior(goal), behavior: goal, fields: [] }),
    drawn(ready('checkpoint')),
    drawn(ready('spring'), 'spring', { height: 5 * TILE }),
    drawn(ready('platform'), 'ferry', { path: [[9 * TILE, 0]], periodMs: 6000 }),
  ]
  return { kind: 'types', types, enums: [] }
}
