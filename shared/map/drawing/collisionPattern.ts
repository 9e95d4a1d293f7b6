import type { Size } from '../../base/geometry'
import { isNamedKind, partOf, type PartRect, type RectRole } from '../cellParts'
import { isOneWay, wholeKindOf } from '../collisionKinds'
import type { CollisionKind, Color, NamedKind } from '../model'

const SLOPE_COLOR = '#ff8f3d'
const LADDER_COLOR = '#6fe06a'

const COLLISION_COLORS: Record<NamedKind, Color> = {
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

export function colorOfKind(kind: CollisionKind): Color {
  const part = partOf(kind)
  return COLLISION_COLORS[part && isOneWay(part) ? 'oneWay' : wholeKindOf(kind)]
}

/** `solid` is what stops a body, between the strokes of `ink`. `outside` is the rest of a part-filled cell. */
type Pattern = (x: number, y: number) => 'ink' | 'solid' | 'open' | 'outside'

export function penWidth({ width, height }: Size): number {
  return Math.max(1, Math.round(Math.min(width, height) / 20))
}

/** Draws a kind in a cell of that many pixels, so that it can be told without its colour. */
export function collisionPattern(kind: CollisionKind, size: Size): Pattern {
  const { width, height } = size
  const pen = penWidth(size)
  const period = width / (Math.min(width, height) < 24 ? 2 : 3)
  const hatched: Pattern = (x, y) => ((x + y) % period < pen ? 'ink' : 'solid')
  const part = partOf(kind)
  if (part && 'floor' in part) return slopePattern(part.floor, size, isOneWay(part) ? 'open' : 'solid')
  if (part && !isNamedKind(kind)) return rectPattern(part.role, part.rect, size)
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

function slopePattern([left, right]: [number, number], size: Size, under: 'solid' | 'open'): Pattern {
  const { width, height } = size
  const stroke = 2 * penWidth(size)
  return (x, y) => {
    const depth = y + 0.5 - height * (1 - left - ((right - left) * (x + 0.5)) / width)
    if (depth < 0) return 'open'
    return depth < stroke ? 'ink' : under
  }
}

/** The whole kind's pattern, within the part. However thin that is, it shows. */
function rectPattern(role: RectRole, rect: PartRect, size: Size): Pattern {
  const span = (from: number, to: number, side: number): [number, number] => {
    const start = Math.min(Math.round(from * side), side - 1)
    return [start, Math.max(Math.round(to * side), start + 1)]
  }
  const [[left, right], [top, bottom]] = [span(rect[0], rect[2], size.width), span(rect[1], rect[3], size.height)]
  const [whole, pen] = [collisionPattern(role, size), penWidth(size)]
  return (x, y) => {
    if (x < left || x >= right || y < top || y >= bottom) return 'outside'
    if (role === 'oneWay') return whole(x, y - top)
    if (role === 'hazard') return whole(x, ((y + 0.5 - top) * size.height) / (bottom - top) - 0.5)
    // An edge that is inside the cell is drawn, since the grid does not show it.
    const fromEdge = Math.min(
      left > 0 ? x - left : pen,
      top > 0 ? y - top : pen,
      right < size.width ? right - 1 - x : pen,
      bottom < size.height ? bottom - 1 - y : pen,
    )
    return fromEdge < pen ? 'ink' : whole(x, y)
  }
}
