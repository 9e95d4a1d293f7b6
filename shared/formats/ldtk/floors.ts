// LDtk does not say from where a level is seen. A player who starts inside the ground is seen from above.

import { groupBy } from '../../base/collections'
import { forEachPlaceIn, type Point } from '../../base/geometry'
import { spawnScore } from '../../convert/tiled/collision/meanings'
import { collisionCode } from '../../map/cell'
import { cellAt, GridWriter } from '../../map/cellGrid'
import { chunkCount } from '../../map/chunks'
import { resolveCollision } from '../../map/compile/collision'
import type { GameMap } from '../../map/model'
import { ruleLayersOf, ruleSetOf } from '../../map/ruleLayers'
import { levelsOf, type LoadedProject } from './readProject'
import type { LayerDefinition, LdtkLevel } from './schema'
import { mayBeFloor, type Floors } from './values'

/** Fewer may well be buried in the ground of a side view. */
const MANY_ENTITIES = 5

interface Placed extends Point {
  type: string
  level: LdtkLevel
}

/** The ground that most of the player's starts lie in or, without any, most entities. */
export function floorsOf(project: LoadedProject): Floors {
  const entities = levelsOf(project).flatMap(middlesOfEntities)
  const starts = entities.filter(({ type }) => spawnScore(type) > 0)
  const witnesses = starts.length > 0 || entities.length < MANY_ENTITIES ? starts : entities
  const floors = new Map<number, number>()
  for (const definition of project.defs.layers) {
    const byValue = groupBy(witnesses, (placed) => valueUnder(placed, definition))
    for (const [value, { length }] of byValue)
      if (length > witnesses.length / 2 && mayBeFloor(definition, value)) floors.set(definition.uid, value)
  }
  return floors
}

/** Makes it top-down. Where no value is a wall, the walls are the cells that the floor's layers leave empty. */
export function seenFromAbove(level: GameMap, floorLayerIds: string[]): GameMap {
  const map = { ...level, body: { topDown: true } }
  const layers = ruleLayersOf(map)
  const values = layers.flatMap((layer) => ruleSetOf(map, layer)?.values ?? [])
  const painted = layers.filter((layer) => floorLayerIds.includes(layer.id) && chunkCount(layer.values) > 0)
  const isOnGrid = painted.every(({ cellSize, offset }) => cellSize === undefined && offset.x === 0 && offset.y === 0)
  if (painted.length === 0 || !isOnGrid || values.some(({ collision }) => collision === 'blocked')) return map
  const [given, walls] = [resolveCollision(map), new GridWriter(map.collision)]
  forEachPlaceIn(map.bounds, (x, y) => {
    const isBare = painted.every((layer) => !cellAt(layer.values, x, y))
    if (isBare && given.at(x, y) === 'empty') walls.set(x, y, collisionCode('blocked'))
  })
  return { ...map, collision: walls.finish() }
}

function middlesOfEntities(level: LdtkLevel): Placed[] {
  return (level.layerInstances ?? []).flatMap((layer) =>
    layer.entityInstances.map(({ __identifier: type, __pivot: pivot, px, width = 0, height = 0 }) => ({
      type,
      level,
      x: layer.__pxTotalOffsetX + px[0] + (0.5 - pivot[0]) * width,
      y: layer.__pxTotalOffsetY + px[1] + (0.5 - pivot[1]) * height,
    })),
  )
}

function valueUnder({ level, x, y }: Placed, { uid, gridSize }: LayerDefinition): number {
  const layer = level.layerInstances?.find(({ layerDefUid }) => layerDefUid === uid)
  if (!layer) return 0
  const column = Math.floor((x - layer.__pxTotalOffsetX) / gridSize)
  const row = Math.floor((y - layer.__pxTotalOffsetY) / gridSize)
  return column >= 0 && column < layer.__cWid ? (layer.intGridCsv?.[row * layer.__cWid + column] ?? 0) : 0
}
