// oxlint-disable-next-line typescript/triple-slash-reference -- an ambient module cannot be imported
/// <reference path="./players.d.ts" />
import { unzipSync } from 'node:zlib'
import type { Progress } from '#shared/base/problems'
import type { Host } from '#shared/host/host'
import { NO_CACHE } from '#shared/host/workCache'
import { decodeImage, encodePng } from './imageCodec'
import { inflatingTo } from './inflating'
import { kindOf, listFiles, namesIn } from './listFiles'
import { readInput } from './readInput'

export function createNodeHost(progress: Progress = () => undefined): Host {
  return {
    read: readInput,
    inflate: (bytes, maxBytes) => unzipSync(bytes, inflatingTo(maxBytes)),
    kindOf,
    namesIn,
    listFiles,
    decodeImage,
    encodePng,
    playerFiles: async (language) => (await import('virtual:players')).default[language],
    cache: NO_CACHE,
    progress,
  }
}
