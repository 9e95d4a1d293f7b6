import { groupBy } from '../../base/collections'
import type { ImageLoader } from '../../codecs/imageLoader'
import { drawingOf, type Drawing } from '../../imaging/likeness'
import { formatSignature } from '../../imaging/signature'
import type { Content } from '../../project/documents'
import type { Slice, SliceFingerprint } from '../../sprite/model'
import type { Drawings } from '../../sprite/reconcile/matchSlices'

export function lacksSignatures(content: Content): boolean {
  return content.kind === 'sprite' && content.slices.some(({ signature }) => signature === undefined)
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
