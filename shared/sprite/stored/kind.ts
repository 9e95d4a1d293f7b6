import type { KindDescriptor } from '../../document/gate'
import type { Sprite } from '../model'
import { visitSpriteReferences } from '../references'
import { mergeSprites, takeSideInSprite } from './merge'
import { spriteSchema } from './schema'
import { needsVersion2 } from './version'

export const spriteKind: KindDescriptor<Sprite> = {
  format: 'framefall.sprite-document',
  migrations: [{ up: () => undefined, down: (json) => !needsVersion2(json) }],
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
