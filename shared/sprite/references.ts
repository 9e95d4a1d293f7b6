import { mapKeeping, patched } from '../base/patching'
import { visitTargets } from '../document/exportTarget'
import { visitingIn, type DocumentPlace, type ReferenceVisitor } from '../document/references'
import { visitLinks, visitTypesFile } from '../types/links'
import { createSprite } from './create'
import { mapNotifies, mapNotifiesAndBoxes } from './instances'
import type { Attachment, ComboTest, Effect, Notify, SourceId, Sprite, VariantLink } from './model'
import { designOf } from './variant'

export function visitSpriteReferences(sprite: Sprite, visit: ReferenceVisitor): Sprite {
  const visitArt = (to: string, source: SourceId): string => visit({ role: 'art', to, place: { source } }).to
  function visitAttachment(attachment: Attachment): Attachment {
    const { file, socket, animation, ships } = attachment
    const animations = animation === undefined ? [] : [animation]
    const visited = visit({
      role: ships ? 'attached' : 'preview',
      to: file,
      holder: socket,
      place: { socket },
      animations,
    })
    return patched(attachment, { file: visited.to, animation: visited.animations?.[0] ?? animation })
  }
  const visitCombo = (test: ComboTest): ComboTest =>
    patched(test, {
      opponent: test.opponent && visit({ role: 'preview', to: test.opponent, place: { combo: test.id } }).to,
    })
  function visitNotify(notify: Notify, place: DocumentPlace): Notify {
    const { name: holder, sound, effect } = notify
    function visitEffect(played: Effect): Effect {
      const visited = visit({ role: 'effect', to: played.file, holder, place, animations: [played.animation] })
      return patched(played, { file: visited.to, animation: visited.animations?.[0] ?? played.animation })
    }
    return patched(notify, {
      sound: sound && visit({ role: 'sound', to: sound, holder, place }).to,
      effect: effect && visitEffect(effect),
    })
  }
  const visited = mapNotifiesAndBoxes(sprite, ({ name, type, payload }, _, place) => ({
    type,
    payload: payload && visitLinks(payload, name, visitingIn(place, visit)),
  }))
  const drawn = patched(visited, {
    sources: mapKeeping(sprite.sources, (source) => patched(source, { path: visitArt(source.path, source.id) })),
    slices: mapKeeping(sprite.slices, (slice) => {
      const file = visitArt(slice.picture.file, slice.source)
      return file === slice.picture.file ? slice : { ...slice, picture: { ...slice.picture, file } }
    }),
    attachments: sprite.attachments && mapKeeping(sprite.attachments, visitAttachment),
    combos: sprite.combos && mapKeeping(sprite.combos, visitCombo),
    variantOf: sprite.variantOf && visitVariantLink(sprite.variantOf, visit),
    typesFile: visitTypesFile(sprite, visit),
    exports: visitTargets(sprite.exports, visit),
  })
  // After the art, beside which an untitled sprite is offered to be saved.
  return mapNotifies(drawn, visitNotify)
}

function visitVariantLink(link: VariantLink, visit: ReferenceVisitor): VariantLink {
  const remembered = createSprite(link.seen)
  const visited = visitSpriteReferences(remembered, (reference) =>
    reference.role === 'object'
      ? reference
      : patched(reference, { to: visit({ role: 'origin', to: reference.to }).to }),
  )
  const file = visit({ role: 'original', to: link.file }).to
  return patched(link, { file, seen: visited === remembered ? link.seen : designOf(visited) })
}
