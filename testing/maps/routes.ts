import { groupBy } from '#shared/base/collections'
import { compileMap } from '#shared/map/compile/compile'
import type { GameMap } from '#shared/map/model'
import { tileMapOf } from '#shared/playtest/collision'
import { sourcesOf, type Playable } from '#shared/playtest/playable'
import { routeTo, type FloorSpan, type Reach } from '#shared/playtest/reach/reach'
import type { Route } from '#shared/playtest/route'
import { Body, Playthrough, TileMap } from '#shared/runtime/index'

const throughJson = (value) => JSON.parse(JSON.stringify(value))
const exports = new WeakMap()

/** A body as a game makes it, from the map's export. */
export function bodyAtSpawn(map: GameMap) {
  const json = exportOf(map)
  return new Body(new TileMap(json), { ...json.body, ...json.spawn })
}

function exportOf(map: GameMap) {
  if (!exports.has(map)) exports.set(map, throughJson(compileMap(map, 'level')))
  return exports.get(map)
}

/** A playthrough as a game makes it, from exports. */
export function gameOf(playable: Playable) {
  const maps = Object.fromEntries(playable.map(({ name, map }) => [name, exportOf(map)]))
  return new Playthrough(throughJson(sourcesOf(playable)[0]), maps)
}

/** Asks the public sweep whether the surface's cells alone would hold the body up. */
function standsOn(map: GameMap, body: Body, { row, fromColumn, toColumn }: FloorSpan) {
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

/** All that is claimed whose route, after a trip through JSON and cut into frames of this length, does not end there. */
export function brokenRoutes(playable: Playable, reach: Reach, frameMs = Infinity) {
  const play = gameOf(playable)
  const start = play.save()
  const heard = new Set()
  for (const event of ['goal', 'pickup'] as const) play.on(event, ({ id }) => heard.add(id))
  const fails = (hasEnded) => (claim) => {
    play.restore(start)
    heard.clear()
    replayRoute(play, throughJson(routeTo(reach, claim)), frameMs)
    return !hasEnded(claim)
  }
  const placeOf = (name) => playable.find((room) => room.name === name)
  const isOn = (surface) => {
    const [own, its] = [placeOf(play.room), placeOf(surface.room)]
    const { x, y, grounded, settings } = play.body
    return standsOn(its.map, { x: x + own.x - its.x, y: y + own.y - its.y, grounded, settings }, surface)
  }
  const isStuckAt = ({ room, x, y, items }) =>
    String([play.room, play.body.x, play.body.y, play.items]) === String([room, x, y, items])
  const surfaces = reach.surfaces.flatMap((surface) => [surface, ...(surface.parts ?? [])])
  return [
    ...surfaces.filter(({ verdict }) => verdict !== 'noRoute').filter(fails(isOn)),
    ...[...reach.goals, ...reach.pickups].filter(({ reached }) => reached).filter(fails(({ id }) => heard.has(id))),
    ...reach.softLocks.filter(fails(isStuckAt)),
    ...reach.shortcuts.filter(fails(({ id, without }) => heard.has(id) && !play.items.includes(without))),
  ]
}

/** Plays a route on a body or a playthrough that is at its start. */
export function replayRoute(played: Pick<Body, 'update'>, route: Route, frameMs = Infinity): void {
  for (const step of route)
    for (let left = step.ms; left > 0; left -= frameMs) played.update(Math.min(left, frameMs), step)
}

/**
 * Mashes keys, and now and then goes back to a moment at which it has stood somewhere new, so that it gets far from the
 * spawn. Returns the surfaces that it stood on.
 */
export function playAtRandom(playable: Playable, surfaces: FloorSpan[], random: () => number, minutes: number) {
  const pick = (items) => items[Math.floor(random() * items.length)]
  const play = gameOf(playable)
  const stoodOn = new Set<FloorSpan>()
  const moments = new Map([['start', play.save()]])
  const byRow = groupBy(surfaces, ({ room, row }) => `${room} ${row}`)
  const maps = Object.fromEntries(playable.map(({ name, map }) => [name, map]))
  for (let ticks = 0; ticks < minutes * 7200;) {
    const keys = { move: pick([-1, -1, 0, 1, 1]), moveY: pick([-1, 0, 0, 1]), jump: random() < 0.5 }
    const input = { ...keys, drop: random() < 0.1, dash: random() < 0.15 }
    // Half the time it is one of the latest, which lie at the frontier.
    if (random() < 0.08) play.restore(pick([...moments.values()].slice(random() < 0.5 ? -8 : 0)))
    for (let left = 1 + Math.floor(random() ** 2 * 60); left > 0; left--, ticks++) {
      play.update(1000 / 120, input)
      const { body, room } = play
      if (!body.grounded && !body.climbing) continue
      const key = `${room} ${body.x >> 5} ${body.y >> 4} ${play.items.join()}`
      if (!moments.has(key)) moments.set(key, play.save())
      const row = Math.floor((body.y + (body.settings.topDown ? -1 : 0.01)) / 16)
      for (const surface of byRow.get(`${room} ${row}`) ?? [])
        if (!stoodOn.has(surface) && standsOn(maps[room], body, surface)) stoodOn.add(surface)
    }
  }
  return [...stoodOn]
}
