import { dirname } from 'pathe'
import { isWithin } from '#shared/paths'
import { slicesFrom } from '#shared/sprite/arrangement'
import type { Source, Sprite } from '#shared/sprite/model'
import { relinkSource } from '#shared/sprite/reconcile/relinkSource'
import { call } from '../../bridge/call'
import { readImage } from '../../canvas/images'
import type { SpriteTab } from '../view'

export function isFolder(sprite: Sprite, { id, path }: Source): boolean {
  return slicesFrom(sprite, id).some(({ picture: { file } }) => file !== path && isWithin(path, file))
}

/** Asks where a source is now. */
export async function relink(tab: SpriteTab, source: Source): Promise<void> {
  const near = dirname(source.path)
  const path = isFolder(tab.content, source) ? await call('chooseFolder', { near }) : await chooseFile(source, near)
  if (path) tab.edit((sprite) => relinkSource(sprite, source.id, path))
}

/** Reads it once, which refuses a wrong file by name and opens an atlas's pages to the window. */
async function chooseFile({ kind }: Source, near: string): Promise<string | undefined> {
  const [file] = await call('chooseFiles', { only: kind === 'sheet' ? 'images' : 'sources', several: false, near })
  if (file !== undefined) await (kind === 'sheet' ? readImage({ file }) : call('importFile', { file }))
  return file
}
