// Inputs that are large for the window, rather than for an export. Each is written into a folder, and its path returned.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Transformer } from '@napi-rs/image'
import { FRAMEFALL, measureProcess, workload } from './measure.mjs'

const range = (length) => Array.from({ length }, (_, index) => index)

function written(folder, name, content) {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

/** Makes documents of a source, beside it. */
export function imported(source, folder) {
  measureProcess([...FRAMEFALL, 'import', source, '-o', folder])
}

const FRAME_SIDE = 1024

/** A shaded, grainy ball that fills most of its frame. Its flat middle has the frame's number in its red and green. */
function paintFrame(pixels, width, corner, number) {
  const radius = FRAME_SIDE * (0.4 + 0.05 * Math.sin(number))
  let grain = number
  for (let y = 0; y < FRAME_SIDE; y++) {
    for (let x = 0; x < FRAME_SIDE; x++) {
      const distance = Math.sqrt((x - FRAME_SIDE / 2) ** 2 + (y - FRAME_SIDE / 2) ** 2)
      if (distance > radius) continue
      grain = (Math.imul(grain, 1664525) + 1013904223) >>> 0
      const shaded = (x >> 2) | ((y >> 2) << 8) | ((((number * 5) & 127) + (grain >>> 30)) << 16)
      pixels[corner + y * width + x] =
        0xff000000 | (distance < 160 ? (number >> 8) | ((number & 255) << 8) | 0xc00000 : shaded)
    }
  }
}

function paintedPng(first, cells) {
  const side = cells * FRAME_SIDE
  const pixels = new Uint32Array(side * side)
  for (const cell of range(cells * cells))
    paintFrame(pixels, side, (Math.floor(cell / cells) * side + (cell % cells)) * FRAME_SIDE, first + cell)
  return Transformer.fromRgbaPixels(new Uint8Array(pixels.buffer), side, side).pngSync()
}

export function largeFrames(folder, count) {
  for (const number of range(count)) written(join(folder, 'boss'), `idle_${number}.png`, paintedPng(number, 1))
  return join(folder, 'boss')
}

export const largeSheet = (folder, cells) => written(folder, 'boss.png', paintedPng(0, cells))

/** A sprite of 64 frames that loops at 60 fps. Its first animation has the notifies, each with a name of its own. */
export function crowdedSprite(folder, { animations, notifies }) {
  cpSync(workload('sheet', 8), folder, { recursive: true })
  imported(join(folder, 'sheet.png'), folder)
  const sprite = JSON.parse(readFileSync(join(folder, 'sheet.sprite.json'), 'utf8'))
  const [{ frames, ...first }] = sprite.animations
  sprite.animations = range(animations).map((index) => ({
    ...first,
    id: `a${index}`,
    name: `move ${index}`,
    mode: 'loop',
    defaultDurationMs: 1000 / 60,
    frames: frames.map((frame, at) => ({ ...frames[(at + index) % frames.length], id: `f${index}_${at}` })),
    notifies: range(index === 0 ? notifies : 0).map((at) => ({
      id: `n${at}`,
      name: `cue ${at}`,
      frame: `f0_${at % frames.length}`,
    })),
  }))
  return written(folder, 'sheet.sprite.json', JSON.stringify(sprite))
}

function changedWorld(folder, side, change) {
  cpSync(workload('world', side), folder, { recursive: true })
  const map = JSON.parse(readFileSync(join(folder, 'world.tmj'), 'utf8'))
  imported(written(folder, 'world.tmj', JSON.stringify({ ...map, layers: change(map.layers) })), folder)
  return join(folder, 'world.map.json')
}

/** In rows and columns over a 256×256 map: tiles, rectangles, ellipses and points in turn. */
export function crowdedMap(folder, count) {
  const columns = Math.ceil(Math.sqrt(count))
  const pitch = Math.floor(4000 / columns)
  const box = { width: 16, height: 16 }
  const shapes = [
    (id) => ({ ...box, gid: 1 + (id % 256) }),
    () => box,
    () => ({ ...box, ellipse: true }),
    () => ({ point: true }),
  ]
  const objects = range(count).map((id) => ({
    id: id + 1,
    x: 32 + (id % columns) * pitch,
    y: 32 + Math.floor(id / columns) * pitch,
    visible: true,
    ...shapes[(id + Math.floor(id / columns)) % shapes.length](id),
  }))
  return changedWorld(folder, 256, ([ground]) => [
    ground,
    { id: 2, name: 'things', type: 'objectgroup', visible: true, opacity: 1, objects },
  ])
}

/** 256×256. The bottom layer is full, and each of the others has a tile in a fifth of its cells. */
export function layeredMap(folder, count) {
  return changedWorld(folder, 256, (layers) =>
    range(count).map((index) => {
      const { data, ...layer } = layers[index % layers.length]
      const thinned = data.map((gid, at) => (index === 0 || data[(at + index * 97) % data.length] % 5 === 0 ? gid : 0))
      return { ...layer, id: index + 1, name: `layer ${index}`, data: thinned }
    }),
  )
}

/** Nine copies of the roster's 4,000 files, with a saved sprite for each character of the first `packs`. */
export function largeWorkspace(folder, packs) {
  written(folder, 'framefall.json', '{}')
  for (const copy of range(9)) cpSync(workload('roster', 10), join(folder, `pack${copy}`), { recursive: true })
  return range(packs).flatMap((copy) => {
    const pack = join(folder, `pack${copy}`)
    imported(pack, pack)
    return range(10).map((hero) => join(pack, `hero${hero}.sprite.json`))
  })
}

/** As a document, since the window first asks what collides in a Tiled map. */
export function savedWorld(side) {
  const folder = workload('world', side)
  const file = join(folder, 'world.map.json')
  if (!existsSync(file)) imported(join(folder, 'world.tmj'), folder)
  return file
}
