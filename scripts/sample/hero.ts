import type { BoxData } from '#shared/runtime/spriteData'
import { Drawing } from './Drawing'
import type { DrawnAnimation, DrawnFrame } from './sheetSprite'

const PAINT = {
  y: 0xffd95a,
  o: 0xe8a23a,
  w: 0xfffbe8,
  f: 0xffcfa3,
  p: 0xe39b7b,
  h: 0x6b3b2e,
  e: 0x14121f,
  r: 0xe2553f,
  c: 0x4f9be0,
  b: 0x3565ad,
  t: 0x8a5a3a,
  i: 0xcfd4e0,
}

const HEAD = [
  '...yyyy....',
  '.yywyyyyoi.',
  '.ywyyyyyoww',
  'oyyyyyyyoi.',
  'ooooooooooo',
  '.hhhffffff.',
  '.hhpffefef.',
  '.hppffefef.',
  '..hppffff..',
]
const BODY = ['rrrrrrr', 'brrrccc', 'bcccccc', 'bbccccc', 'ttttyt.', 'bbbbbb.']

export const HERO_PIVOT = { x: 16, y: 31 }
const HURT: BoxData = { name: 'hurt', x: -5, y: -21, width: 10, height: 21 }

type Offset = [x: number, y: number]

interface Stance {
  bob?: number
  /** From where they stand at rest: the far foot, then the near one. */
  feet?: [Offset, Offset]
  /** From the shoulder. */
  hand?: Offset
  /** How far the scarf's end is blown up. */
  scarf?: number
  /** Where the pick points, in degrees clockwise from ahead. */
  pick?: number
}

function hero({
  bob = 0,
  feet = [
    [2, 0],
    [-2, 0],
  ],
  hand = [-1, 3],
  scarf = -3,
  pick,
}: Stance): DrawnFrame {
  const drawing = new Drawing(32, 32)
  const hip: Offset = [15, 24 + bob]
  const grip: Offset = [14 + hand[0], 20 + bob + hand[1]]
  drawing.line([13, 19 + bob], [scarf < -1 ? 11 : 8, 19 + bob - scarf], PAINT.r, 2)
  feet.forEach(([x, y], side) => {
    drawing
      .line(hip, [15 + x, 27 + y], side === 0 ? 0x27407a : PAINT.b, 2)
      .rect(15 + x, 28 + y, 3, 2, side === 0 ? PAINT.h : PAINT.t)
  })
  drawing.letters(13, 19 + bob, PAINT, BODY).letters(11, 10 + bob, PAINT, HEAD)
  if (pick !== undefined) drawPick(drawing, grip, pick)
  drawing
    .line([14, 20 + bob], grip, 0x8cc6f5, 2)
    .rect(...grip, 2, 2, PAINT.f)
    .outline()
  const socket = { name: 'hand', x: grip[0] + 1 - HERO_PIVOT.x, y: grip[1] + 1 - HERO_PIVOT.y, angle: pick ?? 0 }
  return { drawing, boxes: [HURT], sockets: [socket] }
}

function drawPick(drawing: Drawing, [x, y]: Offset, degrees: number): void {
  const [ahead, down] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const at = (along: number, across: number): Offset => [
    x + along * ahead - across * down,
    y + along * down + across * ahead,
  ]
  drawing.line([x, y], at(9, 0), PAINT.t)
  for (const side of [-1, 1])
    drawing.line(at(9, 0), at(8, 3 * side), PAINT.i, 2).line(at(8, 3 * side), at(7, 5 * side), PAINT.w)
}

function running(step: number): DrawnFrame {
  const turn = (step * Math.PI) / 3
  const foot = (angle: number): Offset => [
    Math.round(4 * Math.cos(angle)),
    Math.round(Math.min(0, 3 * Math.sin(angle))),
  ]
  const swing = Math.round(-3 * Math.cos(turn))
  return hero({
    bob: step % 3 === 2 ? -1 : 0,
    feet: [foot(turn + Math.PI), foot(turn)],
    hand: [swing, 2],
    scarf: step % 2,
  })
}

export function heroAnimations(): DrawnAnimation[] {
  const lunge: Stance = {
    bob: 1,
    feet: [
      [4, 0],
      [-3, 0],
    ],
    scarf: 1,
  }
  const striking = (stance: Stance): DrawnFrame => ({
    ...hero({ ...lunge, ...stance }),
    boxes: [HURT, { name: 'hit', x: 5, y: -20, width: 11, height: 18, payload: { damage: 1 } }],
  })
  return [
    {
      name: 'run',
      mode: 'loop',
      durationMs: 90,
      frames: [0, 1, 2, 3, 4, 5].map(running),
      notifies: [
        { name: 'footstep', frame: 0, payload: { foot: 'right' } },
        { name: 'footstep', frame: 3, payload: { foot: 'left' } },
      ],
    },
    { name: 'idle', mode: 'loop', durationMs: 400, frames: [hero({}), hero({ bob: 1, scarf: -2 })] },
    {
      name: 'jump',
      mode: 'once',
      durationMs: 100,
      frames: [
        hero({
          bob: -2,
          feet: [
            [3, -3],
            [-2, -1],
          ],
          hand: [-3, 2],
        }),
      ],
    },
    {
      name: 'fall',
      mode: 'loop',
      durationMs: 100,
      frames: [3, 5].map((scarf) =>
        hero({
          bob: -1,
          feet: [
            [3, 0],
            [-3, -2],
          ],
          hand: [-4, -1],
          scarf,
        }),
      ),
    },
    {
      name: 'attack',
      mode: 'once',
      durationMs: 70,
      frames: [
        { ...hero({ hand: [-3, -2], pick: 235 }), durationMs: 160 },
        striking({ hand: [5, -1], pick: 315 }),
        striking({ hand: [5, 1], pick: 0 }),
        { ...hero({ ...lunge, hand: [3, 2], pick: 0, scarf: -2 }), durationMs: 140 },
      ],
      notifies: [
        { name: 'whoosh', frame: 1 },
        { name: 'swing', frame: 1, lastFrame: 2 },
      ],
    },
  ]
}
