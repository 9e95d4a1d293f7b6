import type { Trimmed } from '../imaging/trim'
import type { Slice } from '../sprite/model'

/** Frames past this are decoded again. */
const MAX_BYTES = 512 * 2 ** 20

/** Hands the frames that reading a folder has decoded on to the export that follows it. */
export class KeptFrames {
  readonly #frames = new Map<string, Trimmed>()
  #bytes = 0

  keep(slice: Pick<Slice, 'picture' | 'hash'>, frame: Trimmed): void {
    this.take(slice)
    if (this.#bytes + frame.image.data.length > MAX_BYTES) return
    this.#bytes += frame.image.data.length
    this.#frames.set(keyOf(slice), frame)
  }

  take(slice: Pick<Slice, 'picture' | 'hash'>): Trimmed | undefined {
    const frame = this.#frames.get(keyOf(slice))
    this.#frames.delete(keyOf(slice))
    this.#bytes -= frame?.image.data.length ?? 0
    return frame
  }
}

// The hash says which picture of the file it is, so a frame that has been repainted since is never mistaken for it.
function keyOf({ picture, hash }: Pick<Slice, 'picture' | 'hash'>): string {
  return `${hash} ${picture.file}`
}
