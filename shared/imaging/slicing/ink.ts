import { sum } from 'es-toolkit'
import { intersection, type Rect, type Size } from '../../base/geometry'
import { pixelOfColor, pixelsOf, type RgbaImage } from '../image'

/** A sheet in which everything that counts as empty is 0. Other pixels are as `pixelsOf` gives them. */
export interface InkImage extends Size {
  pixels: Uint32Array
}

/** How far lossy compression pushes a flat background, as a `colorDistance`. */
const NOISE_DISTANCE = 72

/** Only to be read: with nothing to clear, its pixels are the image's own. */
export function inkOf(image: RgbaImage, colorKey?: string): InkImage {
  const { width, height } = image
  if (colorKey === undefined && !hasHiddenColors(pixelsOf(image))) return { width, height, pixels: pixelsOf(image) }
  const pixels = pixelsOf(image).slice()
  const key = colorKey === undefined ? 0 : pixelOfColor(colorKey)
  const tolerance = key !== 0 && isNoisy(pixels, key) ? NOISE_DISTANCE : 0
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0
    const isKey = key !== 0 && (pixel << 8 === key << 8 || (tolerance > 0 && colorDistance(pixel, key) <= tolerance))
    if (isKey || pixel >>> 24 === 0) pixels[index] = 0
  }
  return { width, height, pixels }
}

function hasHiddenColors(pixels: Uint32Array): boolean {
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0
    if (pixel >>> 24 === 0 && pixel !== 0) return true
  }
  return false
}

/** 0 outside the image. */
export function pixelAt({ pixels, width }: InkImage, x: number, y: number): number {
  return x >= 0 && x < width ? (pixels[y * width + x] ?? 0) : 0
}

export function hasInk({ pixels, width, height }: InkImage, within: Rect): boolean {
  const rect = intersection(within, { x: 0, y: 0, width, height })
  if (!rect) return false
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    const start = y * width + rect.x
    for (let index = start; index < start + rect.width; index++) if (pixels[index] !== 0) return true
  }
  return false
}

export function isOneColor(ink: InkImage, { x, y, width, height }: Rect): boolean {
  const color = pixelAt(ink, x, y)
  for (let row = y; row < y + height; row++) {
    const start = row * ink.width + x
    if (ink.pixels.subarray(start, start + width).some((pixel) => pixel !== color)) return false
  }
  return true
}

/** The channels' differences, summed. Colour counts only as far as both pixels are visible. */
export function colorDistance(a: number, b: number): number {
  return Math.abs((a >>> 24) - (b >>> 24)) + ((opaqueDistance(a, b) * (Math.min(a >>> 24, b >>> 24) + 1)) >> 8)
}

/** `colorDistance`, for two opaque pixels. */
export function opaqueDistance(a: number, b: number): number {
  const red = Math.abs((a & 255) - (b & 255))
  const green = Math.abs(((a >>> 8) & 255) - ((b >>> 8) & 255))
  const blue = Math.abs(((a >>> 16) & 255) - ((b >>> 16) & 255))
  return red + green + blue
}

/** A JPEG's background comes in many shades that no eye could tell apart, which drawn art hardly uses. */
function isNoisy(pixels: Uint32Array, key: number): boolean {
  const shades = new Set<number>()
  let [exact, near] = [0, 0]
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0
    if (pixel === key) exact++
    else if (colorDistance(pixel, key) <= 12) {
      near++
      shades.add(pixel)
    }
  }
  return shades.size >= 24 && near > exact / 50
}

/** A connected component of ink, diagonals included. */
export interface Island extends Rect {
  /** In pixels of ink. */
  area: number
}

/** Past this many, the image is dither or noise rather than sprites. */
const MAX_ISLANDS = 20_000

interface Component {
  left: number
  top: number
  right: number
  bottom: number
  area: number
  joined?: Component
}

interface RowRun {
  start: number
  end: number
  component: Component
}

/** Works a row at a time, so memory follows the width. Empty when there are too many to mean anything. */
export function findIslands(ink: InkImage): Island[] {
  const islands: Island[] = []
  let above: RowRun[] = []
  for (let y = 0; y <= ink.height; y++) {
    const runs = y < ink.height ? runsOfRow(ink, y, above) : []
    for (const component of new Set(above.map((run) => rootOf(run.component)))) {
      const { left, top, right, bottom, area } = component
      if (bottom === y) islands.push({ x: left, y: top, width: right - left, height: bottom - top, area })
    }
    if (islands.length > MAX_ISLANDS) return []
    above = runs
  }
  return islands
}

/** The median area, weighted by area so that specks do not lower it. */
export function typicalArea(islands: Island[]): number {
  const areas = islands.map(({ area }) => area).sort((a, b) => a - b)
  let rest = sum(areas) / 2
  return areas.find((area) => (rest -= area) <= 0) ?? 0
}

function runsOfRow({ pixels, width }: InkImage, y: number, above: RowRun[]): RowRun[] {
  const runs: RowRun[] = []
  const row = pixels.subarray(y * width, (y + 1) * width)
  let first = 0
  for (let x = 0; x < width; x++) {
    if (row[x] === 0) continue
    const start = x
    while (x < width && row[x] !== 0) x++
    let component: Component = { left: start, top: y, right: x, bottom: y + 1, area: x - start, joined: undefined }
    while ((above[first]?.end ?? Infinity) < start) first++
    for (let at = first, run = above[at]; run && run.start <= x; run = above[++at]) {
      component = join(rootOf(run.component), component)
    }
    runs.push({ start, end: x, component })
  }
  return runs
}

function rootOf(component: Component): Component {
  let root = component
  while (root.joined) root = root.joined
  if (root !== component) component.joined = root
  return root
}

function join(a: Component, b: Component): Component {
  if (a === b) return a
  if (a.area < b.area) return join(b, a)
  a.left = Math.min(a.left, b.left)
  a.top = Math.min(a.top, b.top)
  a.right = Math.max(a.right, b.right)
  a.bottom = Math.max(a.bottom, b.bottom)
  a.area += b.area
  b.joined = a
  return a
}
