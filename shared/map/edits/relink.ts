import { withImages } from '../links'
import type { SizedImage, Tileset } from '../model'
import { patched } from '../patching'

/** Draws from `image` whatever was drawn from the file `from`. Tiles keep their columns, rows and marks. */
export function replaceImage(tileset: Tileset, from: string, { file, width, height }: SizedImage): Tileset {
  return withImages(tileset, (old) => (old.file === from ? patched(old, { file, width, height }) : old))
}
