import { distinctCells } from './bulkCells'
import { keyOf, makeCell, type Cell } from './cell'
import { allLayers } from './layers'
import type { GameMap, Layer, Tileset } from './model'
import { ruleSetOf, tilesetOfLayer } from './ruleLayers'
import { imagesOf, tilesetOf } from './tiles'

/** The files of the images that it lists but can do without. For a tileset alone, those are a collection's. */
export function spareImages(content: GameMap | Tileset): Set<string> {
  if (content.kind === 'tileset') return new Set(content.image ? [] : imagesOf(content).map(({ file }) => file))
  const spare = new Set(content.tilesets.flatMap(({ tileset }) => imagesOf(tileset).map(({ file }) => file)))
  for (const layer of allLayers(content)) {
    const own = [
      layer.kind === 'image' ? layer.image : undefined,
      layer.kind === 'rules' ? tilesetOfLayer(content, layer)?.tileset.image : undefined,
    ]
    const ofTiles = cellsNamedBy(content, layer).flatMap((cell) => {
      const { image, tiles } = tilesetOf(content, cell)?.tileset ?? {}
      const frames = tiles?.get(keyOf(cell))?.animation?.map(({ tile }) => tile) ?? []
      return image ?? [keyOf(cell), ...frames].map((key) => tiles?.get(key)?.image)
    })
    for (const image of [...own, ...ofTiles]) if (image) spare.delete(image.file)
  }
  return spare
}

/** The tiles that a layer shows, or whose rules may. */
export function cellsNamedBy(map: GameMap, layer: Layer): Cell[] {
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
