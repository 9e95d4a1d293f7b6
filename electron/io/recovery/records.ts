import { promisify } from 'node:util'
import { Deserializer, Serializer } from 'node:v8'
import { constants, deflate, inflate } from 'node:zlib'

// A record is its length, then a value, deflated. zlib's checksum tells a sound one from a damaged one.

const LENGTH_BYTES = 4

export async function encodeRecord(value: unknown): Promise<Buffer> {
  // Not `v8.serialize`, whose typed arrays come back as views of the whole record.
  const serializer = new Serializer()
  serializer.writeHeader()
  serializer.writeValue(value)
  const body = await promisify(deflate)(serializer.releaseBuffer(), { level: constants.Z_BEST_SPEED })
  const length = Buffer.alloc(LENGTH_BYTES)
  length.writeUInt32LE(body.length)
  return Buffer.concat([length, body])
}

/** Ends quietly at a record that was cut short, as a kill leaves the last one. Throws at one that is damaged. */
export async function* decodeRecords(bytes: Buffer): AsyncGenerator {
  for (let start = LENGTH_BYTES; start <= bytes.length;) {
    const end = start + bytes.readUInt32LE(start - LENGTH_BYTES)
    if (end > bytes.length) return
    const deserializer = new Deserializer(await promisify(inflate)(bytes.subarray(start, end)))
    deserializer.readHeader()
    yield deserializer.readValue()
    start = end + LENGTH_BYTES
  }
}
