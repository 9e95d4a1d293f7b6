import { isWithin } from '../../paths'
import type { SourceId, Sprite } from '../model'

/** Points a source at the file or folder where it now is. Reading it again then settles which picture is which. */
export function relinkSource(sprite: Sprite, id: SourceId, path: string): Sprite {
  const from = sprite.sources.find((source) => source.id === id)?.path
  if (from === undefined || from === path) return sprite
  return {
    ...sprite,
    sources: sprite.sources.map((source) => (source.id === id ? { ...source, path } : source)),
    slices: sprite.slices.map((slice) => {
      const { file } = slice.picture
      if (slice.source !== id || !isWithin(from, file)) return slice
      return { ...slice, picture: { ...slice.picture, file: path + file.slice(from.length) } }
    }),
  }
}
