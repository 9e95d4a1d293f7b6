import { ATLAS_EXTENSIONS, hasExtension } from '../../base/extensions'
import type { KindDescriptor } from '../../document/gate'
import { hasLinks } from '../../types/links'
import type { Instance } from '../../types/model'
import { posesIn } from '../lookup'
import type { LinkedSource, Pose, Sprite } from '../model'
import { visitSpriteReferences } from '../references'
import { mergeSprites, takeSideInSprite } from './merge'
import { spriteSchema } from './schema'

export const spriteKind: KindDescriptor<Sprite> = {
  format: 'framefall.sprite-document',
  migrations: [
    {
      up: () => undefined,
      down: (json) =>
        !hasNewKey(json) && !hasTypedItem(json) && !hasNewReading(json) && !hasCombat(json) && !shipsMore(json),
    },
  ],
  schema: spriteSchema,
  listedKeys: [
    'exports',
    'slices',
    'directions',
    'frames',
    'notifies',
    'hits',
    'combos',
    'attachments',
    'strays',
    'reviews',
    'parameters',
    'triggers',
    'transitions',
  ],
  visitReferences: visitSpriteReferences,
  merge: mergeSprites,
  takeSide: takeSideInSprite,
}

/** Version 2 has what the first editor would keep but not export, and reviews, which it would not wait for. */
function hasNewKey({ typesFile, reviews, graph, palette, variantOf, animations = [] }: Partial<Sprite>): boolean {
  const isNew = ({ motion, boxes = [], sockets = [] }: Pose): boolean =>
    motion !== undefined || boxes.some(({ role }) => role) || sockets.some(({ behind }) => behind !== undefined)
  return Boolean(typesFile ?? reviews ?? graph ?? palette ?? variantOf) || animations.flatMap(posesIn).some(isNew)
}

/** Version 2 has hit data and combo tests. */
function hasCombat({ combos, animations = [] }: Partial<Sprite>): boolean {
  return combos !== undefined || animations.some(({ hits }) => hits)
}

/** Version 2 exports sounds, effects and attachments. */
function shipsMore({ attachments = [], animations = [], strays = [] }: Partial<Sprite>): boolean {
  const notifies = [...animations, ...strays].flatMap((each) => each.notifies)
  return attachments.some(({ ships }) => ships) || notifies.some(({ sound, effect }) => sound ?? effect)
}

/**
 * Version 2 has ways to read a source that the first editor would ignore, and so cut or draw it wrongly: a strip's own
 * grid, a choice of layers, an atlas's colour key, and pictures that are stacked from a sheet's layers.
 */
function hasNewReading({ sources = [], slices = [] }: Partial<Pick<Sprite, 'sources' | 'slices'>>): boolean {
  const isNew = ({ path, options: { strips, layers, colorKey } = {} }: LinkedSource): boolean =>
    Boolean(strips?.length || layers || (colorKey && hasExtension(path, ATLAS_EXTENSIONS)))
  return (
    sources.some((source) => source.kind === 'linked' && isNew(source)) ||
    slices.some(({ picture }) => picture.layers ?? picture.overlays)
  )
}

/** Version 2 has merge conflicts, the type of a notify or a box, and the files that payloads name. */
function hasTypedItem(json: unknown): boolean {
  if (typeof json !== 'object' || json === null) return false
  return Object.entries(json).some(([key, value]) =>
    (key === 'notifies' || key === 'boxes') && Array.isArray(value)
      ? value.some(({ type, payload = {} }: Instance) => type !== undefined || hasLinks(payload))
      : hasTypedItem(value),
  )
}
