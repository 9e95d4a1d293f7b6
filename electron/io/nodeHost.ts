import { readFile } from 'node:fs/promises'
import { unzipSync } from 'node:zlib'
import type { Host } from '#shared/formats/host'
import { onDisk } from './diskError'
import { decodeImage, encodePng } from './imageCodec'
import { kindOf, listFiles } from './listFiles'

export function createNodeHost(progress: Host['progress'] = () => undefined): Host {
  return {
    read: (file) => onDisk(file, () => readFile(file)),
    inflate: (bytes, maxBytes) => unzipSync(bytes, { maxOutputLength: Math.max(1, maxBytes) }),
    kindOf,
    listFiles,
    decodeImage,
    encodePng,
    progress,
  }
}
