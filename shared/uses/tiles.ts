import type { Point } from '../base/geometry'
import type { DocumentPlace } from '../document/references'
import { keyOf, slotOf, TURN_120, type Cell, type TileKey } from '../map/cell'
import { forEachCell } from '../map/cellGrid'
import { allLayers } from '../map/layers'
import type { TileLayer, Tileset } from '../map/model'
import { rulesOf } from '../map/rules/matcher'
import { sourceOf, tilesetOfLayer } from '../map/ruleLayers'
import type { Content } from '../project/documents'
import type { DocumentKey, Subject, TilesetRef, Use } from './subject'

type Tiles = NonNullable<DocumentPlace['cells']>

/** Where maps have painted or placed these tiles, and what in their own tileset names them. */
export function tileUses(content: Content, key: DocumentKey, ref: TilesetRef, keys: TileKey[]): Use[] {
  const own = key === ref.document ? tilesetIn(content, ref) : undefined
  const inTileset = own ? usesInTileset(own, new Set(keys), { tileset: ref.tileset }) : []
  return [...usesInMap(content, key, ref, keys), ...inTileset]
}

/** A map holds no terrains, only the tiles that show them. */
export function terrainUses(
  content: Content,
  key: DocumentKey,
  subject: Subject & { kind: 'terrain' },
  home?: Content,
): Use[] {
  const set = home && tilesetIn(home, subject)?.terrainSets.find(({ id }) => id === subject.set)
  const number = 1 + (set?.terrains.findIndex(({ id }) => id === subject.id) ?? -1)
  if (!set || number === 0) return []
  const keys = [...set.tiles].flatMap(([tile, marks]) => (marks.includes(number) ? tile : []))
  return usesInMap(content, key, subject, keys)
}

/** The next cell in reading order that shows one of these tiles, or else the first. */
export function nextCell(layer: TileLayer, tiles: Tiles, after?: Point): Point | undefined {
  const shows = showing(tiles)
  const precedes = (a: Point, b: Point): boolean => (a.y - b.y || a.x - b.x) < 0
  let [first, next]: (Point | undefined)[] = []
  forEachCell(layer.cells, (cell, x, y) => {
    if (!shows(cell)) return
    const at = { x, y }
    if (!first || precedes(at, first)) first = at
    if (after && precedes(after, at) && (!next || precedes(at, next))) next = at
  })
  return next ?? first
}

/** Without `keys`, of all the tileset's tiles. */
export function usesInMap(map: Content, key: DocumentKey, { document, tileset }: TilesetRef, keys?: TileKey[]): Use[] {
  if (map.kind !== 'map') return []
  const slots = map.tilesets
    .filter(({ id, shared }) =>
      tileset === undefined ? shared?.file === document : key === document && id === tileset,
    )
    .flatMap(({ slot }) => (map.orientation === 'hexagonal' ? [slot, slot + slotOf(TURN_120)] : slot))
  if (slots.length === 0) return []
  const cells = { slots, keys }
  const shows = showing(cells)
  return allLayers(map).flatMap((layer): Use[] => {
    if (layer.kind === 'objects') {
      const objects = layer.objects.filter(({ shape }) => shape.kind === 'tile' && shows(shape.cell))
      return objects.map(({ id }) => ({ how: 'tileObject', place: { layer: layer.id, object: id } }))
    }
    let count = 0
    if (layer.kind === 'tiles') forEachCell(layer.cells, (cell) => (count += Number(shows(cell))))
    if (layer.kind === 'rules') {
      count = layer.pins?.filter(({ tiles }) => tiles.some(({ cell }) => shows(cell))).length ?? 0
      // Which tiles its rules draw is not counted, but every painted cell depends on their tileset.
      if (!keys && slots.includes(tilesetOfLayer(map, layer)?.slot ?? 0))
        forEachCell(sourceOf(map, layer).values, () => count++)
    }
    return count > 0 ? [{ how: 'cells', place: { layer: layer.id, cells }, count }] : []
  })
}

function usesInTileset(
  { tiles, terrainSets, ruleSets = [] }: Tileset,
  keys: Set<TileKey>,
  place: DocumentPlace,
): Use[] {
  const animated = [...tiles].filter(([, { animation }]) => animation?.some(({ tile }) => keys.has(tile)))
  const marking = terrainSets.filter((set) => [...keys].some((key) => set.tiles.get(key)?.some(Boolean)))
  return [
    ...animated.map(([tile]): Use => ({ how: 'tileFrame', place: { ...place, tile } })),
    ...marking.map(({ id }): Use => ({ how: 'terrainMark', place: { ...place, terrainSet: id } })),
    ...ruleSets.flatMap((set) =>
      rulesOf(set)
        .filter(({ choices }) => choices.flat().some((key) => keys.has(key)))
        .map(({ id }): Use => ({ how: 'rule', place: { ...place, ruleSet: set.id, rule: id } })),
    ),
  ]
}

/** However it is turned. */
function showing({ slots, keys }: Tiles): (cell: Cell) => boolean {
  const wanted = keys && new Set(keys)
  return (cell) => slots.includes(slotOf(cell)) && (wanted?.has(keyOf(cell)) ?? true)
}

function tilesetIn(content: Content, { tileset }: Pick<TilesetRef, 'tileset'>): Tileset | undefined {
  if (content.kind === 'map') return content.tilesets.find(({ id }) => id === tileset)?.tileset
  return content.kind === 'tileset' ? content : undefined
}
