// oxlint-disable-next-line typescript/triple-slash-reference -- an ambient module cannot be imported
/// <reference path="./players.d.ts" />
import { runInNewContext } from 'node:vm'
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
    withinTime,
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

function withinTime<Result>(limitMs: number, work: () => Result): Result | undefined {
  try {
    return runInNewContext('work()', { work }, { timeout: limitMs }) as Result
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined
    throw error
  }
}
