import crc32 from 'crc-32'
import { checkLimit } from '../../base/limits'
import { ByteReader } from '../binary/byteReader'
import { asciiBytes, bigEndianBytes, joinBytes } from '../binary/joinBytes'
import type { AnimatedImage, FramePatch } from './frames'

const SIGNATURE_BYTES = 8
const DISPOSALS = ['keep', 'clear', 'restore'] as const

export function parseApng(bytes: Uint8Array, file: string): AnimatedImage {
  const reader = new ByteReader(bytes, file)
  const signature = reader.bytes(SIGNATURE_BYTES)
  const header = readChunk(reader).body
  const size = { width: header.bigEndian32(), height: header.bigEndian32() }
  const pixelFormat = header.bytes()
  const colors: Uint8Array[] = []
  const patches: FramePatch[] = []
  let [declared, plays] = [0, 0]
  // An image before the first frame's control chunk is only for programs that cannot animate.
  let data: Uint8Array[] = []

  function stillOf({ width, height }: Omit<FramePatch, 'toStill'>, parts: Uint8Array[]): Uint8Array {
    const ownHeader = pngChunk('IHDR', joinBytes([bigEndianBytes(width), bigEndianBytes(height), pixelFormat]))
    return joinBytes([signature, ownHeader, ...colors, pngChunk('IDAT', joinBytes(parts)), pngChunk('IEND')])
  }

  for (let { type, body } = readChunk(reader); type !== 'IEND'; { type, body } = readChunk(reader)) {
    if (type === 'acTL') [declared, plays] = [body.bigEndian32(), body.bigEndian32()]
    if (type === 'PLTE' || type === 'tRNS') colors.push(pngChunk(type, body.bytes()))
    if (type === 'IDAT') data.push(body.bytes())
    if (type === 'fdAT') data.push(body.skip(4).bytes())
    if (type === 'fcTL') {
      const [control, parts] = [readControl(body.skip(4)), (data = [])]
      checkLimit('frames', patches.push({ ...control, toStill: () => stillOf(control, parts) }), file)
    }
  }
  if (patches.length < declared) throw reader.damaged()
  return { ...size, plays: plays || Infinity, patches }
}

function readControl(body: ByteReader): Omit<FramePatch, 'toStill'> {
  const rect = { width: body.bigEndian32(), height: body.bigEndian32(), x: body.bigEndian32(), y: body.bigEndian32() }
  const durationMs = (1000 * body.bigEndian16()) / (body.bigEndian16() || 100)
  const disposal = DISPOSALS[body.uint8()]
  if (!disposal) throw body.damaged()
  return { ...rect, durationMs, disposal, blends: body.uint8() === 1 }
}

function readChunk(reader: ByteReader): { type: string; body: ByteReader } {
  const bytes = reader.bytes(reader.bigEndian32() + 4)
  const body = new ByteReader(bytes, reader.file)
  const [type, checksum] = [body.text(4), reader.bigEndian32()]
  // A frame's data gets a new checksum, so the decoder would not notice. Notes and the like may be wrong harmlessly.
  if (/^(IDAT|fdAT|fcTL)$/.test(type) && checksum !== crc32.buf(bytes) >>> 0) throw reader.damaged()
  return { type, body }
}

export function pngChunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array {
  const checked = joinBytes([asciiBytes(type), data])
  return joinBytes([bigEndianBytes(data.length), checked, bigEndianBytes(crc32.buf(checked))])
}
