import { pipeline } from 'node:stream'
import { constants, createInflate, type ZlibOptions } from 'node:zlib'
import { clamp, noop } from 'es-toolkit'
import { MEBIBYTE } from '#shared/base/limits'

/** For data whose size is stated: no more than that comes out, and in one piece unless it is huge, which saves a copy. */
export function inflatingTo(bytes: number): ZlibOptions {
  return { maxOutputLength: Math.max(1, bytes), chunkSize: clamp(bytes + 1, constants.Z_MIN_CHUNK, 64 * MEBIBYTE) }
}

/** On another thread, which works on the next piece meanwhile. A failure is thrown at whoever takes them. */
export function inflatePieces(compressed: Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  return pipeline(compressed, createInflate({ chunkSize: MEBIBYTE }), noop)
}
