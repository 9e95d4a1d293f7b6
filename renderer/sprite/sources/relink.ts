import { dirname } from 'pathe'
import { isWithin } from '#shared/paths'
import { slicesFrom } from '#shared/sprite/arrangement'
import { relinkSource } from '#shared/sprite/edits/relink'
import type { Source, Sprite } from '#shared/sprite/model'
import { call } from '../../bridge/call'
import { readImage } from '../../canvas/images'
import type { SpriteTab } from '../view'

export function isFolder(sprite: Sprite, { id, path }: Source): boolean {
  return slicesFrom(sprite, id).some(({ picture: { file } }) => file !== path && isWithin(path, file))
}

/** Asks where a source is now. */
export async function relink(tab: SpriteTab, source: Source): Promise<void> {
  const near = dirname(source.path)
  const only = source.kind === 'sheet' ? 'images' : 'sources'
  const [path] = isFolder(tab.content, source)
    ? [await call('chooseFolder', { near })]
    : await call('chooseFiles', { only, several: false, near })
  if (!path) return
  // What is no image is refused here, by name, rather than linked.
  if (source.kind === 'sheet') await readImage({ file: path })
  tab.edit((sprite) => relinkSource(sprite, source.id, path))
}
