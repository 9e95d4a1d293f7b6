import type { KindDescriptor } from '../../document/gate'
import type { Sprite } from '../model'
import { visitSpriteReferences } from '../references'
import { mergeSprites } from './merge'
import { spriteSchema } from './schema'

export const spriteKind: KindDescriptor<Sprite> = {
  format: 'framefall.sprite-document',
  migrations: [],
  schema: spriteSchema,
  listedKeys: ['exports', 'slices', 'directions', 'frames', 'notifies', 'attachments', 'strays'],
  visitReferences: visitSpriteReferences,
  merge: mergeSprites,
}
