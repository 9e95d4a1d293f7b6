import { closeSync, readSync } from 'node:fs'
import { openLargePng, type LargePng } from '#shared/codecs/png/largePng'
import { onDisk } from './diskError'
import { openInput } from './readInput'

/** Undefined for any other file. It is open only while a piece is read, since whoever takes them may stop without a word. */
export function openLargePngFile(file: string): Promise<LargePng | undefined> {
  let descriptor: number

  function whileOpen<Result>(read: () => Result): Result {
    descriptor = openInput(file).descriptor
    try {
      return read()
    } finally {
      closeSync(descriptor)
    }
  }

  function* reopeningFor(pieces: Iterator<Uint8Array>): Iterable<Uint8Array> {
    const next = (): IteratorResult<Uint8Array> => whileOpen(() => pieces.next())
    for (let piece = next(); !piece.done; piece = next()) yield piece.value
  }

  return onDisk(file, async () => {
    const png = whileOpen(() => openLargePng((at, length) => readPart(descriptor, at, length)))
    return png && { ...png, compressed: reopeningFor(png.compressed[Symbol.iterator]()) }
  })
}

function readPart(descriptor: number, at: number, length: number): Buffer {
  const part = Buffer.allocUnsafe(length)
  return part.subarray(0, readSync(descriptor, part, 0, length, at))
}
