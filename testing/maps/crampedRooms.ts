import { roomOf } from './courses'

function cramped(name: string, body, rows: string[], feet: number[]) {
  const acts = { m: { kind: 'pickup', gives: 'mushroom', body }, L: { kind: 'lock', needs: 'key' } }
  return { name, room: roomOf(rows, acts, { body: { width: 12, height: 14 } }), feet }
}

const [TALL, WIDE] = [{ height: 30 }, { width: 30 }]

/** Rooms whose spawn has no room for a body with the mushroom, and where its feet are put instead. */
export const CRAMPED_ROOMS = [
  cramped('out of a tunnel', TALL, ['########', '####...#', '#S....m#', '########'], [72, 48]),
  cramped('out of a well', WIDE, ['#....m#', '#S#####', '#######'], [31, 16]),
  cramped('round a corner', TALL, ['#######', '#S..###', '###.###', '###..m#', '#######'], [56, 64]),
  cramped('not behind a wall', TALL, ['..########', '..#####..#', '..#S....m#', '##########'], [120, 48]),
  cramped('nor behind a lock', TALL, ['..########', '..#####..#', '..LS....m#', '##########'], [120, 48]),
  cramped('nor over spikes or a pit', TALL, ['##########', '####.....#', '#S......m#', '####x.####'], [96, 48]),
  cramped('or where it would if there is none', TALL, ['#####', '#S.m#', '#####'], [24, 32]),
]
