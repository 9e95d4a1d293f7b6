// Writes small animated PNGs and WebPs.
import { deflateSync } from 'node:zlib'
import { Transformer } from '@napi-rs/image'
import { chunk } from 'es-toolkit'
import { pngChunk } from '#shared/codecs/animated/apng'
import type { RgbaImage } from '#shared/imaging/image'
import { dwords, words } from './aseprite'

export interface TestPatch {
  image: RgbaImage
  x?: number
  durationMs?: number
  blends?: boolean
  /** Keep, clear or, in a PNG, restore. */
  disposal?: number
  isLossy?: boolean
}

const bigEndian = (...values: number[]) => values.flatMap((value) => dwords(value).reverse())
const pixelData = ({ data, width }: RgbaImage) => [
  ...deflateSync(Uint8Array.from(chunk([...data], width * 4).flatMap((row) => [0, ...row]))),
]

/** `poster` is shown by programs that cannot animate, and is no frame. */
export function apng(patches: TestPatch[], plays = 0, poster?: RgbaImage) {
  const { width, height } = patches[0].image
  const part = (type: string, ...data: number[][]) => pngChunk(type, Uint8Array.from(data.flat()))
  let sequence = 0
  const frames = patches.flatMap(({ image, x = 0, durationMs = 50, blends, disposal = 0 }, index) => [
    part('fcTL', bigEndian(sequence++, image.width, image.height, x, 0, (durationMs << 16) | 1000), [
      disposal,
      blends ? 1 : 0,
    ]),
    index === 0 && !poster ? part('IDAT', pixelData(image)) : part('fdAT', bigEndian(sequence++), pixelData(image)),
  ])
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    part('IHDR', bigEndian(width, height), [8, 6, 0, 0, 0]),
    part('acTL', bigEndian(patches.length, plays)),
    ...(poster ? [part('IDAT', pixelData(poster))] : []),
    ...frames,
    part('IEND'),
  ])
}

export function animatedWebp(patches: TestPatch[], plays = 0) {
  const triples = (...values: number[]) => values.flatMap((value) => dwords(value).slice(0, 3))
  const part = (type: string, ...data: number[][]) => [
    ...Buffer.from(type),
    ...dwords(data.flat().length),
    ...data.flat(),
  ]
  const frames = patches.map(({ image, x = 0, durationMs = 50, blends, disposal = 0, isLossy }) => {
    const encoder = Transformer.fromRgbaPixels(image.data, image.width, image.height)
    const data = isLossy ? encoder.webpSync(100).subarray(30) : encoder.webpLosslessSync().subarray(12)
    const header = triples(x / 2, 0, image.width - 1, image.height - 1, durationMs)
    return part('ANMF', header, [disposal | (blends ? 0 : 2)], [...data])
  })
  const { width, height } = patches[0].image
  const header = [part('VP8X', dwords(0x12), triples(width - 1, height - 1)), part('ANIM', dwords(-1), words(plays))]
  return Uint8Array.from(part('RIFF', [...Buffer.from('WEBP')], ...header, ...frames))
}
