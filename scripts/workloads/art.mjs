// The seeded pictures that the workloads share.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32, deflateSync } from 'node:zlib'

/** @typedef {(below: number) => number} Random */

export const CANVAS = 96
export const TILE = 16
export const TILES_SIDE = 16 * TILE

/** @type {(seed: number) => Random} */
export function seededRandom(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
    return Math.floor((seed / 2 ** 32) * below)
  }
}

/** @type {(type: string, data: Buffer) => Buffer} */
function pngChunk(type, data) {
  const chunk = Buffer.alloc(data.length + 12)
  chunk.writeUInt32BE(data.length)
  chunk.write(type, 4, 'latin1')
  data.copy(chunk, 8)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return chunk
}

/** @type {(side: number, rgba: Buffer) => Buffer} */
export function encodePng(side, rgba) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0])
  header.writeUInt32BE(side, 0)
  header.writeUInt32BE(side, 4)
  const stride = side * 4
  const rows = Buffer.alloc((stride + 1) * side)
  for (let y = 0; y < side; y++) rgba.copy(rows, y * (stride + 1) + 1, y * stride, (y + 1) * stride)
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', header),
    pngChunk('IDAT', deflateSync(rows)),
    pngChunk('IEND', Buffer.alloc(0)),
  ])
}

/** @type {(random: Random) => Buffer[]} */
export function makePalette(random) {
  return Array.from({ length: 16 }, () => Buffer.from([random(256), random(256), random(256), 255]))
}

// Overlapping speckled ellipses: they trim and compress much as a pixel-art figure does.
/** @type {(random: Random, palette: Buffer[]) => Buffer} */
export function drawFigure(random, palette) {
  const rgba = Buffer.alloc(CANVAS * CANVAS * 4)
  for (let part = 0; part < 6; part++) {
    const [cx, cy, rx, ry] = [30 + random(36), 26 + random(44), 4 + random(11), 5 + random(13)]
    const shade = random(14)
    for (let y = cy - ry; y <= cy + ry; y++) {
      for (let x = cx - rx; x <= cx + rx; x++) {
        if (((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 > 1) continue
        palette[shade + (random(5) === 0 ? 1 + random(2) : 0)]?.copy(rgba, (y * CANVAS + x) * 4)
      }
    }
  }
  return rgba
}

/** @type {(dir: string, random: Random) => void} */
export function writeTiles(dir, random) {
  const palette = makePalette(random)
  const rgba = Buffer.alloc(TILES_SIDE * TILES_SIDE * 4)
  for (let pixel = 0; pixel < TILES_SIDE * TILES_SIDE; pixel++) {
    if (random(3) > 0) palette[random(16)]?.copy(rgba, pixel * 4)
  }
  mkdirSync(dir, { recursive: true })
  writeFileSync(join(dir, 'tiles.png'), encodePng(TILES_SIDE, rgba))
}

/** @type {(index: number) => string} A word without digits, which no other index has. */
export function wordFor(index) {
  const syllables = ['ka', 'lo', 'mi', 'nu', 'pe', 'ra', 'so', 'ti', 'vu', 'ze']
  return Array.from(String(index).padStart(3, '0'), (digit) => syllables[Number(digit)]).join('')
}
