import { hashWords } from '#shared/base/ids'
import { painted } from './layOut'

/** A repeatable number from 0 up to 1 for these whole numbers. */
export const noise = (...keys: number[]) => (Number.parseInt(hashWords(Uint32Array.from(keys)), 36) % 2 ** 20) / 2 ** 20

const color = (...keys: number[]) => (0xff000000 | (0x202020 + (Math.floor(noise(...keys) * 2 ** 24) & 0xbfbfbf))) >>> 0

/** A figure that bobs and swings its legs. */
export function walker(width: number, height: number, count: number, seed = 0) {
  return Array.from({ length: count }, (_, frame) => {
    const [swing, bob] = [0.2 * Math.sin(frame * 1.1 + seed), 0.03 * (frame % 2)]
    return painted(width, height, (column, row) => {
      const [x, y] = [(column + 0.5) / width - 0.5, (row + 0.5) / height]
      if (Math.hypot(x - 0.04, y - 0.28 - bob) < 0.17) return color(seed, 1)
      if (Math.hypot(x / 0.27, (y - 0.56 - bob) / 0.2) < 1) return color(seed, 2, row % 3)
      const stride = (swing * (y - 0.65)) / 0.35
      return y > 0.65 && Math.abs(Math.abs(x) - Math.abs(stride) - 0.05) < 0.07 ? color(seed, 3) : 0
    })
  })
}

/** A ball that swells and then flies apart into sparks. */
export function burst(side: number, count: number, seed = 0) {
  return Array.from({ length: count }, (_, frame) => {
    const age = (frame + 1) / count
    const sparks = Array.from({ length: 9 }, (_, spark) => {
      const [angle, distance] = [spark * 0.7 + noise(seed, spark), age * (0.2 + 0.2 * noise(seed, spark, 1))]
      return [0.5 + distance * Math.cos(angle), 0.5 + distance * Math.sin(angle)]
    })
    const radius = age < 0.4 ? 0.08 + age / 4 : 0.13 - 0.09 * age
    return painted(side, side, (x, y) =>
      sparks.some(([u, v]) => Math.hypot(x / side - u, y / side - v) < radius) ? color(seed, frame) : 0,
    )
  })
}

/** Grass with no seam in it, whose pixels cannot say where its tiles are. */
export function meadow(width: number, height: number) {
  return painted(width, height, (x, y) => (noise(x, y) < 0.5 ? 0xff206020 : 0xff308030))
}

/** Opaque, speckled tiles. */
export function tiles(side: number, count: number, seed = 0) {
  return Array.from({ length: count }, (_, tile) =>
    painted(side, side, (x, y) => color(seed, tile, noise(seed, tile, x, y) < 0.25 ? 1 : 0)),
  )
}
