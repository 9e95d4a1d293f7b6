import type { Box } from '../runtime/index.js'
import type { Size } from './camera.js'
import { DEFAULT_TEXT_PIXELS, type StyledText } from './styledText.js'

export interface CanvasPicture {
  canvas: HTMLCanvasElement
  /** Where its object's position is on it. */
  pivot: [number, number]
}

const ACROSS = { left: 0, justify: 0, center: 0.5, right: 1 }
const DOWN = { top: 0, center: 0.5, bottom: 1 }

/** Draws a text object with its top left at the origin, cut off at its box as in Tiled. Gives the box that it may cover. */
export function drawText(canvas: CanvasRenderingContext2D, shape: StyledText, { width, height }: Size): Box {
  const { text, pixelSize = DEFAULT_TEXT_PIXELS, horizontalAlign = 'left', verticalAlign = 'top' } = shape
  const families = shape.fontFamily ? `${JSON.stringify(shape.fontFamily)}, sans-serif` : 'sans-serif'
  canvas.font = `${shape.italic ? 'italic ' : ''}${shape.bold ? 'bold ' : ''}${pixelSize}px ${families}`
  canvas.fontKerning = shape.kerning === false ? 'none' : 'normal'
  canvas.fillStyle = shape.color ?? 'black'
  const hasBox = width > 0 && height > 0
  if (hasBox) {
    canvas.beginPath()
    canvas.rect(0, 0, width, height)
    canvas.clip()
  }

  const widthOf = (line: string): number => canvas.measureText(line).width
  const leftOf = (lineWidth: number): number => (width - lineWidth) * ACROSS[horizontalAlign]
  const lines = text
    .split(/\r?\n/)
    .flatMap((line) => (shape.wrap ? wrap(line, (part) => widthOf(part) <= width) : line))
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = canvas.measureText(text)
  const [widest, tall] = [Math.max(...lines.map(widthOf)), lines.length * (ascent + descent)]
  const top = (height - tall) * DOWN[verticalAlign]
  const thickness = Math.max(1, pixelSize / 16)
  lines.forEach((line, index) => {
    const [left, baseline] = [leftOf(widthOf(line)), top + index * (ascent + descent) + ascent]
    canvas.fillText(line, left, baseline)
    if (shape.underline) canvas.fillRect(left, baseline + thickness, widthOf(line), thickness)
    if (shape.strikeout) canvas.fillRect(left, baseline - ascent / 3, widthOf(line), thickness)
  })
  return hasBox ? { x: 0, y: 0, width, height } : { x: leftOf(widest), y: top, width: widest, height: tall }
}

/** A text object on a canvas of its own. */
export function textCanvas(shape: StyledText, size: Size): CanvasPicture {
  const canvas = document.createElement('canvas')
  const context = canvas.getContext('2d')
  if (!context) return { canvas, pivot: [0, 0] }
  // Once to measure it. Resizing the canvas clears that.
  const { x, y, width, height } = drawText(context, shape, size)
  const pivot: [number, number] = [Math.ceil(-x), Math.ceil(-y)]
  canvas.width = Math.max(1, Math.ceil(x + width + pivot[0]))
  canvas.height = Math.max(1, Math.ceil(y + height + pivot[1]))
  context.translate(...pivot)
  drawText(context, shape, size)
  return { canvas, pivot }
}

function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = []
  for (const word of paragraph.split(' ')) {
    const last = lines.at(-1)
    if (last !== undefined && fits(`${last} ${word}`)) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(word)
  }
  return lines
}
