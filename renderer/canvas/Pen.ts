import type { Context } from 'konva/lib/Context'
import { cornersOf, inflated, intersection, type Point, type Rect } from '#shared/base/geometry'
import { ellipsize } from '#shared/base/names'
import { inScreenPixels } from './screenDrawing'
import { drawTypeBadge, type TypeLooks } from './TypeBadge'

interface Style {
  /** The opacity of the inside. */
  fill?: number
  width?: number
  dashed?: boolean
}

/** These lie on the art, which is the same in both themes. */
export const PEN_COLORS = { plain: '#ffffff', faint: '#b4b9c6', player: '#5eb1ff', good: '#6fd39b', bad: '#ff7a7a' }

// A dark edge lets a line of any colour show on any art.
const HALO = '#00000080'
const LABEL = { height: 16, padding: 5, back: '#14151ad0' }
const CAPTION = { height: 20, padding: 6, back: '#14151ae0' }
const LABEL_GAP = 7
const MOST_LABELS = 200
const MOST_LETTERS = 32
const SMALLEST_BOX = 2
const BADGE_SIDE = 16
const DOT_RADIUS = 1.75
const ARROWHEAD = { length: 9, spread: 0.4 }

/** Draws guides at world points, with lines and text that are the same size at every zoom. */
export class Pen {
  readonly #canvas: CanvasRenderingContext2D
  readonly #labels: Rect[] = []

  private constructor(
    readonly context: Context,
    readonly zoom: number,
  ) {
    this.#canvas = context._context
    this.#canvas.lineJoin = 'round'
  }

  /** For a `sceneFunc`. */
  static on(context: Context, zoom: number, draw: (pen: Pen) => void): void {
    inScreenPixels(context, zoom, () => draw(new Pen(context, zoom)), 11)
  }

  set opacity(opacity: number) {
    this.#canvas.globalAlpha = opacity
  }

  /** Its corners go on whole pixels, which keeps level and upright parts crisp. */
  line(points: Point[], color: string, style: Style = {}): void {
    this.#canvas.beginPath()
    for (const { x, y } of points.map(this.#toScreen)) this.#canvas.lineTo(x, y)
    this.#paint(color, style)
  }

  /** For a trajectory, which would wobble on whole pixels. */
  curve(points: Point[], color: string, style?: Style): void {
    this.#canvas.beginPath()
    for (const { x, y } of points) this.#canvas.lineTo(x * this.zoom, y * this.zoom)
    this.#paint(color, { width: 1.25, ...style })
  }

  /** From one point to another, with a dot at its tail. */
  arrow(from: Point, to: Point, color: string): void {
    this.curve([from, to], color)
    this.curve([to, ...this.#barbs(from, to), to], color, { fill: 1 })
    this.dots([from], color)
  }

  /** Costs far less than `arrow`, for drawing hundreds. */
  quickArrow(from: Point, to: Point, color: string): void {
    const [canvas, [left, right]] = [this.#canvas, this.#barbs(from, to)]
    canvas.beginPath()
    for (const { x, y } of [from, to, left, to, right]) canvas.lineTo(x * this.zoom, y * this.zoom)
    canvas.lineWidth = 1 / devicePixelRatio
    canvas.strokeStyle = color
    canvas.stroke()
  }

  box(rect: Rect, color: string, style?: Style): void {
    this.line([...cornersOf(rect), rect], color, style)
  }

  /** Costs far less than `box`, for drawing thousands. */
  quickBox({ x, y, width, height }: Rect, color: string): void {
    const canvas = this.#canvas
    const [from, to] = [this.#toScreen({ x, y }), this.#toScreen({ x: x + width, y: y + height })]
    const [across, down] = [Math.max(to.x - from.x, SMALLEST_BOX), Math.max(to.y - from.y, SMALLEST_BOX)]
    canvas.lineJoin = 'miter'
    canvas.lineWidth = 1
    canvas.strokeStyle = HALO
    canvas.strokeRect(from.x - 1, from.y - 1, across + 2, down + 2)
    canvas.strokeStyle = color
    canvas.strokeRect(from.x, from.y, across, down)
    canvas.lineJoin = 'round'
  }

  dots(points: Point[], color: string): void {
    const canvas = this.#canvas
    canvas.beginPath()
    for (const { x, y } of points) {
      canvas.moveTo(x * this.zoom, y * this.zoom)
      canvas.arc(x * this.zoom, y * this.zoom, DOT_RADIUS, 0, 2 * Math.PI)
    }
    canvas.fillStyle = color
    canvas.fill()
  }

  /** Shows a point that has no size of its own. */
  ring(at: Point, color: string): void {
    this.#trace(at, 'circle', 6)
    this.#paint(color, { fill: 0.25 })
    this.#trace(at, 'circle', 1)
    this.#paint(color, { fill: 1 })
  }

  handle(at: Point, form: 'square' | 'circle', radius: number, color: string, inside: string): void {
    this.#trace(at, form, radius)
    this.#paint(color, {})
    this.#canvas.fillStyle = inside
    this.#canvas.fill()
    this.#canvas.stroke()
  }

  badge(looks: TypeLooks, at: Point, side = BADGE_SIDE): void {
    const { x, y } = this.#toScreen(at)
    drawTypeBadge(this.#canvas, looks, { x: x - 0.5, y: y - 0.5 }, side)
  }

  /** Writes a name above a point, unless it would cover one that is already written. */
  label(name: string, above: Point): void {
    if (this.#labels.length >= MOST_LABELS) return
    const text = ellipsize(name, MOST_LETTERS)
    const rect = this.#measure(text, above, LABEL, 'center')
    rect.y -= LABEL_GAP + LABEL.height / 2
    if (this.#labels.some((other) => intersection(inflated(other, 1), rect))) return
    this.#labels.push(rect)
    this.#write(text, rect, LABEL, 'white')
  }

  /** Centred on `at`, or starting there. */
  caption(text: string, at: Point, color: string, align: 'center' | 'left' = 'center'): void {
    this.#write(text, this.#measure(text, at, CAPTION, align), CAPTION, color)
  }

  readonly #toScreen = ({ x, y }: Point): Point => {
    const scale = this.zoom * devicePixelRatio
    return { x: Math.round(x * scale) / devicePixelRatio + 0.5, y: Math.round(y * scale) / devicePixelRatio + 0.5 }
  }

  #barbs(from: Point, to: Point): [Point, Point] {
    const [angle, length] = [Math.atan2(to.y - from.y, to.x - from.x), ARROWHEAD.length / this.zoom]
    const barb = (turn: number): Point => ({
      x: to.x - Math.cos(angle + turn) * length,
      y: to.y - Math.sin(angle + turn) * length,
    })
    return [barb(ARROWHEAD.spread), barb(-ARROWHEAD.spread)]
  }

  #measure(text: string, at: Point, { height, padding }: typeof LABEL, align: 'center' | 'left'): Rect {
    const width = Math.ceil(this.#canvas.measureText(text).width) + 2 * padding
    const x = Math.round(at.x * this.zoom - (align === 'center' ? width / 2 : 0))
    return { x, y: Math.round(at.y * this.zoom) - height / 2, width, height }
  }

  #write(text: string, { x, y, width, height }: Rect, { padding, back }: typeof LABEL, color: string): void {
    const canvas = this.#canvas
    canvas.beginPath()
    canvas.roundRect(x, y, width, height, height / 5)
    canvas.fillStyle = back
    canvas.fill()
    canvas.fillStyle = color
    canvas.fillText(text, x + padding, y + height / 2 + 0.5)
  }

  #trace(at: Point, form: 'square' | 'circle', radius: number): void {
    const { x, y } = this.#toScreen(at)
    this.#canvas.beginPath()
    if (form === 'circle') this.#canvas.arc(x, y, radius, 0, 2 * Math.PI)
    else this.#canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius)
  }

  #paint(color: string, { fill = 0, width = 1, dashed = false }: Style): void {
    const canvas = this.#canvas
    const { globalAlpha } = canvas
    if (fill > 0) {
      Object.assign(canvas, { fillStyle: color, globalAlpha: globalAlpha * fill }).fill('evenodd')
      canvas.globalAlpha = globalAlpha
    }
    Object.assign(canvas, { strokeStyle: HALO, lineWidth: width + 2 }).stroke()
    if (dashed) canvas.setLineDash([4, 3])
    Object.assign(canvas, { strokeStyle: color, lineWidth: width }).stroke()
    if (dashed) canvas.setLineDash([])
  }
}
