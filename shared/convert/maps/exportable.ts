import { uniqueName } from '../../base/names'
import { unlessFailed, warning, type Problem } from '../../base/problems'
import type { Host } from '../../host/host'
import { distinctCells } from '../../map/bulkCells'
import { keyOf, makeCell, slotOn, type Cell, type TileKey } from '../../map/cell'
import { gidEncoder, numberTilesets } from '../../map/gids'
import { allLayers } from '../../map/layers'
import type { GameMap, Layer, MapTileset, SizedImage } from '../../map/model'
import { ruleSetOf, tilesetOfLayer } from '../../map/ruleLayers'
import type { NamedDocument } from '../../project/documents'
import { readSize } from './refreshMap'

/** The map as every format gets it: without the art that it neither uses nor can read, and with a name for each tileset. */
export async function exportable(document: NamedDocument<GameMap>, host: Host): Promise<NamedDocument<GameMap>> {
  const { content: map } = document
  const isLost = async (image?: SizedImage): Promise<boolean> =>
    image !== undefined && !(await unlessFailed(readSize(image.file, host)))
  const used = allLayers(map).flatMap((layer) => cellsNamedBy(map, layer))
  const tilesets: MapTileset[] = []
  for (const use of map.tilesets) {
    const shown = keysShown(map, use, used)
    if (shown.size === 0 && !use.tileset.ruleSets && (await isLost(use.tileset.image))) continue
    const tiles = new Map(use.tileset.tiles)
    for (const [key, { image }] of tiles) if (!shown.has(key) && (await isLost(image))) tiles.delete(key)
    tilesets.push({ ...use, tileset: { ...use.tileset, tiles } })
  }
  return { ...document, content: { ...map, tilesets: withDistinctNames(tilesets) } }
}

function keysShown(map: GameMap, { slot, tileset }: MapTileset, used: Cell[]): Set<TileKey> {
  const keys = used.filter((cell) => slotOn(map, cell) === slot).map(keyOf)
  return new Set([...keys, ...keys.flatMap((key) => tileset.tiles.get(key)?.animation?.map(({ tile }) => tile) ?? [])])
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

function cellsNamedBy(map: GameMap, layer: Layer): Cell[] {
  if (layer.kind === 'tiles') return [...distinctCells(layer.cells)]
  if (layer.kind === 'objects') return layer.objects.flatMap(({ shape }) => (shape.kind === 'tile' ? shape.cell : []))
  if (layer.kind !== 'rules') return []
  const [slot, groups] = [tilesetOfLayer(map, layer)?.slot ?? 0, ruleSetOf(map, layer)?.groups ?? []]
  const keys = groups.flatMap(({ rules }) => rules.flatMap(({ choices }) => choices.flat()))
  return [
    ...keys.map((key) => makeCell(slot, key)),
    ...(layer.pins ?? []).flatMap(({ tiles }) => tiles.map(({ cell }) => cell)),
  ]
}
