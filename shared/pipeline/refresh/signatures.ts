import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { InputError } from '../../base/problems'
import type { ImageLoader } from '../../codecs/imageLoader'
import { drawingOf, type Drawing } from '../../imaging/likeness'
import { cutPicture } from '../../imaging/picture'
import { formatSignature } from '../../imaging/signature'
import { hashImage } from '../../imaging/trim'
import type { Content } from '../../project/documents'
import { signedSlice } from '../../sprite/create'
import type { Slice, SliceFingerprint, SourceId, Sprite } from '../../sprite/model'
import type { Drawings } from '../../sprite/reconcile/matchSlices'

export function lacksSignatures(content: Content): boolean {
  return content.kind === 'sprite' && content.slices.some(({ signature }) => signature === undefined)
}

/** With every slice signed, and each sheet's size noted. Undefined if a picture has changed or cannot be read. */
export async function signedSprite(sprite: Sprite, images: ImageLoader): Promise<Sprite | undefined> {
  const slices: Slice[] = []
  const sheetSizes = new Map<SourceId, Size>()
  try {
    for (const slice of sprite.slices) {
      const image = await images.image(slice.picture)
      const pixels = cutPicture(image, slice.picture)
      if (hashImage(pixels) !== slice.hash) return undefined
      slices.push(signedSlice(slice, pixels))
      sheetSizes.set(slice.source, { width: image.width, height: image.height })
    }
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
  const sources = sprite.sources.map((source) =>
    source.kind === 'sheet' ? { ...source, imageSize: source.imageSize ?? sheetSizes.get(source.id) } : source,
  )
  return { ...sprite, sources, slices }
}

/**
 * Gives each slice the signature that is `known` for its pixels, and reads the pictures that are new. Those that are
 * known only by a hash are read too if the sprite is `toBeSaved`.
 */
export async function withSignatures(
  slices: Slice[],
  known: SliceFingerprint[],
  images: ImageLoader,
  toBeSaved: boolean,
): Promise<{ slices: Slice[]; drawings: Drawings }> {
  const signatures = new Map(known.map(({ hash, signature }) => [hash, signature]))
  const [before, now] = [groupBy(known, ({ hash }) => hash), groupBy(slices, ({ hash }) => hash)]
  // New pictures are kept in memory only where there is an old one to compare them with.
  const hasLost = known.some(
    ({ hash, signature }) => signature && (now.get(hash)?.length ?? 0) < (before.get(hash)?.length ?? 0),
  )
  const drawings = new Map<string | undefined, Drawing>()
  const signed: Slice[] = []
  for (const slice of slices) {
    const isCompared = hasLost && !signatures.has(slice.hash) && !drawings.has(slice.hash)
    let signature = slice.signature ?? signatures.get(slice.hash)
    if (isCompared || (signature === undefined && (toBeSaved || drawings.has(slice.hash)))) {
      const drawing = drawings.get(slice.hash) ?? drawingOf(await images.picture(slice.picture))
      if (isCompared) drawings.set(slice.hash, drawing)
      signature = formatSignature(drawing)
    }
    signed.push(signature === undefined ? slice : { ...slice, signature })
  }
  return { slices: signed, drawings }
}
