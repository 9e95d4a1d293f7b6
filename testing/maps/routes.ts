import { compileMap } from '#shared/map/compile/compile'
import type { GameMap } from '#shared/map/model'
import { tileMapOf } from '#shared/playtest/collision'
import { routeTo, type FloorSpan, type Reach } from '#shared/playtest/reach/reach'
import type { Route } from '#shared/playtest/route'
import { Body, TileMap } from '#shared/runtime/index'

const throughJson = (value) => JSON.parse(JSON.stringify(value))
const exports = new WeakMap()

/** A body as a game makes it, from the map's export. */
export function bodyAtSpawn(map: GameMap) {
  if (!exports.has(map)) {
    const json = throughJson(compileMap(map, 'level'))
    exports.set(map, { json, tiles: new TileMap(json) })
  }
  const { json, tiles } = exports.get(map)
  return new Body(tiles, { ...json.body, ...json.spawn })
}

/** Asks the public sweep whether the surface's cells alone would hold the body up. */
export function standsOn(map: GameMap, body: Body, { row, fromColumn, toColumn }: Omit<FloorSpan, 'verdict'>) {
  const { tileWidth, tileHeight } = map
  const { width, height, topDown } = body.settings
  const box = { x: body.x - width / 2, y: body.y - height, width, height }
  const isOver = box.x + width > fromColumn * tileWidth + 1e-3 && box.x < (toColumn + 1) * tileWidth - 1e-3
  if (!body.grounded || !isOver || box.y >= (row + 1) * tileHeight) return false
  if (topDown) return body.y > row * tileHeight + 1e-3
  if (body.y < row * tileHeight - 1e-3 || body.y >= (row + 1) * tileHeight) return false
  const whole = tileMapOf(map)
  const cells = { originColumn: fromColumn, originRow: row, width: toColumn - fromColumn + 1, height: 1 }
  const alone = new TileMap({ tileWidth, tileHeight, ...cells, cellAt: (x, y) => whole.cellAt(x, y) })
  const swept = alone.sweep({ ...box, y: box.y - 0.01 }, 0, 0.02)
  return swept.landed
}

/** The claimed surfaces whose routes, after a trip through JSON, do not end on them unharmed. */
export function brokenRoutes(map: GameMap, reach: Reach) {
  return reach.surfaces.filter((surface) => {
    if (surface.verdict === 'noRoute') return false
    const body = bodyAtSpawn(map)
    let isHurt = false
    for (const event of ['hazard', 'fallOff'] as const) body.on(event, () => (isHurt = true))
    replayRoute(body, throughJson(routeTo(reach, surface)))
    return isHurt || !standsOn(map, body, surface)
  })
}

/** Plays a route on a body that stands at its start. */
export function replayRoute(body: Body, route: Route): void {
  for (const step of route) body.update(step.ms, step)
}
