import type { SizedImage, Tileset } from '../model'
import { visitMapReferences } from '../references'

/** Draws from `image` whatever was drawn from the file `from`. Tiles keep their columns, rows and marks. */
export function replaceImage(tileset: Tileset, from: string, { file, width, height }: SizedImage): Tileset {
  return visitMapReferences(tileset, (old) =>
    old.size && old.to === from ? { ...old, to: file, size: { width, height } } : old,
  )
}
