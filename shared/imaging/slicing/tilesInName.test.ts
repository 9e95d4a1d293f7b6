import { expect, it } from 'vitest'
import { hasTilesInName } from './tilesInName'

it.each(['cave-tiles.png', 'TilesA2.png', 'art/dungeontileset2.png', 'Tile Map.png', '숲 타일셋.png'.normalize('NFD')])(
  'finds tiles in %s',
  (file) => expect(hasTilesInName(file)).toBe(true),
)

it.each(['tile_07.png', 'tiles/grass.png', 'projectiles.png', 'projectile_sheet.png', 'ReptileSheet.png'])(
  'finds none in %s',
  (file) => expect(hasTilesInName(file)).toBe(false),
)
