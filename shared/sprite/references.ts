import { mapKeeping, patched } from '../base/patching'
import { visitTargets } from '../document/exportTarget'
import { visitingIn, type ReferenceVisitor } from '../document/references'
import { visitLinks, visitTypesFile } from '../types/links'
import { mapNotifiesAndBoxes } from './instances'
import type { Attachment, ComboTest, SourceId, Sprite } from './model'

export function visitSpriteReferences(sprite: Sprite, visit: ReferenceVisitor): Sprite {
  const visitArt = (to: string, source: SourceId): string => visit({ role: 'art', to, place: { source } }).to
  function visitAttachment(attachment: Attachment): Attachment {
    const { file, socket, animation } = attachment
    const animations = animation === undefined ? [] : [animation]
    const visited = visit({ role: 'preview', to: file, holder: socket, place: { socket }, animations })
    return patched(attachment, { file: visited.to, animation: visited.animations?.[0] ?? animation })
  }
  const visitCombo = (test: ComboTest): ComboTest =>
    patched(test, {
      opponent: test.opponent && visit({ role: 'preview', to: test.opponent, place: { combo: test.id } }).to,
    })
  const visited = mapNotifiesAndBoxes(sprite, ({ name, type, payload }, _, place) => ({
    type,
    payload: payload && visitLinks(payload, name, visitingIn(place, visit)),
  }))
  return patched(visited, {
    sources: mapKeeping(sprite.sources, (source) => patched(source, { path: visitArt(source.path, source.id) })),
    slices: mapKeeping(sprite.slices, (slice) => {
      const file = visitArt(slice.picture.file, slice.source)
      return file === slice.picture.file ? slice : { ...slice, picture: { ...slice.picture, file } }
    }),
    attachments: sprite.attachments && mapKeeping(sprite.attachments, visitAttachment),
    combos: sprite.combos && mapKeeping(sprite.combos, visitCombo),
    typesFile: visitTypesFile(sprite, visit),
    exports: visitTargets(sprite.exports, visit),
  })
}
