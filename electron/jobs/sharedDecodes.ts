import { hash } from 'node:crypto'
import { areaOf } from '#shared/base/geometry'
import { readStillHeader, stillFormatOf } from '#shared/codecs/stillImage'
import type { Host } from '#shared/host/host'
import type { RgbaImage } from '#shared/imaging/image'

const LEAST_SHARED_PIXELS = 2048 * 2048

let last: { key: string; image: Promise<RgbaImage> } | undefined

/** A sheet is cut, signed and cut again by one job after another, or by several at once. They share the last large one. */
export function sharingDecodes(host: Host): Host {
  async function decodeImage(bytes: Uint8Array, file: string): Promise<RgbaImage> {
    const format = stillFormatOf(bytes)
    if (!format || areaOf(readStillHeader(format, bytes, file)) < LEAST_SHARED_PIXELS)
      return host.decodeImage(bytes, file)
    const key = `${hash('sha1', bytes)} ${file}`
    const shared = (last = last?.key === key ? last : { key, image: host.decodeImage(bytes, file) })
    // Set again, since the idle timer may have cleared it during a long decode.
    return shared.image.finally(() => (last = shared))
  }
  return { ...host, decodeImage }
}

export function forgetSharedDecode(): void {
  last = undefined
}
