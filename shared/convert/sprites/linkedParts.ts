// Sounds, effects and attachments: the parts of a sprite that are other files.

import { fileNameFor, stemOf } from '../../base/names'
import { patched } from '../../base/patching'
import { warning, type Problem } from '../../base/problems'
import type { MessageKey } from '../../messages/translate'
import type { NotifyData, SpriteData } from '../../runtime/spriteData'
import type { PackedSprite } from './packSprites'

/** With the names that they have in the export folder, in place of their paths. A sprite's file is `NAME.json`. */
export function withExportedNames(data: SpriteData, soundName: (file: string) => string): SpriteData {
  const named = <Part extends { sprite: string }>(part: Part): Part => ({
    ...part,
    sprite: fileNameFor(stemOf(part.sprite)),
  })
  const inNotify = (notify: NotifyData): NotifyData =>
    patched(notify, { sound: notify.sound && soundName(notify.sound), effect: notify.effect && named(notify.effect) })
  return patched(data, {
    animations: data.animations.map((animation) => ({ ...animation, notifies: animation.notifies.map(inNotify) })),
    attachments: data.attachments?.map(named),
  })
}

/** For a format that has no place for them. The message lists them as `items`. */
export function leftOutParts({ data, origin }: PackedSprite, key: MessageKey): Problem[] {
  const notifies = data.animations.flatMap((animation) => animation.notifies)
  const files = [
    ...notifies.flatMap(({ sound }) => sound ?? []),
    ...notifies.flatMap(({ effect }) => effect?.sprite ?? []),
    ...(data.attachments ?? []).map(({ sprite }) => sprite),
  ]
  return files.length > 0 ? [warning(origin, key, { items: [...new Set(files.map(stemOf))].join(', ') })] : []
}
