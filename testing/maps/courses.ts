import { Playthrough } from '#shared/runtime/index'
import { LEGEND, mapDataOf } from '#testing/runtime'

export const TICK_MS = 1000 / 120

/**
 * An exported room, drawn in letters. `S` is the spawn, and each letter in `acts` is an object of one cell with that
 * behaviour, whose id is the letter.
 */
export function roomOf(rows: string[], acts = {}, rest = {}) {
  const objects = []
  let spawn
  const collision = rows.map((line, row) =>
    line.replace(/./g, (letter, column) => {
      if (letter === 'S') spawn = { x: column * 16 + 8, y: row * 16 + 16 }
      else if (letter in acts) {
        const { box, ...behavior } = acts[letter]
        const place = { x: column * 16, y: row * 16, width: 16, height: 16, ...box }
        objects.push({ id: letter, name: letter, type: '', ...place, ...(behavior.kind && { behavior }) })
      } else return letter
      return '.'
    }),
  )
  const layers = [{ type: 'objects', name: 'objects', objects }]
  return mapDataOf(collision, { version: 2, legend: LEGEND, spawn, layers, ...rest })
}

/** Takes `name: [map, x, y]`, and gives the arguments of a `Playthrough`. Play begins in the first. */
export function worldOf(placed: Record<string, [map: object, x: number, y: number]>) {
  const entries = Object.entries(placed)
  const rooms = entries.map(([name, [map, x, y]]) => {
    const size = { width: map.width * map.tileWidth, height: map.height * map.tileHeight }
    return { name, file: `${name}.json`, x, y, ...size }
  })
  const json = { format: 'framefall.rooms', version: 1, name: 'world', start: rooms[0].name, rooms }
  return [json, Object.fromEntries(entries.map(([name, [map]]) => [name, { ...map, name }]))]
}

/** A playthrough that logs each event as `type name`. */
export function logged(json, maps?) {
  const play = new Playthrough(json, maps)
  const log = []
  for (const type of ['pickup', 'unlock', 'checkpoint', 'spring', 'door', 'goal', 'room', 'respawn'] as const)
    play.on(type, (value) => log.push(`${type} ${value.name ?? value.cause ?? value}`))
  return { play, log }
}
