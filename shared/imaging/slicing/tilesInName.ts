import { stemOf, wordsOf } from '../../base/names'

/** `projectile_sheet` is none. */
export function namesATileset(name: string): boolean {
  return /(?<!projec|rep|hos)tile[\s_-]?(set|sheet|map)|타일셋/i.test(name)
}

/** `cave-tiles.png` and `Tileset2.png`, but not `tile_07.png`, which is one of them. */
export function hasTilesInName(fileName: string): boolean {
  const stem = stemOf(fileName)
  return namesATileset(stem) || wordsOf(stem).includes('tiles')
}
