import { closeSync, readSync } from 'node:fs'
import { openLargePng, type LargePng } from '#shared/codecs/png/largePng'
import { onDisk } from './diskError'
import { openInput } from './readInput'

/** Undefined for any other file. A large PNG is read as its pieces are taken, and stays open until that ends or is given up. */
export function openLargePngFile(file: string): Promise<LargePng | undefined> {
  return onDisk(file, async () => {
    const { descriptor } = openInput(file)
    let png: LargePng | undefined
    try {
      png = openLargePng((at, length) => readPart(descriptor, at, length))
      return png && { ...png, compressed: closingAfter(png.compressed, descriptor) }
    } finally {
      if (!png) closeSync(descriptor)
    }
  })
}

function readPart(descriptor: number, at: number, length: number): Buffer {
  const part = Buffer.allocUnsafe(length)
  return part.subarray(0, readSync(descriptor, part, 0, length, at))
}

function* closingAfter(pieces: Iterable<Uint8Array>, descriptor: number): Iterable<Uint8Array> {
  try {
    yield* pieces
  } finally {
    closeSync(descriptor)
  }
}
