import type { BoxData } from '#shared/runtime/spriteData'
import { Drawing } from './Drawing'
import type { DrawnFrame } from './drawn'
import { HERO_PAINT as PAINT, HERO_VIEWS } from './heroViews'

const SIDE = 40
export const HERO_PIVOT = { x: SIDE / 2, y: 35 }
const HURT: BoxData = { name: 'hurt', x: -5, y: -21, width: 10, height: 21 }
/** How much of a step towards the viewer shows as a step down the screen. */
const DEPTH = 0.3

type Place = [x: number, y: number]
/** How far ahead, and how far down. */
export type Reach = [ahead: number, down: number]

/** One pose, as seen from the side. It is turned to each direction. */
export interface Stance {
  bob?: number
  /** The left, then the right, from under the hips. */
  feet?: [Reach, Reach]
  /** The right one, from the shoulder. The left swings against it. */
  hand?: Reach
  /** How far the scarf's end is blown up. */
  scarf?: number
  /** Where the pick points, in degrees clockwise from ahead. */
  pick?: number
  hits?: boolean
}

/** The hero in a stance, facing `angle` degrees clockwise from the right. */
export function heroFigure(stance: Stance, angle: number): DrawnFrame {
  if (angle > 90 && angle < 270) return mirrored(facingRight(stance, 180 - angle))
  return facingRight(stance, angle > 90 ? angle - 360 : angle)
}

function facingRight({ bob = 0, feet, hand = [0, 3], scarf = -3, pick, hits }: Stance, angle: number): DrawnFrame {
  const [across, towards] = heading(angle)
  /** The top left of a brush of 2 px, at a point of the figure that is `aside` to its right. */
  const place = ([ahead, down]: Reach, aside: number, height: number): Place => [
    Math.round(HERO_PIVOT.x - 1 + ahead * across - aside * towards),
    Math.round(HERO_PIVOT.y - height + down + ahead * towards * DEPTH),
  ]
  const drawing = new Drawing(SIDE, SIDE)
  const shoulderHeight = 11 - bob
  // Seen from behind, a blow is lifted so that it shows over the helmet.
  const grip = place(hand, 5, shoulderHeight + (hits && angle < 0 ? -4 * towards : 0))

  function leg(foot: Reach, aside: number): void {
    const isShaded = aside < 0 && across > 0.5
    const [x, y] = place(foot, aside, 4)
    drawing
      .line(place([0, 0], aside, 7 - bob), [x, y], isShaded ? PAINT.n : PAINT.b, 2)
      .rect(across < 0.5 && x < HERO_PIVOT.x - 1 ? x - 1 : x, y + 1, 3, 2, isShaded ? PAINT.h : PAINT.t)
  }
  function arm(to: Place, aside: number, sleeve: number): void {
    drawing.line(place([0, 0], aside, shoulderHeight), to, sleeve, 2).rect(...to, 2, 2, PAINT.f)
  }
  const tail = (): Drawing =>
    drawing.line(place([-2, 0], -1, 12 - bob), place([scarf < -1 ? -4 : -7, -scarf], -2, 12 - bob), PAINT.r, 2)
  const tool = (): unknown => pick !== undefined && drawPick(drawing, grip, pick + angle)

  if (angle < 0) tool()
  else tail()
  if (angle !== 0) arm(place([-hand[0] / 2, 3], -5, shoulderHeight), -4, across > 0.5 ? PAINT.b : PAINT.l)
  leg(feet?.[0] ?? [angle === 0 ? 2 : 0, 0], -2)
  leg(feet?.[1] ?? [angle === 0 ? -2 : 0, 0], 2)
  drawing.letters(HERO_PIVOT.x - 6, HERO_PIVOT.y - 21 + bob, PAINT, HERO_VIEWS[angle] ?? [])
  if (angle < 0) tail()
  else tool()
  arm(grip, 4, PAINT.l)
  drawing.outline()

  const [x, y] = [grip[0] + 1 - HERO_PIVOT.x, grip[1] + 1 - HERO_PIVOT.y]
  const hit = { x: Math.round(x + 6 * across - 7), y: Math.round(y + 6 * towards - 7), width: 14, height: 14 }
  return {
    drawing,
    boxes: hits ? [HURT, { name: 'hit', ...hit, payload: { damage: 1 } }] : [HURT],
    sockets: pick === undefined ? undefined : [{ name: 'hand', x, y, angle: (pick + angle + 360) % 360 }],
  }
}

function drawPick(drawing: Drawing, [x, y]: Place, degrees: number): void {
  const [ahead, down] = heading(degrees)
  const at = (along: number, across: number): Place => [
    x + along * ahead - across * down,
    y + along * down + across * ahead,
  ]
  drawing.line([x, y], at(9, 0), PAINT.t)
  for (const side of [-1, 1])
    drawing.line(at(9, 0), at(8, 3 * side), PAINT.i, 2).line(at(8, 3 * side), at(7, 5 * side), PAINT.w)
}

/** Rounded, so that the last digit of a sine cannot move a pixel. */
function heading(degrees: number): Place {
  const radians = (degrees * Math.PI) / 180
  return [Math.round(Math.cos(radians) * 100) / 100, Math.round(Math.sin(radians) * 100) / 100]
}

function mirrored({ drawing, boxes, sockets }: DrawnFrame): DrawnFrame {
  return {
    drawing: drawing.mirror(),
    boxes: boxes?.map((box) => ({ ...box, x: -box.x - box.width })),
    sockets: sockets?.map((socket) => ({ ...socket, x: -socket.x, angle: (540 - socket.angle) % 360 })),
  }
}
