import { checkLimit } from '../../base/limits'
import type { JsonValue, Payload } from '../../runtime/spriteData'
import type { ByteReader } from '../binary/byteReader'
import type { UserData } from './file'

const HAS = { text: 1, color: 2, properties: 4 }

export function readString(reader: ByteReader): string {
  return reader.text(reader.uint16())
}

/** Undefined when it holds nothing but a colour. */
export function readUserData(reader: ByteReader): UserData | undefined {
  const flags = reader.uint32()
  const text = flags & HAS.text ? readString(reader).trim() || undefined : undefined
  if (flags & HAS.color) reader.skip(4)
  const properties = flags & HAS.properties ? readUserProperties(reader.skip(4)) : undefined
  return text || properties ? { text, properties } : undefined
}

/** The map with the key 0 is the user's. The others are the private state of extensions. */
function readUserProperties(reader: ByteReader): Payload | undefined {
  const maps = reader.list(reader.uint32(), () => ({ key: reader.uint32(), properties: readMap(reader, 0) }))
  return maps.find(({ key, properties }) => key === 0 && Object.keys(properties).length > 0)?.properties
}

function readMap(reader: ByteReader, depth: number): Payload {
  const readEntry = (): [string, JsonValue] => [readString(reader), readValue(reader, reader.uint16(), depth)]
  return Object.fromEntries(reader.list(reader.uint32(), readEntry))
}

function readVector(reader: ByteReader, depth: number): JsonValue[] {
  const count = reader.uint32()
  const sharedType = reader.uint16()
  return reader.list(count, () => readValue(reader, sharedType || reader.uint16(), depth))
}

function readValue(reader: ByteReader, type: number, depth: number): JsonValue {
  const read = VALUE_READERS[type]
  if (!read) throw reader.damaged()
  checkLimit('nesting', depth, reader.file)
  return read(reader, depth + 1)
}

const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null)
const exactly = (value: bigint): JsonValue => (Number.isSafeInteger(Number(value)) ? Number(value) : String(value))

function readUuid(reader: ByteReader): string {
  const hex = (length: number): string =>
    Array.from(reader.bytes(length), (byte) => byte.toString(16).padStart(2, '0')).join('')
  return [4, 2, 2, 2, 6].map(hex).join('-')
}

const VALUE_READERS: Record<number, (reader: ByteReader, depth: number) => JsonValue> = {
  0x01: (reader) => reader.uint8() !== 0,
  0x02: (reader) => reader.int8(),
  0x03: (reader) => reader.uint8(),
  0x04: (reader) => reader.int16(),
  0x05: (reader) => reader.uint16(),
  0x06: (reader) => reader.int32(),
  0x07: (reader) => reader.uint32(),
  0x08: (reader) => exactly(BigInt.asIntN(64, reader.uint64())),
  0x09: (reader) => exactly(reader.uint64()),
  0x0a: (reader) => reader.int32() / 0x10000,
  0x0b: (reader) => finiteOrNull(reader.float32()),
  0x0c: (reader) => finiteOrNull(reader.float64()),
  0x0d: readString,
  0x0e: (reader) => ({ x: reader.int32(), y: reader.int32() }),
  0x0f: (reader) => ({ width: reader.int32(), height: reader.int32() }),
  0x10: (reader) => ({ x: reader.int32(), y: reader.int32(), width: reader.int32(), height: reader.int32() }),
  0x11: readVector,
  0x12: readMap,
  0x13: readUuid,
}
