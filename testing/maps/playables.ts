import { createObject, createObjectLayer } from '#shared/map/create'
import type { GameMap } from '#shared/map/model'
import type { Playable } from '#shared/playtest/playable'
import { levelOf } from './levels'

/** An object of one cell for each letter in `acts`, with that behaviour, and the letter for its id and name. */
export function actorsIn(rows: string[], acts) {
  const objects = rows.flatMap((line, row) =>
    line.split('').flatMap((letter, column) => {
      if (!(letter in acts)) return []
      const { box, ...behavior } = acts[letter]
      const place = { x: column * 16, y: row * 16, width: 16, height: 16, ...box }
      return createObject({ id: letter, name: letter, shape: { kind: 'rectangle' }, ...place, behavior })
    }),
  )
  return createObjectLayer({ id: 'actors', name: 'actors', objects })
}

/** As `levelOf`, with `actorsIn`. */
export function actingLevel(rows: string[], acts, parts: Partial<GameMap> = {}): GameMap {
  const cells = rows.map((line) => line.replace(/./g, (letter) => (letter in acts ? '.' : letter)))
  return levelOf(cells, { layers: [actorsIn(rows, acts)], ...parts })
}

/** Takes `name: [map, x, y]`. Play begins in the first. */
export function playableRooms(placed: Record<string, [map: GameMap, x: number, y: number]>): Playable {
  return Object.entries(placed).map(([name, [map, x, y]]) => ({ id: `${name} id`, name, x, y, depth: 0, map }))
}

const DASHING = { dashSpeed: 300, dashMs: 100 }

/** The hall opens onto the yard, whose door leads to the cellar and back. It has one of everything. */
export function manor(body = {}): Playable {
  const hall = actingLevel(
    ['#.........', '#.........', '#.........', '#.........', '#k.S.j.L.c', '##########'],
    {
      k: { kind: 'pickup', gives: 'key', body: { airJumps: 1 } },
      j: { kind: 'pickup', gives: 'key' },
      L: { kind: 'lock', needs: 'key', consumes: true, box: { y: 0, height: 80 } },
      c: { kind: 'checkpoint' },
    },
    { body: { ...DASHING, ...body } },
  )
  const yard = actingLevel(
    ['.......#', '.......#', '.......#', '.m.....#', '.....D.#', '###.####'],
    {
      m: { kind: 'mover', acts: 'oneWay', path: [[32, 16]], periodMs: 1700, box: { y: 62, width: 24, height: 4 } },
      D: { kind: 'door', to: 'E', room: 'cellar' },
    },
    { body: { ...DASHING, ...body } },
  )
  const cellar = actingLevel(
    ['########', '#......#', '#......#', '#x.E.s.#', '########'],
    { E: { kind: 'door', to: 'D', room: 'yard' }, s: { kind: 'spring', height: 20 } },
    { body },
  )
  return playableRooms({ hall: [hall, 0, 0], yard: [yard, 160, 0], cellar: [cellar, 0, 640] })
}
