import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { CANVAS, drawFigure, encodePng, makePalette, seededRandom, wordFor } from './art.mjs'

/** @import { Random } from './art.mjs' */

const ICON = 32
const CLIP_FRAMES = 20
const LAYERED = { frames: 30, layers: 20 }

/** @type {(rgba: Buffer) => Uint32Array} */
const pixelsOf = (rgba) => new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4)

/** @type {(random: Random, palette: Buffer[], side: number) => Buffer} A figure, scaled to fill a square. */
function drawScaled(random, palette, side) {
  const [figure, rgba] = [pixelsOf(drawFigure(random, palette)), Buffer.alloc(side * side * 4)]
  const pixels = pixelsOf(rgba)
  for (let y = 0; y < side; y++) {
    const row = Math.floor((y * CANVAS) / side) * CANVAS
    for (let x = 0; x < side; x++) pixels[y * side + x] = figure[row + Math.floor((x * CANVAS) / side)] ?? 0
  }
  return rgba
}

/** @type {(random: Random, side: number) => Buffer} Opaque, in speckled bands. */
function drawBackdrop(random, side) {
  const [palette, rgba] = [makePalette(random), Buffer.alloc(side * side * 4)]
  for (let pixel = 0; pixel < side * side; pixel++) {
    palette[Math.floor((14 * pixel) / side ** 2) + (random(9) === 0 ? 1 + random(2) : 0)]?.copy(rgba, pixel * 4)
  }
  return rgba
}

/** @type {(dir: string, count?: number) => void} */
export function writeIcons(dir, count = 1000) {
  const random = seededRandom(5)
  mkdirSync(dir, { recursive: true })
  for (let icon = 0; icon < count; icon++) {
    writeFileSync(join(dir, `${wordFor(icon)}.png`), encodePng(ICON, drawScaled(random, makePalette(random), ICON)))
  }
}

/** @type {(dir: string, side?: number) => void} */
export function writeClip(dir, side = 768) {
  const random = seededRandom(6)
  const backdrop = drawBackdrop(random, side)
  const palettes = Array.from({ length: 4 }, () => makePalette(random))
  mkdirSync(dir, { recursive: true })
  for (let frame = 0; frame < CLIP_FRAMES; frame++) {
    const rgba = Buffer.from(backdrop)
    const pixels = pixelsOf(rgba)
    for (const palette of palettes)
      pixelsOf(drawScaled(random, palette, side)).forEach((pixel, at) => pixel && (pixels[at] = pixel))
    writeFileSync(join(dir, `clip_${String(frame).padStart(2, '0')}.png`), encodePng(side, rgba))
  }
}

/** @type {(...values: number[]) => Buffer} */
const words = (...values) => Buffer.from(Uint16Array.from(values).buffer)

/** @type {(...parts: Buffer[]) => Buffer} As a file, a frame and a chunk all begin: with their own length. */
function sized(...parts) {
  const bytes = Buffer.concat([Buffer.alloc(4), ...parts])
  bytes.writeUInt32LE(bytes.length)
  return bytes
}

/** @type {(layer: number) => Buffer} Every fifth is translucent, and two multiply. */
function layerChunk(layer) {
  const name = Buffer.from(`layer ${layer}`)
  const [blendMode, opacity] = [layer % 10 === 7 ? 1 : 0, layer % 5 === 4 ? 160 : 255]
  return sized(words(0x2004, 1, 0, 0, 0, 0, blendMode, opacity, 0, name.length), name)
}

/** @type {(layer: number, x: number, y: number, type: number, ...content: Buffer[]) => Buffer} */
function celChunk(layer, x, y, type, ...content) {
  return sized(words(0x2005, layer, x, y), Buffer.of(255), words(type), Buffer.alloc(7), ...content)
}

/** @type {(dir: string, side?: number) => void} One backdrop that every frame links to, and figures of half its side. */
export function writeLayered(dir, side = 1024) {
  const random = seededRandom(7)
  const palettes = Array.from({ length: LAYERED.layers }, () => makePalette(random))
  const [linked, compressed, half] = [1, 2, side >> 1]
  const frames = Array.from({ length: LAYERED.frames }, (_, frame) => {
    const cels = palettes.map((palette, layer) => {
      if (layer === 0 && frame > 0) return celChunk(0, 0, 0, linked, words(0))
      if (layer === 0) return celChunk(0, 0, 0, compressed, words(side, side), deflateSync(drawBackdrop(random, side)))
      const packed = deflateSync(drawScaled(random, palette, half), { level: 1 })
      return celChunk(layer, random(half), random(half), compressed, words(half, half), packed)
    })
    const chunks = [...(frame === 0 ? palettes.map((_, layer) => layerChunk(layer)) : []), ...cels]
    return sized(words(0xf1fa, chunks.length, 100, 0, 0, 0), ...chunks)
  })
  const header = Buffer.concat([words(0xa5e0, LAYERED.frames, side, side, 32, 1, 0, 100)], 124)
  mkdirSync(dir, { recursive: true })
  writeFileSync(join(dir, 'layers.aseprite'), sized(header, ...frames))
}
