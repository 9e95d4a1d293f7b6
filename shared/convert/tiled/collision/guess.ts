import { contains } from '../../../base/geometry'
import { checkLimit } from '../../../base/limits'
import { collisionCode, collisionKindOf } from '../../../map/cell'
import { GridWriter } from '../../../map/cellGrid'
import type { CellGrid } from '../../../map/chunks'
import { overlayKinds } from '../../../map/collisionKinds'
import { resolveCollision } from '../../../map/compile/collision'
import type { GameMap } from '../../../map/model'
import type { Notes } from '../../notes'
import { forEachCellIn } from '../chunks'
import { guessLayers } from './fromLayers'
import { patchesFromObjects, type CollisionPatch } from './fromObjects'
import { markTiles } from './markTiles'
import { guessSpawn } from './spawn'

/** Gives the map tile marks, layer switches, painted cells and a spawn, and notes where each came from. */
export function guessCollision(imported: GameMap, notes: Notes): GameMap {
  const tilesets = imported.tilesets.map((use) => ({ ...use, tileset: markTiles(use.tileset, notes) }))
  const fromObjects = patchesFromObjects(imported, notes)
  const covered = fromObjects.reduce((cells, { area }) => cells + area.width * area.height, 0)
  checkLimit('paintedCells', covered, notes.file)
  const hasSolidObjects = fromObjects.some(({ isOfSolidLayer }) => isOfSolidLayer)
  const { map, patches } = guessLayers({ ...imported, tilesets }, hasSolidObjects, notes)
  const patched = { ...map, collision: painted([...patches, ...fromObjects], map) }
  const marks = map.tilesets.flatMap(({ tileset }) => Array.from(tileset.tiles.values(), (tile) => tile.collision))
  const hasLadders = marks.includes('ladder') || [...patches, ...fromObjects].some(({ kind }) => kind === 'ladder')
  const guessed = hasLadders ? withLadderTops(patched) : patched
  if (resolveCollision(guessed).chunkKeys().size === 0) notes.add('tiled.noCollision')
  return { ...guessed, spawn: guessSpawn(guessed, notes) }
}

/** A painted cell overrides the tiles' collision, so it gets the combination of the patch and the tiles. */
function painted(patches: CollisionPatch[], map: GameMap): CellGrid {
  const ofTiles = resolveCollision(map)
  const writer = new GridWriter()
  for (const { kind, area } of patches) {
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        if (!contains(map.bounds, { x, y })) continue
        const under = collisionKindOf(writer.get(x, y)) ?? ofTiles.at(x, y)
        const both = overlayKinds(under, kind)
        if (both === kind || both !== under) writer.set(x, y, collisionCode(both))
      }
    }
  }
  return writer.finish()
}

/** Games let the player stand on the end of a ladder, without the map having to say so. */
function withLadderTops(map: GameMap): GameMap {
  const collision = resolveCollision(map)
  const writer = new GridWriter(map.collision)
  forEachCellIn(collision.chunkKeys(), (x, y) => {
    const isTop = collision.at(x, y) === 'ladder' && collision.at(x, y - 1) === 'empty'
    if (isTop) writer.set(x, y, collisionCode('ladderTop'))
  })
  return { ...map, collision: writer.finish() }
}
