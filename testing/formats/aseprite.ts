// Writes small Aseprite files. Each function gives a list of bytes.
import { deflateSync } from 'node:zlib'
import type { RgbaImage } from '#shared/imaging/image'

export const words = (...values: number[]) => values.flatMap((value) => [value & 255, (value >> 8) & 255])
export const dwords = (...values: number[]) => values.flatMap((value) => words(value, value >> 16))
export const string = (text: string) => [...words(Buffer.byteLength(text)), ...Buffer.from(text)]
const zeros = (count: number) => Array.from({ length: count }, () => 0)
const deflated = (bytes: Iterable<number>) => [...deflateSync(Uint8Array.from(bytes))]
const sized = (...parts: number[][]) => [...dwords(parts.flat().length + 4), ...parts.flat()]
export const chunk = (type: number, ...parts: number[][]) => sized(words(type), ...parts)

/** `frames` holds each frame's chunks. Frame n lasts 10 (n + 1) ms. */
export function aseprite(frames: number[][][], { width = 2, height = 1, depth = 32, flags = 1, transparent = 0 } = {}) {
  const header = [
    words(0xa5e0, frames.length, width, height, depth),
    dwords(flags),
    zeros(10),
    [transparent],
    zeros(99),
  ]
  const bodies = frames.map((chunks, index) =>
    sized(words(0xf1fa, chunks.length, 10 * (index + 1)), zeros(6), ...chunks),
  )
  return Uint8Array.from(sized(...header, ...bodies))
}

export function layer({ name = 'layer', flags = 1, type = 0, depth = 0, blend = 0, opacity = 255 } = {}) {
  return chunk(0x2004, words(flags, type, depth, 0, 0, blend, opacity, 0), string(name), type === 2 ? dwords(0) : [])
}

function celChunk(index: number, type: number, body: number[], { x = 0, y = 0, opacity = 255, z = 0 } = {}) {
  return chunk(0x2005, words(index, x, y), [opacity], words(type, z), zeros(5), body)
}

type Placement = Parameters<typeof celChunk>[3]
type Pixels = Omit<RgbaImage, 'data'> & { data: Iterable<number> }

export const cel = (index: number, { width, height, data }: Pixels, placement?: Placement) =>
  celChunk(index, 2, [...words(width, height), ...deflated(data)], placement)
export const rawCel = (index: number, { width, height, data }: Pixels) =>
  celChunk(index, 0, [...words(width, height), ...data])
export const linkedCel = (index: number, frame: number, placement?: Placement) =>
  celChunk(index, 1, words(frame), placement)

export const FLIP = { x: 0x80000000, y: 0x40000000, diagonal: 0x20000000 }

/** One row of tiles. */
export function tilemapCel(index: number, tiles: number[]) {
  const masks = dwords(0x1fffffff, FLIP.x, FLIP.y, FLIP.diagonal)
  return celChunk(index, 3, [...words(tiles.length, 1, 32), ...masks, ...zeros(10), ...deflated(dwords(...tiles))])
}

/** Square tiles, in one column. */
export function tileset({ width, height, data }: RgbaImage) {
  const packed = deflated(data)
  const head = [dwords(0, 6, height / width), words(width, width, 1), zeros(14), string('tiles')]
  return chunk(0x2023, ...head, dwords(packed.length), packed)
}

export const palette = (first: number, ...colors: number[][]) =>
  chunk(0x2019, dwords(256, first, first + colors.length - 1, 0, 0), ...colors.map((color) => [0, 0, ...color]))

export function tags(...list: { name: string; from: number; to: number; direction?: number; repeat?: number }[]) {
  const entries = list.flatMap(({ name, from, to, direction = 0, repeat = 0 }) => {
    return [words(from, to), [direction], words(repeat), zeros(10), string(name)]
  })
  return chunk(0x2018, words(list.length), zeros(8), ...entries)
}

/** A key is its frame, x, y, width and height, and optionally the pivot's x and y. */
export const slice = (name: string, ...keys: number[][]) =>
  chunk(0x2022, dwords(keys.length, keys[0].length > 5 ? 2 : 0, 0), string(name), dwords(...keys.flat()))

/** A property is its type, as a word, and then its value. */
export function userData(text: string, properties: [string, number[]][] = []) {
  const entries = properties.flatMap(([name, value]) => [string(name), value])
  return chunk(0x2020, dwords(7), string(text), zeros(4), sized(dwords(1, 0, properties.length), ...entries))
}
