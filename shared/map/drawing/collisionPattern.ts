import type { Size } from '../../base/geometry'
import { floorOf } from '../collisionKinds'
import type { CollisionKind, Color } from '../model'

const SLOPE_COLOR = '#ff8f3d'
const LADDER_COLOR = '#6fe06a'

export const COLLISION_COLORS: Record<CollisionKind, Color> = {
  empty: '#4fe0d0',
  blocked: '#ff4d5e',
  oneWay: '#ffc531',
  slopeUp: SLOPE_COLOR,
  slopeDown: SLOPE_COLOR,
  slopeUpLow: SLOPE_COLOR,
  slopeUpHigh: SLOPE_COLOR,
  slopeDownHigh: SLOPE_COLOR,
  slopeDownLow: SLOPE_COLOR,
  ladder: LADDER_COLOR,
  ladderTop: LADDER_COLOR,
  hazard: '#e86bff',
}

/** `solid` is what stops a body, between the strokes of `ink`. */
type Pattern = (x: number, y: number) => 'ink' | 'solid' | 'open'

export function penWidth({ width, height }: Size): number {
  return Math.max(1, Math.round(Math.min(width, height) / 20))
}

/** Draws a kind in a cell of that many pixels, so that it can be told without its colour. */
export function collisionPattern(kind: CollisionKind, size: Size): Pattern {
  const { width, height } = size
  const pen = penWidth(size)
  const period = width / (Math.min(width, height) < 24 ? 2 : 3)
  const hatched: Pattern = (x, y) => ((x + y) % period < pen ? 'ink' : 'solid')
  const floor = floorOf(kind)
  if (floor) return slopePattern(floor, size)
  if (kind === 'blocked') return hatched

  const fromSide = (x: number): number => Math.min(x, width - 1 - x) - Math.floor(width / 5)
  const isLadder = (x: number, y: number): boolean =>
    fromSide(x) >= 0 && (fromSide(x) < pen || (y + height / 8) % (height / 4) < pen)
  const isInked = (x: number, y: number): boolean => {
    if (kind === 'oneWay') return y < height / 5 || (y < height / 2 && (x + period / 2) % period < pen)
    if (kind === 'ladder') return isLadder(x, y)
    if (kind === 'ladderTop') return y < height / 5 || isLadder(x, y)
    if (kind === 'hazard') return y + 0.5 > height * (0.3 + 1.4 * Math.abs((((x + 0.5) / period) % 1) - 0.5))
    return Math.abs(Math.min(x, width - 1 - x) - Math.min(y, height - 1 - y)) < pen
  }
  return (x, y) => (isInked(x, y) ? 'ink' : 'open')
}

function slopePattern([left, right]: [number, number], size: Size): Pattern {
  const { width, height } = size
  const stroke = 2 * penWidth(size)
  return (x, y) => {
    const depth = y + 0.5 - height * (1 - left - ((right - left) * (x + 0.5)) / width)
    if (depth < 0) return 'open'
    return depth < stroke ? 'ink' : 'solid'
  }
}
