import { join } from 'pathe'
import { serializeDocument } from '#shared/project/documents'
import { createAnimation, createSprite } from '#shared/sprite/create'
import type { Sprite } from '#shared/sprite/model'
import { drawn, png } from '../images'
import { wav } from '../sounds'

const SIDE = 6
const RIGHT = { id: 'right', name: 'right', angle: 0 }

/** Frames of 6×6 in which any turn, flip or shift shows. */
const ART = {
  hero: [
    ['.ww...', '.www..', 'wwww..', 'wwwww.', 'wwww..', 'w..w..'],
    ['..ww..', '.wwww.', 'wwwwww', 'wwww..', 'wwww..', '.ww...'],
  ],
  sword: [
    ['......', '.r....', 'rrrrrb', '.rr...', '......', '......'],
    ['......', '.g..g.', 'gggggb', '.g....', '......', '......'],
    ['.b....', '.b....', 'bbbbbr', '......', '......', '......'],
  ],
  gem: [
    ['m.....', 'mm....', '......', '......', '......', '......'],
    ['gm....', '.m....', '......', '......', '......', '......'],
  ],
  spark: [
    ['......', '..m...', '.mmmm.', '......', '......', '......'],
    ['m....m', '......', '...mm.', '......', 'm.....', '......'],
  ],
}

/** `frames` are `[index into its art, the rest of its pose]`. */
function animation(name: string, durationMs: number, frames, parts = {}) {
  return createAnimation({
    id: name,
    name,
    mode: 'once',
    defaultDurationMs: durationMs,
    frames: frames.map(([art, pose], index) => ({
      id: `${name}${index}`,
      poses: [{ direction: RIGHT.id, slice: `slice${art}`, ...pose }],
    })),
    ...parts,
  })
}

function sprite(root: string, name: keyof typeof ART, parts: Partial<Sprite>): Sprite {
  const file = join(root, `art/${name}.png`)
  const size = { width: SIDE, height: SIDE }
  const slices = ART[name].map((_, index) => {
    return {
      id: `slice${index}`,
      source: 'sheet',
      picture: { file, rect: { x: 0, y: SIDE * index, ...size } },
      ...size,
    }
  })
  return createSprite({ sources: [{ id: 'sheet', kind: 'sheet', path: file }], slices, directions: [RIGHT], ...parts })
}

/**
 * A hero who faces right or left, and whose `attack` chains three slashes of three 100 ms frames. The middle frame steps
 * 2 px forward and hits, with the 300 ms `swing.wav` and a spark at the hand. His sword slashes in step with him, and
 * holds a gem that blinks every 70 ms. The spark shows two 60 ms frames, the second with the 200 ms `crackle.wav`.
 */
export function swordsman(root: string): Record<keyof typeof ART, Sprite> {
  const at = (name: string) => join(root, name)
  const hurt = { id: 'body', name: 'body', x: -3, y: -6, width: 6, height: 6, role: 'hurt' }
  const payload = { damage: 1, hitStopMs: 50, stunMs: 400 }
  const blade = { id: 'blade', name: 'blade', x: 2, y: -6, width: 12, height: 4, role: 'hit', payload }
  const holding = (x: number, angle: number, behind = false) => ({
    boxes: [hurt],
    sockets: [{ id: 'hand', name: 'hand', x, y: -3, angle, ...(behind && { behind }) }],
  })
  const slashes = ['slash1', 'slash2', 'slash3']
  const slash = (name: string) => {
    const cut = { ...holding(2, 0), boxes: [hurt, blade], motion: { x: 2, y: 0 } }
    const effect = { file: at('fx/spark.sprite.json'), animation: 'burst', socket: 'hand' }
    const notifies = [
      { id: `${name}-swing`, name: 'swing', frame: `${name}1`, sound: at('sounds/swing.wav'), effect },
      { id: `${name}-cancel`, name: 'cancel', frame: `${name}2`, lastFrame: `${name}2` },
    ]
    return animation(
      name,
      100,
      [
        [0, holding(-1, 270, true)],
        [1, cut],
        [0, holding(0, 90)],
      ],
      { notifies },
    )
  }
  const transitions = [
    { to: 'hurt', trigger: 'hit' },
    { from: ['idle'], to: 'slash1', trigger: 'attack' },
    { from: ['slash1'], to: 'slash2', trigger: 'attack', during: 'cancel' },
    { from: ['slash2'], to: 'slash3', trigger: 'attack', during: 'cancel' },
    { from: [...slashes, 'hurt'], to: 'idle', atEnd: true },
  ]
  const hilt = { sockets: [{ id: 'hilt', name: 'hilt', x: 2, y: 2, angle: 0 }] }
  const crackle = { id: 'crackle', name: 'crackle', frame: 'burst1', sound: at('fx/crackle.wav') }
  return {
    hero: sprite(root, 'hero', {
      directions: [RIGHT, { id: 'left', name: 'left', angle: 180, mirrorOf: RIGHT.id }],
      animations: [
        animation('idle', 100, [[0, holding(1, 0)]], { mode: 'loop' }),
        ...slashes.map(slash),
        animation('hurt', 400, [[1, { boxes: [hurt] }]]),
      ],
      attachments: [{ socket: 'hand', file: at('sword.sprite.json'), ships: true }],
      graph: {
        parameters: [],
        triggers: [
          { id: 'attack', name: 'attack', bufferMs: 300 },
          { id: 'hit', name: 'hit' },
        ],
        transitions: transitions.map((transition, index) => ({ id: `transition${index}`, ...transition })),
      },
    }),
    sword: sprite(root, 'sword', {
      pivot: { x: 0, y: 2 },
      animations: [
        animation('held', 100, [[0, hilt]]),
        ...slashes.map((name) =>
          animation(name, 10, [
            [0, hilt],
            [1, hilt],
            [2, hilt],
          ]),
        ),
      ],
      attachments: [{ socket: 'hilt', file: at('gem.sprite.json'), ships: true }],
    }),
    gem: sprite(root, 'gem', { pivot: { x: 0, y: 0 }, animations: [animation('blink', 70, [[0], [1]])] }),
    spark: sprite(root, 'spark', {
      pivot: { x: -3, y: 6 },
      animations: [animation('burst', 60, [[0], [1]], { mode: 'loop', notifies: [crackle] })],
    }),
  }
}

/** His workspace's files, by their paths in it. */
export function swordsmanFiles(): Record<string, string | Uint8Array> {
  const documents = Object.entries(swordsman('/game')).map(([name, content]) => {
    const path = `${name === 'spark' ? 'fx/' : ''}${name}.sprite.json`
    return [path, serializeDocument(content, join('/game', path))]
  })
  const art = Object.entries(ART).map(([name, frames]) => [`art/${name}.png`, png(drawn(...frames.flat()))])
  const sounds = { 'sounds/swing.wav': wav(300), 'fx/crackle.wav': wav(200) }
  return { 'framefall.json': '{}', ...sounds, ...Object.fromEntries([...documents, ...art]) }
}
