import { mapKeeping, patched } from '../base/patching'
import { visitTargets } from '../document/exportTarget'
import type { ReferenceVisitor } from '../document/references'
import type { Attachment, Sprite } from './model'

export function visitSpriteReferences(sprite: Sprite, visit: ReferenceVisitor): Sprite {
  const visitArt = (to: string): string => visit({ role: 'art', to }).to
  function visitAttachment(attachment: Attachment): Attachment {
    const { file, socket, animation } = attachment
    const animations = animation === undefined ? [] : [animation]
    return patched(attachment, { file: visit({ role: 'preview', to: file, holder: socket, animations }).to })
  }
  return patched(sprite, {
    sources: mapKeeping(sprite.sources, (source) => patched(source, { path: visitArt(source.path) })),
    slices: mapKeeping(sprite.slices, (slice) => {
      const file = visitArt(slice.picture.file)
      return file === slice.picture.file ? slice : { ...slice, picture: { ...slice.picture, file } }
    }),
    attachments: sprite.attachments && mapKeeping(sprite.attachments, visitAttachment),
    exports: visitTargets(sprite.exports, visit),
  })
}
