import { omit, union, without } from 'es-toolkit'
import { idsOf } from '../base/collections'
import { withConflicts } from '../document/storedConflicts'
import { createSprite } from './create'
import type { Design, Source, SourceId, Sprite } from './model'

export type VariantArt = Pick<Sprite, 'sources' | 'slices'>

export function designOf(sprite: Sprite): Design {
  const own = ['kind', 'sources', 'slices', 'strays', 'reviews', 'exports', 'unknownKeys', 'variantOf'] as const
  return omit(withConflicts(sprite, []), own)
}

/** It looks and plays as the `original`, which is saved in `file`, and goes where that is exported. */
export function createVariant(original: Sprite, file: string): Sprite {
  const { sources, slices, exports } = original
  const seen = designOf(original)
  return createSprite({ ...seen, sources, slices, exports, variantOf: { file, sources: idsOf(sources), seen } })
}

/** Whether a variant has that source from its original, which then says how it is cut. */
export function isInherited({ variantOf }: Sprite, source: SourceId): boolean {
  return variantOf?.sources.includes(source) ?? false
}

export function inheritedArt(sprite: Sprite): VariantArt {
  return {
    sources: sprite.sources.filter(({ id }) => isInherited(sprite, id)),
    slices: sprite.slices.filter(({ source }) => isInherited(sprite, source)),
  }
}

/** For an edit that a variant's original gets too. It would otherwise count as the variant's own, which stops following. */
export function editedWithOriginal(sprite: Sprite, edit: (sprite: Sprite) => Sprite): Sprite {
  const edited = edit(sprite)
  const { variantOf } = edited
  if (!variantOf) return edited
  const original = createSprite({ ...variantOf.seen, ...inheritedArt(sprite) })
  const after = edit(original)
  return after === original ? edited : { ...edited, variantOf: { ...variantOf, seen: designOf(after) } }
}

export function hasOtherArt({ variantOf }: Sprite, source: SourceId): boolean {
  return variantOf?.otherArt?.includes(source) ?? false
}

export function ownSources(sprite: Sprite): Source[] {
  return sprite.sources.filter(({ id }) => !isInherited(sprite, id))
}

/** With no `path`, the original's art again. The next refresh finds the pictures. */
export function withOtherArt(sprite: Sprite, source: SourceId, path?: string): Sprite {
  const { variantOf } = sprite
  if (!variantOf) return sprite
  const listed = variantOf.otherArt ?? []
  const otherArt = path === undefined ? without(listed, source) : union(listed, [source])
  return {
    ...sprite,
    sources: sprite.sources.map((each) => (each.id === source ? { ...each, path: path ?? each.path } : each)),
    variantOf: { ...variantOf, otherArt: otherArt.length > 0 ? otherArt : undefined },
  }
}

/** It keeps all that it has, and follows its art by itself. */
export function unlinkVariant(sprite: Sprite): Sprite {
  return omit(sprite, ['variantOf'])
}

/** With no `to`, the colour is itself again. */
export function swapColor(sprite: Sprite, from: string, to = from): Sprite {
  const palette = to === from ? omit(sprite.palette ?? {}, [from]) : { ...sprite.palette, [from]: to }
  return { ...sprite, palette: Object.keys(palette).length > 0 ? palette : undefined }
}
