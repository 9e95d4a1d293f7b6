import { Transformer } from '@napi-rs/image'
import { createImage, refuseHugeImage, type RgbaImage } from '#shared/imaging/image'
import { causeOf, InputError } from '#shared/problems'

export async function decodeImage(bytes: Uint8Array, file: string): Promise<RgbaImage> {
  if (bytes.length === 0) throw new InputError(file, 'files.empty')
  try {
    const decoder = new Transformer(bytes)
    const { width, height, colorType } = await decoder.metadata()
    refuseHugeImage({ width, height }, file)
    return toRgba(await decoder.rawPixels(), width, height, (colorType % 4) + 1)
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(file, 'files.badImage', { cause: causeOf(error) })
  }
}

export function encodePng({ data, width, height }: RgbaImage): Promise<Uint8Array> {
  return Transformer.fromRgbaPixels(data, width, height).png()
}

/** The decoder gives grey, grey and alpha, RGB or RGBA, in 8 or 16 bits. */
function toRgba(raw: Buffer, width: number, height: number, channels: number): RgbaImage {
  const image = createImage(width, height)
  const wide = raw.length > width * height * channels
  if (channels === 4 && !wide) {
    image.data.set(raw)
    return image
  }
  const sample = (index: number): number => (wide ? Math.round(raw.readUInt16LE(index * 2) / 257) : (raw[index] ?? 0))
  const colorStep = channels < 3 ? 0 : 1
  for (let from = 0, to = 0; to < image.data.length; from += channels, to += 4) {
    image.data[to] = sample(from)
    image.data[to + 1] = sample(from + colorStep)
    image.data[to + 2] = sample(from + 2 * colorStep)
    image.data[to + 3] = channels % 2 === 0 ? sample(from + channels - 1) : 255
  }
  return image
}
