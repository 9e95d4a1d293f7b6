import type { Size } from '#shared/base/geometry'
import type { TextShape } from '#shared/map/model'

export const DEFAULT_TEXT_PIXELS = 16

const ACROSS = { left: 0, justify: 0, center: 0.5, right: 1 }
const DOWN = { top: 0, center: 0.5, bottom: 1 }

/** Draws a text object with its top left at the origin, cut off at its box as in Tiled. */
export function drawText(canvas: CanvasRenderingContext2D, shape: TextShape, { width, height }: Size): void {
  const { text, pixelSize = DEFAULT_TEXT_PIXELS, horizontalAlign = 'left', verticalAlign = 'top' } = shape
  const families = shape.fontFamily ? `${JSON.stringify(shape.fontFamily)}, sans-serif` : 'sans-serif'
  canvas.font = `${shape.italic ? 'italic ' : ''}${shape.bold ? 'bold ' : ''}${pixelSize}px ${families}`
  canvas.fontKerning = shape.kerning === false ? 'none' : 'normal'
  canvas.fillStyle = shape.color ?? 'black'
  if (width > 0 && height > 0) {
    canvas.beginPath()
    canvas.rect(0, 0, width, height)
    canvas.clip()
  }

  const widthOf = (line: string): number => canvas.measureText(line).width
  const lines = text
    .split(/\r?\n/)
    .flatMap((line) => (shape.wrap ? wrap(line, (part) => widthOf(part) <= width) : line))
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = canvas.measureText(text)
  const top = (height - lines.length * (ascent + descent)) * DOWN[verticalAlign]
  const thickness = Math.max(1, pixelSize / 16)
  lines.forEach((line, index) => {
    const left = (width - widthOf(line)) * ACROSS[horizontalAlign]
    const baseline = top + index * (ascent + descent) + ascent
    canvas.fillText(line, left, baseline)
    if (shape.underline) canvas.fillRect(left, baseline + thickness, widthOf(line), thickness)
    if (shape.strikeout) canvas.fillRect(left, baseline - ascent / 3, widthOf(line), thickness)
  })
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
