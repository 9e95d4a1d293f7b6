import { Decompress } from 'fzstd'
import { InputError } from '../../../base/problems'
import type { Reading } from '../../../convert/maps/reading'
import type { TiledCells, TiledTileLayer } from '../../../convert/tiled/schema'
import type { Host } from '../../../host/host'

const BYTES_PER_GID = 4
const MAX_GID = 0xffff_ffff
const [SPACE, COMMA, ZERO, NINE] = [0x20, 0x2c, 0x30, 0x39]

/** The `count` gids of a layer or of one of its chunks, flag bits included. The caller has bounded `count`. */
export function decodeGids(data: TiledCells, count: number, layer: TiledTileLayer, reading: Reading): Uint32Array {
  const { file, host, notes } = reading
  const gids = typeof data === 'string' ? fromText(data, count, layer, file, host) : fromList(data, layer, file)
  if (gids.length === count) return gids
  // Tiled takes no data at all, or too few `<tile>` elements, as empty cells.
  if (gids.length === 0 || (gids.length < count && layer.encoding === 'elements')) {
    notes.add('tiled.shortLayers', layer.name)
    const padded = new Uint32Array(count)
    padded.set(gids)
    return padded
  }
  throw new InputError(file, 'tiled.wrongTileCount', { layer: layer.name, found: gids.length, expected: count })
}

function fromText(text: string, count: number, layer: TiledTileLayer, file: string, host: Host): Uint32Array {
  const { name, encoding = 'base64', compression = '' } = layer
  if (encoding === 'csv' || !/\S/.test(text)) return fromCsv(text, count, layer, file)
  if (encoding !== 'base64' || !['', 'zlib', 'gzip', 'zstd'].includes(compression)) {
    throw new InputError(file, 'tiled.unknownEncoding', { layer: name, encoding: `${encoding} ${compression}`.trim() })
  }
  try {
    const bytes = fromBase64(text)
    if (compression === '') return toWords(bytes)
    const maxBytes = count * BYTES_PER_GID
    return toWords(compression === 'zstd' ? unzstd(bytes, maxBytes) : host.inflate(bytes, maxBytes))
  } catch {
    throw new InputError(file, 'tiled.damagedData', { layer: name })
  }
}

function fromList(list: ArrayLike<unknown>, layer: TiledTileLayer, file: string): Uint32Array {
  const gids = new Uint32Array(list.length)
  for (let index = 0; index < list.length; index++) {
    const item = list[index]
    const gid = typeof item === 'string' ? Number(item) : item
    // Scripts that set the top flip bit with `|` write a negative number, which stands for the same 32 bits.
    if (typeof gid !== 'number' || (gid >>> 0 !== gid && (gid | 0) !== gid)) throw notAGid(item, layer, file)
    gids[index] = gid
  }
  return gids
}

/** By bytes, since splitting would make a string for each of millions of cells. `expected` is only a guess at how many. */
function fromCsv(text: string, expected: number, layer: TiledTileLayer, file: string): Uint32Array {
  const [bytes, gids] = [new TextEncoder().encode(text), new Uint32Array(expected)]
  let count = 0
  let isBlank = true
  for (let at = 0; at < bytes.length;) {
    const start = at
    let code = bytes[at++] ?? 0
    let gid = 0
    for (; code >= ZERO && code <= NINE; code = bytes[at++] ?? 0) gid = gid * 10 + code - ZERO
    if (gid > MAX_GID || (code > SPACE && code !== COMMA))
      throw notAGid(text.slice(start, at + 12).split(/[\s,]/)[0], layer, file)
    const isNumber = at > start + 1
    // Nothing between two commas is an empty cell.
    if (isNumber || (isBlank && code === COMMA)) gids[count++] = gid
    isBlank = code === COMMA || (isBlank && !isNumber)
  }
  return count > expected ? fromCsv(text, count, layer, file) : gids.subarray(0, count)
}

function notAGid(value: unknown, layer: TiledTileLayer, file: string): InputError {
  return new InputError(file, 'tiled.notAGid', { layer: layer.name, value: JSON.stringify(value).slice(0, 40) })
}

/** Like Tiled, it passes over whatever is no digit of base64. */
function fromBase64(text: string): Uint8Array {
  const binary = atob(text.replace(/[^A-Za-z\d+/]+/g, ''))
  const bytes = new Uint8Array(binary.length)
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index)
  return bytes
}

/** Streamed, so that data which unpacks to more than the layer holds is stopped early. */
function unzstd(packed: Uint8Array, maxBytes: number): Uint8Array {
  const bytes = new Uint8Array(maxBytes)
  let length = 0
  const stream = new Decompress((block) => {
    bytes.set(block, length)
    length += block.length
  })
  stream.push(packed, true)
  return bytes.subarray(0, length)
}

/** Little-endian, like every machine that we run on. The copy starts on a multiple of four bytes. */
function toWords(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / BYTES_PER_GID))
}
