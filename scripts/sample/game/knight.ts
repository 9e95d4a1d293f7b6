import { derivedId } from '#shared/base/ids'
import type { BoxData } from '#shared/runtime/spriteData'
import { withUsualGraph } from '#shared/sprite/edits/usualGraph'
import type { Notify, Sprite } from '#shared/sprite/model'
import { Drawing } from '../Drawing'
import type { DrawnAnimation, DrawnFrame } from '../drawn'
import { INK } from './paint'
import type { Sound } from './sounds'

export const KNIGHT_PIVOT = { x: 16, y: 31 }
const HURT: BoxData = { name: 'hurt', role: 'hurt', x: -5, y: -22, width: 11, height: 22 }

const HELMET = [
  '...sllll...',
  '..slwwllls.',
  '.slwwlllyls',
  '.sllllllyls',
  'mslleeeeeee',
  'mssleeceece',
  'msslleceece',
  'dmsslllsyls',
  '.dmmssssoss',
  '..ddmmmmmd.',
]
const HELMET_BACK = [
  '...sllll...',
  '..slwwllls.',
  '.slwwllllls',
  'msllllllssm',
  'msllllllssm',
  'msllllllssm',
  'msllllllssm',
  'dmssllsssmd',
  '.dmmssssmd.',
  '..ddmmmmd..',
]
const TUNIC = ['rppppppr', 'Nnbbbybn', 'Nnbbyyyn', 'Nnnbbybn', 'vuuuuyou', 'Nnnbbbn.']
/** At rest, and then as the wind takes it. */
const PLUMES = [
  ['....pppp..', '..ppppppr.', '.pprrrroy.', '.prq......', '.rq.......', '.r........'],
  ['...ppppp..', 'pppppprrr.', '.rrrrq.oy.', '..qq......'],
  ['p...pppp..', '.ppppppprr', '..rrrrqoy.'],
]
const CAPES = [
  ['......rp', '.....rpr', '.....rpr', '....rprq', '....rprq', '....rprq', '...rrrrq', '...rq.qq'],
  ['.....rpp', '..rpppprq', 'rpppprrq', '.rrrrrqq', '..qrqq..', '...q....'],
  ['rp...rpp', '.rpppppr', '.rrpprrq', 'qrrrrqq.', '..qq....'],
]

/** From the pivot, in pixels. */
type Place = [x: number, y: number]

interface Stance {
  /** How far the body is moved from over the feet. */
  shift?: Place
  /** The far one, then the near one. */
  feet?: [Place, Place]
  /** From the shoulder. */
  hand?: Place
  /** Where the sword points, in degrees clockwise from ahead. */
  sword?: number
  wind?: number
  hit?: Omit<BoxData, 'name'>
  durationMs?: number
}

const onCanvas = ([x, y]: Place): Place => [KNIGHT_PIVOT.x + x, KNIGHT_PIVOT.y + y]

function drawLeg(drawing: Drawing, hip: Place, foot: Place, [armour, boot]: [number, number]): void {
  const [x, y] = onCanvas(foot)
  drawing
    .line(onCanvas(hip), [x - 1, y - 3], armour, 2)
    .rect(x - 1, y - 3, 3, 2, boot)
    .dot(x + 2, y - 2, boot)
}

function knight({
  shift: [dx, dy] = [0, 0],
  feet = [
    [2, 0],
    [-3, 0],
  ],
  hand = [6, 2],
  sword = 315,
  wind = 0,
  hit,
  durationMs,
}: Stance): DrawnFrame {
  const at = (x: number, y: number): Place => onCanvas([x + dx, y + dy])
  const drawing = new Drawing(32, 32).letters(...at(-11, -12), INK, CAPES[wind] ?? [])
  drawLeg(drawing, [dx + 1, dy - 7], feet[0], [INK.d, INK.u])
  drawLeg(drawing, [dx - 3, dy - 7], feet[1], [INK.s, INK.t])
  const grip = at(hand[0] - 2, hand[1] - 11)
  drawing
    .letters(...at(-4, -12), INK, TUNIC)
    .letters(...at(-5, -22), INK, HELMET)
    .letters(...at(-8, -25), INK, PLUMES[wind] ?? [])
    .line(at(-3, -11), grip, INK.s, 2)
    .letters(...at(-4, -12), INK, ['.ll.', 'lwls', 'mssm'])
    .rect(...grip, 2, 2, INK.l)
    .outline()
  const socket = {
    name: 'hand',
    x: grip[0] + 1 - KNIGHT_PIVOT.x,
    y: grip[1] + 1 - KNIGHT_PIVOT.y,
    angle: sword,
    behind: true,
  }
  return { drawing, durationMs, sockets: [socket], boxes: hit ? [HURT, { name: 'hit', role: 'hit', ...hit }] : [HURT] }
}

/** From behind, with one hand up and the sword on the back. */
function climbing(side: number): DrawnFrame {
  const at = (x: number, y: number): Place => onCanvas([x, y])
  const drawing = new Drawing(32, 32)
  for (const each of [-1, 1]) {
    const lift = each === side ? 3 : 0
    drawing
      .line(at(3 * each - 1, -11), at(6 * each - 1, -14 - lift), INK.s, 2)
      .rect(...at(2.5 * each - 1.5, -7), 3, 3 + lift, INK.m)
      .rect(...at(2.5 * each - 1.5, -6 + lift), 3, 2, INK.t)
  }
  drawing
    .letters(...at(-4, -12), INK, ['rppppppr', 'rpprpppr', 'rpprpprr', 'rprrpprq', 'rrrqrrrq', 'qrq.qrq.'])
    .letters(...at(-6, -22), INK, HELMET_BACK)
    .letters(...at(-2, -25), INK, ['.pp.', 'pppr', 'pppr', 'pprr', '.prq', '.rq.', '.r..'])
    .outline()
  return { drawing, boxes: [HURT], sockets: [{ name: 'hand', x: -2, y: -7, angle: 315, behind: true }] }
}

/** A foot's way round one stride. */
const STRIDE: Place[] = [
  [4, 0],
  [1, 0],
  [-3, 0],
  [-6, -2],
  [-3, -3],
  [2, -2],
]
const LUNGE: Stance = {
  shift: [2, 1],
  feet: [
    [5, 0],
    [-4, 0],
  ],
  wind: 1,
}

function running(foot: Place, step: number): Stance {
  const feet: Stance['feet'] = [STRIDE[(step + 3) % STRIDE.length] ?? foot, foot]
  return { shift: [1, step % 3 === 2 ? -1 : 0], feet, hand: [6 - Math.round(foot[0] / 3), 2], wind: 1 + (step % 2) }
}

/** A wind-up, the blow, and two frames of recovery. The sword has a frame for each. */
function attack(name: string, sound: Sound, windUp: Stance, blow: Stance, rest: Stance): DrawnAnimation {
  const stances = [
    windUp,
    { ...LUNGE, ...blow },
    { ...LUNGE, ...rest, wind: 2 },
    { ...LUNGE, ...rest, wind: 0, durationMs: 130 },
  ]
  return { name, mode: 'once', durationMs: 80, frames: stances.map(knight), notifies: [{ name: sound, frame: 1 }] }
}

export function knightAnimations(): DrawnAnimation[] {
  const [light, heavy] = [
    { damage: 1, hitStopMs: 50, stunMs: 320 },
    { damage: 3, hitStopMs: 110, stunMs: 500 },
  ]
  const steps = (second: number): DrawnAnimation['notifies'] => [0, second].map((frame) => ({ name: 'step', frame }))
  const falling: Stance = {
    feet: [
      [4, -1],
      [-3, -2],
    ],
    hand: [7, -1],
  }
  return [
    { name: 'idle', mode: 'loop', durationMs: 450, frames: [knight({}), knight({ shift: [0, 1] })] },
    { name: 'run', mode: 'loop', durationMs: 80, frames: STRIDE.map(running).map(knight), notifies: steps(3) },
    {
      name: 'jump',
      mode: 'once',
      durationMs: 100,
      frames: [
        knight({
          shift: [0, -1],
          feet: [
            [4, -4],
            [-4, 0],
          ],
        }),
      ],
      notifies: [{ name: 'jump', frame: 0 }],
    },
    { name: 'fall', mode: 'loop', durationMs: 90, frames: [1, 2].map((wind) => knight({ ...falling, wind })) },
    {
      name: 'land',
      mode: 'once',
      durationMs: 110,
      frames: [
        knight({
          shift: [0, 2],
          feet: [
            [4, 0],
            [-4, 0],
          ],
          wind: 1,
        }),
      ],
      notifies: [{ name: 'land', frame: 0 }],
    },
    { name: 'climb', mode: 'loop', durationMs: 160, frames: [-1, 1].map(climbing), notifies: steps(1) },
    attack(
      'attack1',
      'swing',
      { shift: [-1, 0], hand: [7, -4], sword: 270 },
      { hand: [8, 0], sword: 0, hit: { x: 6, y: -27, width: 21, height: 21, payload: light } },
      { hand: [6, 2], sword: 30 },
    ),
    attack(
      'attack2',
      'swing',
      { ...LUNGE, hand: [4, 3], sword: 30 },
      { hand: [8, -2], sword: 315, hit: { x: 6, y: -26, width: 21, height: 25, payload: light } },
      { hand: [8, -4], sword: 270 },
    ),
    attack(
      'attack3',
      'thrust',
      { shift: [-2, 1], hand: [0, 1], sword: 0, durationMs: 150 },
      { shift: [4, 2], hand: [9, 0], sword: 0, hit: { x: 10, y: -14, width: 26, height: 11, payload: heavy } },
      { shift: [3, 2], hand: [8, 0], sword: 0 },
    ),
  ]
}

interface Kit {
  sword: string
  /** The sprite that has the dust. */
  things: string
  soundFile: (name: string) => string
}

/** What a designer would add in the editor: the graph, the sword, a sound for each notify, dust, and a combo test. */
export function equipped(sprite: Sprite, { sword, things, soundFile }: Kit): Sprite {
  const voiced = (notify: Notify): Notify => ({
    ...notify,
    sound: soundFile(notify.name),
    effect: ['jump', 'land'].includes(notify.name) ? { file: things, animation: 'dust' } : undefined,
  })
  const animations = sprite.animations.map((each) => ({ ...each, notifies: each.notifies.map(voiced) }))
  const moves = animations.filter(({ name }) => name.startsWith('attack')).map(({ id }) => id)
  const attachments = [{ socket: 'hand', file: sword, ships: true }]
  const combos = [{ id: derivedId('combo'), moves, distance: 24 }]
  return withUsualGraph({ ...sprite, animations, attachments, combos }, 'platformer')
}
