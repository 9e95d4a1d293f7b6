import { crc32, deflateRawSync } from 'node:zlib'

export interface ZipEntry {
  /** Text is stored as flagged UTF-8; bytes are stored unflagged, as they are. */
  name: string | Uint8Array
  content?: string | Uint8Array
  /** These overrule what a sound archive would say. */
  flags?: number
  method?: number
  crc?: number
  size?: number
  unixMode?: number
  extra?: Uint8Array
}

/** Written by hand, since ZIP libraries refuse to make the bad archives that the tests need. */
export function zipOf(entries: ZipEntry[] | Record<string, string | Uint8Array>) {
  const list: ZipEntry[] = Array.isArray(entries)
    ? entries
    : Object.entries(entries).map(([name, content]) => ({ name, content }))
  const bodies: Buffer[] = []
  const directory: Buffer[] = []
  let offset = 0
  for (const entry of list) {
    const { method = 8, unixMode = 0, extra = Buffer.alloc(0) } = entry
    const name = Buffer.from(entry.name)
    const content = Buffer.from(entry.content ?? '')
    const packed = method === 8 ? deflateRawSync(content) : content
    const header = Buffer.concat([
      shorts(20, entry.flags ?? (typeof entry.name === 'string' ? 0x800 : 0), method, 0, 0x21),
      longs(entry.crc ?? crc32(content), packed.length, entry.size ?? content.length),
      shorts(name.length, extra.length),
    ])
    const body = Buffer.concat([longs(0x04034b50), header, name, extra, packed])
    bodies.push(body)
    directory.push(longs(0x02014b50), shorts(0x314), header, shorts(0, 0, 0, 0, unixMode), longs(offset), name)
    directory.push(Buffer.from(extra))
    offset += body.length
  }
  const central = Buffer.concat(directory)
  const end = [longs(0x06054b50), shorts(0, 0, list.length, list.length), longs(central.length, offset), shorts(0)]
  return Buffer.concat([...bodies, central, ...end])
}

const shorts = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer)
const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer)
