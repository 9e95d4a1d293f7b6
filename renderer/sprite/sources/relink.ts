import { dirname } from 'pathe'
import { isWithin } from '#shared/base/paths'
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
  const [path] = isFolder(tab.content, source)
    ? [await call('chooseFolder', { near })]
    : await call('chooseFiles', { only: source.kind === 'sheet' ? 'images' : 'sources', several: false, near })
  if (!path) return
  const pages = isFolder(tab.content, source) ? [] : await pagesOf(source, path)
  tab.edit((sprite) => relinkSource(sprite, source.id, path, pages))
}

/** Reads the file once, which refuses a wrong one by name and opens an atlas's pages to the window. */
async function pagesOf({ kind }: Source, file: string): Promise<string[]> {
  if (kind === 'sheet') return readImage({ file }).then(() => [file])
  const { documents } = await call('importFile', { file })
  const slices = documents.flatMap(({ content }) => (content.kind === 'sprite' ? content.slices : []))
  return [...new Set(slices.map(({ picture }) => picture.file))]
}
