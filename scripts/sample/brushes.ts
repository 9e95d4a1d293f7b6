import { Drawing, type Rgb } from './Drawing'

export const TILE = 16

export const PAINT = {
  l: 0x9be06a,
  g: 0x56a84f,
  d: 0x2f6e4b,
  w: 0xeafcff,
  c: 0x7fe3f0,
  b: 0x3f9fd6,
  n: 0x2c5fa8,
  h: 0xd9a066,
  t: 0x9c6438,
  u: 0x5e3a2b,
  y: 0xffd95a,
  o: 0xff9b3d,
  r: 0xe2553f,
  s: 0x6f6891,
  k: 0x454066,
  e: 0x14121f,
}

const STONES = [
  [3, 3],
  [11, 2],
  [7, 9],
  [15, 9],
  [2, 13],
  [11, 14],
] as const

/** Cobbles that tile seamlessly, in four shades from the cracks to their lit tops. */
export function cobbles([crack, dark, body, lit]: [Rgb, Rgb, Rgb, Rgb]): (x: number, y: number) => Rgb {
  const wrap = (distance: number): number => ((distance + TILE * 1.5) % TILE) - TILE / 2
  return (x, y) => {
    const [nearest, next] = STONES.map(([stoneX, stoneY]) => {
      const [across, down] = [wrap(x - stoneX), wrap(y - stoneY)]
      return { distance: Math.hypot(across, down * 1.2), slope: across * 0.4 + down }
    }).sort((a, b) => a.distance - b.distance)
    if (!nearest || !next || next.distance - nearest.distance < 0.9) return crack
    return nearest.slope < -1.6 ? lit : nearest.slope > 1.4 ? dark : body
  }
}

export const ROCK_FACE = cobbles([0x2a2742, 0x454066, 0x57517c, 0x6f6891])

export function standing(rows: string[]): Drawing {
  return new Drawing(TILE, TILE).letters((TILE - (rows[0]?.length ?? 0)) >> 1, TILE - rows.length, PAINT, rows)
}

export function hanging(rows: string[]): Drawing {
  return new Drawing(TILE, TILE).letters((TILE - (rows[0]?.length ?? 0)) >> 1, 0, PAINT, rows)
}
