import { hash } from 'node:crypto'
import { areaOf } from '#shared/base/geometry'
import type { Host } from '#shared/host/host'
import type { RgbaImage } from '#shared/imaging/image'

const LEAST_SHARED_PIXELS = 2048 * 2048

let last: { file: string; digest: string; image: WeakRef<RgbaImage> } | undefined

/** A sheet is cut, signed and cut again by one job after another. While a large one is still in memory, they share it. */
export function sharingDecodes(host: Host): Host {
  async function decodeImage(bytes: Uint8Array, file: string): Promise<RgbaImage> {
    const kept = last?.file === file && last.digest === hash('sha1', bytes) ? last.image.deref() : undefined
    if (kept) return kept
    const image = await host.decodeImage(bytes, file)
    if (areaOf(image) >= LEAST_SHARED_PIXELS) last = { file, digest: hash('sha1', bytes), image: new WeakRef(image) }
    return image
  }
  return { ...host, decodeImage }
}
