import { withPaths } from '../links'
import type { GameMap, Tileset } from '../model'
import { updateTileset } from './tilesets'

/** Points at `to` whatever pointed at `from`: an image, a shared tileset or a sprite. Refresh the document afterwards. */
export function relink<Of extends GameMap | Tileset>(content: Of, from: string, to: string): Of
export function relink(content: GameMap | Tileset, from: string, to: string): GameMap | Tileset {
  const convert = (path: string): string => (path === from ? to : path)
  if (content.kind === 'tileset') return withPaths(content, convert)
  // By way of `updateTileset`, so that a shared tileset is saved with its new path.
  const map = content.tilesets.reduce(
    (map, { id }) => updateTileset(map, id, (tileset) => withPaths(tileset, convert)),
    content,
  )
  return withPaths(map, convert)
}
