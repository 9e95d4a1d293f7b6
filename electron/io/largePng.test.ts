import { readdirSync, readlinkSync, realpathSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import { attempt, chunk } from 'es-toolkit'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { pngChunk } from '#shared/codecs/animated/apng'
import { bigEndianBytes } from '#shared/codecs/binary/joinBytes'
import { decodeRows } from '#shared/codecs/png/decodeRows'
import { openLargePng } from '#shared/codecs/png/largePng'
import { temporaryFolder } from '#testing/files'
import { decodeImage } from './imageCodec'
import { inflatePieces } from './inflating'
import { openLargePngFile } from './largePngFile'

const [WIDTH, HEIGHT] = [5, 6]
const RGBA = { depth: 8, colorType: 6, channels: 4, chunks: {} }

type Kind = Omit<typeof RGBA, 'chunks'> & { chunks: Record<string, number[]>; isInterlaced?: boolean }

/** Each row is its filter and its bytes. They are stored in two chunks. */
function pngOf({ depth, colorType, chunks, isInterlaced = false }: Kind, rows: [number, number[]][]) {
  const data = deflateSync(Uint8Array.from(rows.flat(2)))
  const size = [...bigEndianBytes(WIDTH), ...bigEndianBytes(HEIGHT)]
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', Uint8Array.of(...size, depth, colorType, 0, 0, Number(isInterlaced))),
    ...Object.entries(chunks).map(([type, bytes]) => pngChunk(type, Uint8Array.from(bytes))),
    pngChunk('IDAT', data.subarray(0, 9)),
    pngChunk('IDAT', data.subarray(9)),
    pngChunk('IEND'),
  ])
}

const open = (png: Buffer) => openLargePng((at, length) => png.subarray(at, at + length), 1)

async function decode(png: Buffer, pieceBytes = 7) {
  const { format, compressed } = open(png)!
  async function* inPieces() {
    for await (const piece of inflatePieces(compressed))
      yield* chunk([...piece], pieceBytes).map((bytes) => Uint8Array.from(bytes))
  }
  return decodeRows(format, inPieces())
}

const exactly = (length: number) => ({ minLength: length, maxLength: length })
const bytes = (length: number) => fc.array(fc.oneof(fc.constant(0), fc.nat(255)), exactly(length))

const indexed = fc.constantFrom(1, 2, 4, 8).chain((depth) =>
  fc.tuple(bytes(3 * 2 ** depth), bytes(2)).map(([PLTE, tRNS]): Kind => {
    return { depth, colorType: 3, channels: 1, chunks: { PLTE, tRNS } }
  }),
)
const rgb = { ...RGBA, colorType: 2, channels: 3 }
const kinds = fc.oneof(indexed, fc.constantFrom<Kind>(RGBA, rgb, { ...rgb, chunks: { tRNS: [0, 0, 0, 0, 0, 0] } }))

it('decodes every kind of pixel under every filter as the native decoder does, in pieces of any size', async () => {
  const pngs = kinds.chain((kind) => {
    const row = fc.tuple(fc.nat(4), bytes(Math.ceil((WIDTH * kind.channels * kind.depth) / 8)))
    return fc.array(row, exactly(HEIGHT)).map((rows) => pngOf(kind, rows))
  })
  await fc.assert(
    fc.asyncProperty(pngs, fc.integer({ min: 1, max: 60 }), async (png, pieceBytes) => {
      expect([...(await decode(png, pieceBytes)).data]).toEqual([...(await decodeImage(png, 'a.png')).data])
    }),
    { numRuns: 100 },
  )
}, 60_000)

it('refuses too few rows, a filter that does not exist, and data that does not inflate', async () => {
  const row = Array<number>(4 * WIDTH).fill(1)
  await expect(decode(pngOf(RGBA, [[0, row]]))).rejects.toThrow('cut short')
  await expect(decode(pngOf(RGBA, [[5, row]]))).rejects.toThrow('unknown filter')
  const png = pngOf(RGBA, [[0, row]])
  await expect(decode(png.fill(255, png.indexOf('IDAT') + 4, png.indexOf('IDAT') + 6))).rejects.toThrow('header')
})

it('leaves to the native decoder what it cannot read', () => {
  const others: Kind[] = [
    { ...RGBA, depth: 16 },
    { ...RGBA, colorType: 0 },
    { ...RGBA, colorType: 3 },
    { ...RGBA, isInterlaced: true },
    { ...RGBA, chunks: { acTL: [0, 0, 0, 2, 0, 0, 0, 0] } },
  ]
  const pngs = [...others.map((kind) => pngOf(kind, [])), pngOf(RGBA, []).subarray(0, -1), Buffer.from('GIF89a')]
  expect(pngs.map(open)).toEqual(pngs.map(() => undefined))
})

it.runIf(process.platform === 'linux')('holds no file open between pieces, so giving up leaks nothing', async () => {
  const png = pngOf(RGBA, [[0, [1]]])
  for (const at of [16, 20]) png.writeUInt32BE(4096, at)
  const file = `${temporaryFolder({ 'large.png': png })}/large.png`
  const isOpen = () =>
    readdirSync('/proc/self/fd').some(
      (each) => attempt(() => readlinkSync(`/proc/self/fd/${each}`))[1] === realpathSync(file),
    )
  const pieces = (await openLargePngFile(file)).compressed[Symbol.iterator]()
  expect(isOpen()).toBe(false)
  expect([...pieces.next().value]).toEqual([...deflateSync(Uint8Array.of(0, 1))])
  expect(isOpen()).toBe(false)
})
