import { LRUCache } from 'lru-cache'
import type { Trimmed } from '../../imaging/trim'
import type { Slice } from '../../sprite/model'

/** Frames past this are decoded again. */
const MAX_BYTES = 512 * 2 ** 20

/** Hands the frames that reading a folder has decoded on to the exports that follow it. */
export class KeptFrames {
  readonly #frames = new LRUCache<string, Trimmed>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ image }) => image.data.length,
  })

  keep(slice: Pick<Slice, 'picture' | 'hash'>, frame: Trimmed): void {
    this.#frames.set(keyOf(slice), frame)
  }

  find(slice: Pick<Slice, 'picture' | 'hash'>): Trimmed | undefined {
    return this.#frames.get(keyOf(slice))
  }
}

// The hash says which picture of the file it is, so a frame that has been repainted since is never mistaken for it.
function keyOf({ picture, hash }: Pick<Slice, 'picture' | 'hash'>): string {
  return `${hash} ${picture.file}`
}
