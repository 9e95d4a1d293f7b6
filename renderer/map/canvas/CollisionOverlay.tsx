import { useMemo, type JSX } from 'react'
import type { Rect } from '#shared/base/geometry'
import { withBehaviors } from '#shared/map/behaviors'
import { collisionCode, collisionKindOf } from '#shared/map/cell'
import { CHUNK_CELLS, CHUNK_SIDE, chunkKeysIn, chunkRect } from '#shared/map/cellGrid'
import { chunkIn, type Chunk } from '#shared/map/chunks'
import { wholeKindOf } from '#shared/map/collisionKinds'
import { resolveCollision } from '#shared/map/compile/collision'
import { collisionPattern, colorOfKind, penWidth } from '#shared/map/drawing/collisionPattern'
import { placedLayers } from '#shared/map/drawing/placedLayers'
import { geometryOf, type GridGeometry } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { useLinkedTypes } from '../../documents/projectTypes'
import type { SceneProps } from '../tool'
import { patternBitmap, patternStyle, pixelOf } from './renderTiles/cellBitmaps'
import {
  cellsAffecting,
  cellsOfGrids,
  type CellBitmap,
  type RasterSource,
  type CellStyle,
  type Detail,
} from './renderTiles/rasterize'
import { RenderTiles } from './renderTiles/RenderTiles'

export function CollisionOverlay({ map: edited, visible }: Pick<SceneProps, 'map' | 'visible'>): JSX.Element {
  const types = useLinkedTypes(edited)
  const map = useMemo(() => withBehaviors(edited, types), [edited, types])
  const geometry = geometryOf(map)
  const { extent } = resolveCollision(map)
  const settings = JSON.stringify(
    placedLayers(map).flatMap(({ layer, offset }): unknown[] => {
      if (layer.kind === 'rules') return [offset, layer.tileset, layer.ruleSet]
      return layer.kind === 'tiles' && layer.collides ? [offset, layer.actsAs] : []
    }),
  )
  const style = useMemo(
    () => collisionStyle(geometry, map.bounds, extent),
    // oxlint-disable-next-line react/exhaustive-deps -- these are all that collision depends on, besides its grids
    [geometry, map.bounds, map.tilesets, settings, extent.y],
  )
  return <RenderTiles style={style} cells={collisionCells(map)} visible={visible} />
}

/** Added to the code of a cell that was painted by hand, rather than given by a tile or an object. */
const PAINTED = 2 ** 31
const CODE_BITS = PAINTED - 1

const SHADE = pixelOf('#14151a59')
const HATCH = pixelOf('#ffc9cee6')
const SHADOW = pixelOf('#14151ab3')
const SMALLEST_PATTERN_PIXELS = 6

/** What the export will hold, chunk by chunk. */
function collisionCells(map: GameMap): RasterSource {
  const collision = resolveCollision(map)
  function chunkAt(key: number): Chunk | undefined {
    const area = chunkRect(key)
    const near = chunkKeysIn(cellsAffecting(collision, area))
    if (!collision.grids.some((grid) => near.some((each) => chunkIn(grid, each)))) return undefined
    const painted = chunkIn(map.collision, key)
    return new Uint32Array(CHUNK_CELLS).map((_, index) => {
      const kind = collision.at(area.x + (index % CHUNK_SIDE), area.y + Math.floor(index / CHUNK_SIDE))
      if (painted?.[index]) return collisionCode(kind) + PAINTED
      return kind === 'empty' ? 0 : collisionCode(kind)
    })
  }
  return cellsOfGrids(collision.grids, chunkAt)
}

function collisionStyle(geometry: GridGeometry, bounds: Rect, extent: Rect): CellStyle {
  // Patterns are not art: when zoomed in they are painted finer, up to this many pixels a cell.
  const finestLevel = Math.ceil(Math.log2(Math.max(geometry.cellSize.width, geometry.cellSize.height) / 64))
  return { ...patternStyle(geometry, bounds, bitmapOf), extent, finestLevel }
}

/** A kind's pattern. A painted cell also has a frame. */
function bitmapOf(value: number, { block }: Detail): CellBitmap {
  const kind = collisionKindOf(value & CODE_BITS) ?? 'empty'
  const color = colorOfKind(kind)
  const { width, height } = block
  if (Math.min(width, height) < SMALLEST_PATTERN_PIXELS) return patternBitmap(block, () => pixelOf(`${color}a0`))
  const pixels = {
    frame: pixelOf(`${color}e6`),
    ink: wholeKindOf(kind) === 'blocked' ? HATCH : pixelOf(`${color}e6`),
    solid: pixelOf(`${color}47`),
    open: SHADE,
    outside: 0,
  }
  const [pattern, pen] = [collisionPattern(kind, block), penWidth(block)]
  const isFrame = (x: number, y: number): boolean => Math.min(x, y, width - 1 - x, height - 1 - y) < pen
  return patternBitmap(block, (x, y) => {
    if (value & PAINTED && isFrame(x, y)) return pixels.frame
    const part = pattern(x, y)
    // The ink casts a shadow, so that it shows on art of its own colour.
    return part !== 'ink' && y >= pen && pattern(x, y - pen) === 'ink' ? SHADOW : pixels[part]
  })
}
