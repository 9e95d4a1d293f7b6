import { clamp } from 'es-toolkit'
import { intersection, type Point, type Rect } from '../../base/geometry'
import type { ChunkEntry, LayerData, MapData, ObjectData, WorldData } from '../../runtime/mapData'
import { chunkKeysIn, chunkRect } from '../cellGrid'
import { chunkKeysOf } from '../chunks'
import { groundOf } from '../gridGeometry'
import { allLayers } from '../layers'
import type { GameMap } from '../model'
import { resolveCollision } from './collision'
import {
  compileCollision,
  compileExtent,
  compileHeader,
  layerCompiler,
  MAP_TAG,
  versionFor,
  type CompileOptions,
} from './compile'

export const WORLD_TAG = { format: 'framefall.world', version: 2 } as const

const NO_AREA: Rect = { x: 0, y: 0, width: 0, height: 0 }

/**
 * Splits a map into squares of `chunkSize` cells, and returns their index. Each one that has anything in it is handed
 * to `store`, which gives its file's name, so that only one is in memory at a time.
 */
export function compileWorld(
  map: GameMap,
  name: string,
  chunkSize: number,
  options: CompileOptions,
  store: (chunk: MapData, place: Point, of: number) => string,
): WorldData {
  const layersIn = layerCompiler(map, options, true)
  const outline = layersIn(NO_AREA)
  const squares = occupiedSquares(map, chunkSize, outline)
  let version = versionFor(map, outline)
  const chunks = squares.flatMap(({ place, objects }): ChunkEntry[] => {
    const square = { x: place.x * chunkSize, y: place.y * chunkSize, width: chunkSize, height: chunkSize }
    const area = intersection(square, map.bounds) ?? NO_AREA
    const cells = compileCollision(map, area)
    const layers = layersIn(area)
      .filter(({ type }) => type !== 'image')
      .map((layer) => (layer.type === 'objects' ? { ...layer, objects: objects.get(layer.id) ?? [] } : layer))
    const hasTiles = layers.some((layer) => layer.type === 'tiles' && (layer.placed ?? layer.data.some(Boolean)))
    if (!hasTiles && objects.size === 0 && !cells.collision.some((row) => /[^.]/.test(row))) return []
    const chunk = {
      ...MAP_TAG,
      version: versionFor(map, layers, cells.legend),
      name,
      ...compileExtent(map, area),
      ...cells,
      tilesets: [],
      layers,
    }
    version = Math.max(version, chunk.version)
    return [{ column: place.x, row: place.y, file: store(chunk, place, squares.length) }]
  })
  const layers = outline.map((layer) => (layer.type === 'objects' ? { ...layer, objects: [] } : layer))
  return { ...WORLD_TAG, ...compileHeader(map, name, options), version, layers, chunkSize, chunks }
}

interface Square {
  place: Point
  /** By their layer's id. */
  objects: Map<string | undefined, ObjectData[]>
}

/** In reading order. It follows what is painted, not the size of the map, and may name some that turn out empty. */
function occupiedSquares(map: GameMap, size: number, layers: LayerData[]): Square[] {
  const { bounds } = map
  const squares = new Map<string, Square>()
  const squareAt = (x: number, y: number): Square => {
    const square = squares.get(`${x} ${y}`) ?? { place: { x, y }, objects: new Map() }
    squares.set(`${x} ${y}`, square)
    return square
  }

  const painted = allLayers(map).flatMap((layer) => {
    // A rule may draw where nothing is painted.
    if (layer.kind === 'rules') return chunkKeysIn(bounds)
    return layer.kind === 'tiles' ? chunkKeysOf(layer.cells) : []
  })
  for (const key of new Set([...painted, ...resolveCollision(map).chunkKeys()])) {
    const area = intersection(chunkRect(key), bounds)
    if (!area) continue
    for (let y = Math.floor(area.y / size); y * size < area.y + area.height; y++) {
      for (let x = Math.floor(area.x / size); x * size < area.x + area.width; x++) squareAt(x, y)
    }
  }
  for (const layer of layers) {
    for (const object of layer.type === 'objects' ? layer.objects : []) {
      // One that lies off the map goes with the nearest cell.
      const cell = groundOf(map).cellAt(object)
      const column = clamp(cell.x, bounds.x, bounds.x + bounds.width - 1)
      const row = clamp(cell.y, bounds.y, bounds.y + bounds.height - 1)
      const { objects } = squareAt(Math.floor(column / size), Math.floor(row / size))
      objects.set(layer.id, [...(objects.get(layer.id) ?? []), object])
    }
  }
  return [...squares.values()].sort((a, b) => a.place.y - b.place.y || a.place.x - b.place.x)
}
