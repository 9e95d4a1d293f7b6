import { produce } from 'immer'
import { dirname, join } from 'pathe'
import { isWithin, relative } from '../../base/paths'
import type { SourceId, Sprite } from '../model'

/**
 * Points a source at where its file or folder is now. The next refresh finds the pictures in it.
 * `pages` are the images that the new file is known to use, since an atlas's may have been renamed with it.
 */
export function relinkSource(sprite: Sprite, sourceId: SourceId, newPath: string, pages: string[] = []): Sprite {
  const oldPath = sprite.sources.find(({ id }) => id === sourceId)?.path
  if (oldPath === undefined || oldPath === newPath) return sprite
  // An atlas's pages lie beside it, not in it.
  const moved = (file: string): string =>
    isWithin(oldPath, file)
      ? newPath + file.slice(oldPath.length)
      : join(dirname(newPath), relative(dirname(oldPath), file))
  const found = (file: string): string => (pages.includes(file) ? file : (pages[0] ?? file))
  return produce(sprite, ({ sources, slices }) => {
    for (const source of sources) if (source.id === sourceId) source.path = newPath
    for (const { source, picture } of slices) if (source === sourceId) picture.file = found(moved(picture.file))
  })
}
