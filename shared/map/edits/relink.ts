import { patched, visitLinks } from '../links'
import type { SizedImage, Tileset } from '../model'

/** Draws from `image` whatever was drawn from the file `from`. Tiles keep their columns, rows and marks. */
export function replaceImage(tileset: Tileset, from: string, { file, width, height }: SizedImage): Tileset {
  return visitLinks(tileset, {
    image: (old) => (old.file === from ? patched(old, { file, width, height }) : old),
    document: (path) => path,
    property: (path) => path,
  })
}
