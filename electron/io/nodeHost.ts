// oxlint-disable-next-line typescript/triple-slash-reference -- an ambient module cannot be imported
/// <reference path="./players.d.ts" />
import { readFile } from 'node:fs/promises'
import { unzipSync } from 'node:zlib'
import type { Host } from '#shared/formats/host'
import { onDisk } from './diskError'
import { encodePng } from './encodePng'
import { decodeImage } from './imageCodec'
import { kindOf, listFiles } from './listFiles'

export function createNodeHost(progress: Host['progress'] = () => undefined): Host {
  return {
    read: (file) => onDisk(file, () => readFile(file)),
    inflate: (bytes, maxBytes) => unzipSync(bytes, { maxOutputLength: Math.max(1, maxBytes) }),
    kindOf,
    listFiles,
    decodeImage,
    encodePng,
    playerFiles: async (language) => (await import('virtual:players')).default[language],
    progress,
  }
}
