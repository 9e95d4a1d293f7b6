import type { KindDescriptor } from '../../document/gate'
import type { Sprite } from '../model'
import { visitSpriteReferences } from '../references'
import { mergeSprites, takeSideInSprite } from './merge'
import { spriteSchema } from './schema'

export const spriteKind: KindDescriptor<Sprite> = {
  format: 'framefall.sprite-document',
  // Version 2 may hold merge conflicts.
  migrations: [{ up: () => undefined, down: () => true }],
  schema: spriteSchema,
  listedKeys: ['exports', 'slices', 'directions', 'frames', 'notifies', 'attachments', 'strays'],
  visitReferences: visitSpriteReferences,
  merge: mergeSprites,
  takeSide: takeSideInSprite,
}
