import { dirname } from 'pathe'
import { replaceImage } from '#shared/map/edits/relink'
import { editTileset, type TilesetTab } from '../view'
import { chooseImage } from './choose'

/** Asks for the image to use in place of one of the current tileset's. */
export async function relinkImage(tab: TilesetTab, file: string): Promise<void> {
  const image = await chooseImage(dirname(file))
  editTileset(tab, (tileset) => replaceImage(tileset, file, image))
}
