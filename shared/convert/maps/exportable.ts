import { uniqueName } from '../../base/names'
import { unlessFailed, warning, type Problem } from '../../base/problems'
import type { Host } from '../../host/host'
import { gidEncoder, numberTilesets } from '../../map/gids'
import { allLayers } from '../../map/layers'
import type { GameMap, MapTileset } from '../../map/model'
import { cellsNamedBy, spareImages } from '../../map/usedTiles'
import type { NamedDocument } from '../../project/documents'
import { readSize } from './refreshMap'

/** The map as every format gets it: without the art that it neither uses nor can read, and with a name for each tileset. */
export async function exportable<Of extends NamedDocument<GameMap>>(document: Of, host: Host): Promise<Of> {
  const { content: map } = document
  const lost = new Set<string | undefined>()
  for (const file of spareImages(map)) if (!(await unlessFailed(readSize(file, host)))) lost.add(file)
  const tilesets = map.tilesets
    .filter(({ tileset }) => !lost.has(tileset.image?.file))
    .map((use) => {
      const tiles = new Map([...use.tileset.tiles].filter(([, { image }]) => !lost.has(image?.file)))
      return { ...use, tileset: { ...use.tileset, tiles } }
    })
  return { ...document, content: { ...map, tilesets: withDistinctNames(tilesets) } }
}

/** Engines find a tileset by its name, and would take the first for both. */
function withDistinctNames(tilesets: MapTileset[]): MapTileset[] {
  const names = tilesets.map(({ tileset }) => tileset.name)
  return tilesets.map((use, index) => {
    if (names.indexOf(use.tileset.name) === index) return use
    const name = uniqueName(use.tileset.name, names)
    names.push(name)
    return { ...use, tileset: { ...use.tileset, name } }
  })
}

/** Tiles that are used but no longer in their tileset stay in the document, and are left out of an export. */
export function lostTileWarnings({ name, file, content: map }: NamedDocument<GameMap>): Problem[] {
  const gidOf = gidEncoder(map, numberTilesets(map.tilesets))
  const isLost = (cell: number): boolean => cell !== 0 && gidOf(cell) === 0
  return allLayers(map)
    .filter((layer) => cellsNamedBy(map, layer).some(isLost))
    .map((layer) => warning(file ?? name, 'tileset.docLostTiles', { layer: layer.name }))
}
