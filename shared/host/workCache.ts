import { LRUCache } from 'lru-cache'
import { MEBIBYTE } from '../base/limits'
import type { Picture } from '../imaging/picture'
import type { Trimmed } from '../imaging/trim'

/** Work that need not be done twice. What importers and exporters give is the same whatever it keeps. */
export interface WorkCache {
  /** What `work` gave for this file and topic before, unless the file has changed. */
  recall<Result>(file: string, topic: string, work: () => Promise<Result>): Promise<Result>
  /** What pure `work` gave under this name before, if its inputs were equal. */
  reuse<Result>(name: string, inputs: unknown[], work: () => Result): Result
  frames: Pick<KeptFrames, 'keep' | 'find'>
}

/** Only `framefall export` keeps frames, and only its `--watch` keeps the rest. */
export const NO_CACHE: WorkCache = {
  recall: (_file, _topic, work) => work(),
  reuse: (_name, _inputs, work) => work(),
  frames: { keep: () => undefined, find: () => undefined },
}

interface HashedPicture {
  picture: Picture
  hash?: string
}

/** Hands the frames that reading a folder has decoded on to the exports that follow it. */
export class KeptFrames {
  readonly #frames: LRUCache<string, Trimmed>

  /** Frames past `mebibytes` are decoded again. */
  constructor(mebibytes = 512) {
    this.#frames = new LRUCache({ maxSize: mebibytes * MEBIBYTE, sizeCalculation: ({ image }) => image.data.length })
  }

  keep(slice: HashedPicture, frame: Trimmed): void {
    this.#frames.set(keyOf(slice), frame)
  }

  find(slice: HashedPicture): Trimmed | undefined {
    return this.#frames.get(keyOf(slice))
  }
}

// The hash says which picture of the file it is, so a frame that has been repainted since is never mistaken for it.
function keyOf({ picture, hash }: HashedPicture): string {
  return `${hash} ${picture.file}`
}
