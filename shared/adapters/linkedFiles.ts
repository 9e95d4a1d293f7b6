import type { NotifyData, SpriteData } from '../runtime/index.js'
import { urlBeside } from './urlBeside.js'

/** The names of the sprites that it holds or plays, each once. */
export function spritesNamedBy(data: SpriteData): string[] {
  const effects = notifiesOf(data).flatMap(({ effect }) => effect ?? [])
  return [...new Set([...(data.attachments ?? []), ...effects].map(({ sprite }) => sprite))]
}

export function soundsNamedBy(data: SpriteData): string[] {
  return [...new Set(notifiesOf(data).flatMap(({ sound }) => sound ?? []))]
}

/** Of a sprite that the one at `url` names. */
export function spriteUrl(url: string, name: string): string {
  return urlBeside(url, `${name}.json`)
}

function notifiesOf({ animations }: SpriteData): NotifyData[] {
  // A hand-written file may leave them out.
  return animations.flatMap(({ notifies }) => notifies ?? [])
}
