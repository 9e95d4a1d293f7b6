import type { Context } from 'konva/lib/Context'
import { cornersOf, inflated, intersection, type Point, type Rect } from '#shared/base/geometry'
import { onDevice } from '../../canvas/screenDrawing'

interface Style {
  /** The opacity of the inside. */
  fill?: number
  width?: number
  dashed?: boolean
}

// A dark edge lets a line of any colour show on any art.
const HALO = '#00000080'
const LABEL = { height: 16, padding: 5, gap: 7, mostLetters: 32, back: '#14151ad0' }
const MOST_LABELS = 200
const SMALLEST_SPECK = 2

let labelFont: string | undefined

/** Draws guides at world points, with lines and marks that are the same size at every zoom. */
export class Pen {
  readonly #labels: Rect[] = []

  private constructor(
    private readonly canvas: CanvasRenderingContext2D,
    private readonly toScreen: (point: Point) => Point,
  ) {}

  /** For a `sceneFunc`. */
  static on(context: Context, draw: (pen: Pen) => void): void {
    onDevice(context, (canvas, { xOf, yOf }) => {
      canvas.scale(devicePixelRatio, devicePixelRatio)
      canvas.font = labelFont ??= `11px ${getComputedStyle(document.body).fontFamily}`
      canvas.lineJoin = 'round'
      draw(new Pen(canvas, ({ x, y }) => ({ x: xOf(x) / devicePixelRatio + 0.5, y: yOf(y) / devicePixelRatio + 0.5 })))
    })
  }

  set opacity(opacity: number) {
    this.canvas.globalAlpha = opacity
  }

  line(points: Point[], color: string, style: Style = {}): void {
    this.canvas.beginPath()
    for (const { x, y } of points.map(this.toScreen)) this.canvas.lineTo(x, y)
    this.#paint(color, style)
  }

  box(rect: Rect, color: string, style?: Style): void {
    this.line([...cornersOf(rect), rect], color, style)
  }

  /** A box that costs far less than a line does, for drawing thousands. */
  speck({ x, y, width, height }: Rect, color: string): void {
    const { canvas } = this
    const [from, to] = [this.toScreen({ x, y }), this.toScreen({ x: x + width, y: y + height })]
    const [across, down] = [Math.max(to.x - from.x, SMALLEST_SPECK), Math.max(to.y - from.y, SMALLEST_SPECK)]
    canvas.lineJoin = 'miter'
    canvas.lineWidth = 1
    canvas.strokeStyle = HALO
    canvas.strokeRect(from.x - 1, from.y - 1, across + 2, down + 2)
    canvas.strokeStyle = color
    canvas.strokeRect(from.x, from.y, across, down)
    canvas.lineJoin = 'round'
  }

  /** Marks a point that has no size of its own. */
  ring(at: Point, color: string, style: Style = {}): void {
    this.#trace(at, 'circle', 6)
    this.#paint(color, { fill: 0.25, ...style })
    this.#trace(at, 'circle', 1)
    this.#paint(color, { fill: 1 })
  }

  handle(at: Point, form: 'square' | 'circle', radius: number, color: string, inside: string): void {
    this.#trace(at, form, radius)
    this.#paint(color, {})
    this.canvas.fillStyle = inside
    this.canvas.fill()
    this.canvas.stroke()
  }

  /** Writes a name above a point, unless it would cover one that is already written. */
  label(text: string, above: Point): void {
    if (this.#labels.length >= MOST_LABELS) return
    const { canvas } = this
    const letters = Array.from(text)
    const shown = letters.length > LABEL.mostLetters ? `${letters.slice(0, LABEL.mostLetters).join('')}…` : text
    const { x, y } = this.toScreen(above)
    const width = Math.ceil(canvas.measureText(shown).width) + 2 * LABEL.padding
    const rect = {
      x: Math.round(x - width / 2),
      y: Math.round(y - LABEL.gap - LABEL.height),
      width,
      height: LABEL.height,
    }
    if (this.#labels.some((other) => intersection(inflated(other, 1), rect))) return
    this.#labels.push(rect)
    canvas.beginPath()
    canvas.roundRect(rect.x, rect.y, rect.width, rect.height, 3)
    canvas.fillStyle = LABEL.back
    canvas.fill()
    canvas.fillStyle = 'white'
    canvas.fillText(shown, rect.x + LABEL.padding, rect.y + LABEL.height - 4)
  }

  #trace(at: Point, form: 'square' | 'circle', radius: number): void {
    const { x, y } = this.toScreen(at)
    this.canvas.beginPath()
    if (form === 'circle') this.canvas.arc(x, y, radius, 0, 2 * Math.PI)
    else this.canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius)
  }

  #paint(color: string, { fill = 0, width = 1, dashed = false }: Style): void {
    const { canvas } = this
    const { globalAlpha } = canvas
    if (fill > 0) {
      Object.assign(canvas, { fillStyle: color, globalAlpha: globalAlpha * fill }).fill('evenodd')
      canvas.globalAlpha = globalAlpha
    }
    canvas.setLineDash([])
    Object.assign(canvas, { strokeStyle: HALO, lineWidth: width + 2 }).stroke()
    if (dashed) canvas.setLineDash([4, 3])
    Object.assign(canvas, { strokeStyle: color, lineWidth: width }).stroke()
  }
}
