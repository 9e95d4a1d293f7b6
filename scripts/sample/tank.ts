import { Drawing } from './Drawing'
import type { DrawnAnimation, DrawnFrame } from './drawn'

const PAINT = {
  h: 0xc3dc82,
  l: 0x8fb85a,
  m: 0x628f47,
  d: 0x3f6640,
  s: 0x2a4536,
  w: 0xf4f0dc,
  y: 0xffd95a,
  r: 0xe2553f,
  i: 0xa9b2c3,
  g: 0x6b7389,
  k: 0x393c50,
}

const TURRET = [
  '......iiiii.......',
  '.....gggggggk.....',
  '...hhhhhhhhhhl....',
  '..hllllllllllllm..',
  '.hllllwlllllllllm.',
  '.lllwwwwwlllllllmd',
  'dmmmmwwwmmmmmmmmmd',
  'dmmmmwmwmmmmmmmmd.',
  '.sdddddddddddddds.',
]

const HULL = [
  '..gig.hhhhhhhhhhhhhhhhhhhhhhhh......',
  'kggggllllllllllllllllllllllllllh....',
  '.hlllldldldlllllllllllllllllllllhy..',
  'rlmmmmdmdmdmmmmhmmmmmhmmmmmhmmmmllh.',
  'dmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmll',
  'sddddddddddddddddddddddddddddddddddd',
]

const SHELL = ['ywwi.', 'yiiii', 'rggg.']

export const TANK_PIVOT = { x: 24, y: 35 }
const BARREL_Y = 14

interface Stance {
  /** How far the tracks have turned, in pixels. */
  roll?: number
  bob?: number
  /** How far the barrel is driven back. */
  recoil?: number
}

function tank({ roll = 0, bob = 0, recoil = 0 }: Stance): DrawnFrame {
  const drawing = new Drawing(64, 36)
  const rock = Math.floor(recoil / 2)
  const muzzleX = 49 - recoil - rock
  drawTracks(drawing, roll)
  drawing
    .rect(30, BARREL_Y - 1 + bob, muzzleX - 30, 1, PAINT.l)
    .rect(30, BARREL_Y + bob, muzzleX - 30, 2, PAINT.d)
    .letters(muzzleX - 4, BARREL_Y - 2 + bob, PAINT, ['iiii', 'gkgg', 'gkgg', 'gkgg', 'kkkk'])
    .letters(14 - rock, 10 + bob, PAINT, TURRET)
    .letters(6 - rock, 19 + bob, PAINT, HULL)
    .outline()
    .line([17 - rock, 10 + bob], [16 - rock + recoil, 3 + bob], PAINT.g)
    .rect(14 - rock + recoil, 3 + bob, 3, 2, PAINT.r)
  return {
    drawing,
    boxes: [{ name: 'hurt', x: -18, y: -24, width: 36, height: 24 }],
    sockets: [{ name: 'muzzle', x: muzzleX - TANK_PIVOT.x, y: BARREL_Y + bob - TANK_PIVOT.y, angle: 0 }],
  }
}

function drawTracks(drawing: Drawing, roll: number): void {
  drawing.shade((x, y) => {
    const fromAxle = Math.hypot(Math.max(11 - x, 0, x - 36), y - 29)
    if (fromAxle > 4.6) return undefined
    const isCleat = (x + (y < 29 ? 4 - roll : roll)) % 4 < 2
    return fromAxle < 3.5 ? 0x22222f : isCleat ? PAINT.g : PAINT.k
  })
  for (const x of [11, 17, 23, 30, 36]) {
    const turn = (roll * Math.PI) / 2
    drawing
      .disc(x, 29, 2.4, PAINT.g)
      .disc(x, 29, 1.2, PAINT.i)
      .dot(x + Math.cos(turn), 29 + Math.sin(turn), PAINT.k)
  }
}

function firing(stance: Stance, durationMs: number, effect: (drawing: Drawing) => unknown): DrawnFrame {
  const frame = tank(stance)
  effect(frame.drawing)
  return { ...frame, durationMs }
}

function flash(drawing: Drawing, x: number, size: number): Drawing {
  const flames = [0xe2553f, 0xff9b3d, 0xffd95a, 0xfffbe8]
  return drawing.shade((column, row) => {
    const [along, across] = [column - x, Math.abs(row - BARREL_Y)]
    const reach = along < 0 ? 2 : Math.abs(along - 4) / (along < 4 ? 6 : 13 * size) + across / (7 * size)
    return flames[Math.floor((1 - reach) * 3.99)]
  })
}

function smoke(drawing: Drawing, x: number, y: number, radius: number): void {
  drawing
    .disc(x, y, radius, 0x8a90a6)
    .disc(x + radius, y - radius, radius * 0.7, 0x8a90a6)
    .disc(x - 0.5, y - 1, radius * 0.7, 0xcfd4e0)
}

export function tankAnimations(): DrawnAnimation[] {
  const fire = [
    { ...tank({}), durationMs: 200 },
    { ...tank({ bob: 1 }), durationMs: 120 },
    firing({ recoil: 4 }, 70, (drawing) => flash(drawing, 44, 0.8).letters(57, BARREL_Y - 1, PAINT, SHELL)),
    firing({ recoil: 3 }, 70, (drawing) => flash(drawing, 47, 0.6)),
    firing({ recoil: 2 }, 100, (drawing) => smoke(drawing, 53, 13, 3.4)),
    firing({ recoil: 1 }, 120, (drawing) => smoke(drawing, 55, 10, 2.6)),
    firing({}, 160, (drawing) => smoke(drawing, 57, 7, 1.5)),
  ]
  return [
    {
      name: 'fire',
      mode: 'loop',
      durationMs: 100,
      frames: fire,
      notifies: [
        { name: 'shell', frame: 2, payload: { damage: 3, speed: 480 } },
        { name: 'shake', frame: 2, payload: { pixels: 2 } },
        { name: 'reloading', frame: 3, lastFrame: 6 },
      ],
    },
    {
      name: 'drive',
      mode: 'loop',
      durationMs: 80,
      frames: [0, 1, 2, 3].map((roll) => tank({ roll, bob: roll >> 1 })),
      notifies: [{ name: 'clank', frame: 2 }],
    },
    { name: 'idle', mode: 'loop', durationMs: 240, frames: [tank({}), tank({ bob: 1 })] },
  ]
}
