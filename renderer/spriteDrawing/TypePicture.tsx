import type { JSX } from 'react'
import type { TypeDefinition } from '#shared/types/model'
import { Thumbnail } from '../canvas/Thumbnail'
import { TypeBadge } from '../canvas/TypeBadge'
import { spriteNow, useSpritesRevision } from '../documents/referredDocuments'
import { poseAt } from './playback'

/** What a type's objects look like: its sprite or its tile, or else its icon on its colour. */
export function TypePicture({ type, size }: { type: TypeDefinition; size: number }): JSX.Element {
  useSpritesRevision()
  const { art } = type
  if (art?.kind === 'tile') {
    const { file, colorKey } = art.image
    return <Thumbnail picture={{ file, colorKey, rect: art.rect }} size={size} />
  }
  const sprite = art && spriteNow(art.file)
  const pose = art && sprite && poseAt(sprite, art, 0)
  return pose ? (
    <Thumbnail picture={pose.slice.picture} flipX={pose.isMirrored} size={size} />
  ) : (
    <TypeBadge looks={type} size={size} />
  )
}
