import { join } from 'pathe'
import type { ExportOptions } from '#shared/document/exportOptions'
import type { RgbaImage } from '#shared/imaging/image'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '#shared/sprite/create'
import type { Animation, Sprite } from '#shared/sprite/model'
import { temporaryFolder } from '../files'
import { exportDocuments } from '../formats/exports'
import { host } from '../host'
import { drawn, png } from '../images'

/** A sprite whose slices are these pictures, with their keys for ids. */
export function spriteWith(pictures: Record<string, RgbaImage>, parts: Partial<Sprite>) {
  const entries = Object.entries(pictures)
  const folder = temporaryFolder(Object.fromEntries(entries.map(([id, image]) => [`${id}.png`, png(image)])))
  const slices = entries.map(([id, { width, height }]) => {
    return { id, source: 'art', width, height, picture: { file: join(folder, `${id}.png`) } }
  })
  return createSprite({ slices, ...parts })
}

/** An animation with a frame for each letter, which shows the slice of that name. The frames' ids are 0, 1… */
export function showing(name: string, letters: string, parts: Partial<Animation> = {}) {
  const frames = letters.split('').map((slice, index) => {
    return { id: `${index}`, poses: [{ direction: DEFAULT_DIRECTION.id, slice }] }
  })
  return createAnimation({ id: name, name, frames, ...parts })
}

/** What no engine's format can say: a mirrored direction, moving pivots, ping-pong, speed, notifies, boxes, sockets. */
export function knight() {
  const pictures = {
    a: drawn('....', '.rg.', '.b..'),
    b: drawn('w.....', 'kgr...'),
    c: drawn('.m', '..', 'rb', '..'),
    e: drawn('..', '..'),
  }
  const walk = showing('walk', 'abc', { mode: 'pingpong', defaultDurationMs: 100 / 3 })
  walk.notifies = [{ id: 'step', name: 'step', frame: '1' }]
  const slash = showing('slash', 'aebc', { reverse: true, speed: 2 })
  slash.notifies = [
    { id: 'hit', name: 'hit', frame: '2', payload: { damage: 3, tags: ['날', null, 0.5] } },
    { id: 'shout', name: 'shout', frame: '2' },
    { id: 'armored', name: 'armored', frame: '1', lastFrame: '2' },
  ]
  slash.frames[0].durationMs = 300
  Object.assign(slash.frames[2].poses[0], {
    pivot: { x: 1, y: -1 },
    boxes: [
      { id: 'near', name: 'blade', x: 1, y: -2, width: 3, height: 2, payload: { damage: 3 } },
      { id: 'far', name: 'blade', x: 4, y: -2, width: 1, height: 1, payload: { damage: 3 } },
    ],
    sockets: [{ id: 'tip', name: 'tip', x: 5, y: -1, angle: 30 }],
  })
  const directions = [
    { ...DEFAULT_DIRECTION, name: 'right', angle: 0 },
    { id: 'left', name: 'left', angle: 180, mirrorOf: DEFAULT_DIRECTION.id },
  ]
  return spriteWith(pictures, { directions, animations: [walk, slash] })
}

/** Exports a sprite as `knight`, in memory. */
export async function exportKnight(content: Sprite, format: string, options: ExportOptions = {}) {
  const { files, problems } = await exportDocuments([{ name: 'knight', file: null, content }], format, host, options)
  return {
    files: Object.fromEntries(files.map(({ name, content }) => [name, Buffer.from(content)])),
    warnings: problems.map(({ key }) => key),
  }
}

/** Names that a string literal must escape, and that every engine format still gives back whole. */
export const NAMES_TO_ESCAPE = [
  'a"b',
  'back\\slash\\',
  'two\nlines',
  '__proto__',
  '달리기 🏃',
  "*/ ${x}`'",
  '../CON\u2028\u0001x',
]
