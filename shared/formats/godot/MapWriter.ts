import type { MapNames } from '../../convert/maps/MapAssets'
import type { Notes } from '../../convert/notes'
import type { GameMap } from '../../map/model'
import type { ArtTiles } from './ArtTiles'
import type { SceneCells } from './SceneCells'
import type { Scene } from './Scene'
import type { TileSetGrid } from './TileSetGrid'

/** What writing any part of a map's scene needs. */
export interface MapWriter {
  map: GameMap
  scene: Scene
  grid: TileSetGrid
  art: ArtTiles
  cells: SceneCells
  names: MapNames
  notes: Notes
  /** The name that a sprite's `SpriteFrames` has for an animation's first direction. */
  clipOf(sprite: string, animation: string | undefined): string | undefined
}
