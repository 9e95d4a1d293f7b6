import type { Point } from '../../base/geometry'
import type { RgbaImage } from '../image'
import { axesOf, type Axes } from './axis'
import { findIslands, inkOf, type InkImage, type Island } from './ink'

/** All that is measured once, whichever way the image is then read. */
export interface MeasuredSheet {
  ink: InkImage
  islands: Island[]
  axes: Axes
  /** Pixels of ink, spread evenly. */
  samples: Point[]
  /** Pixels of ink that differ from the pixel to their left or above. */
  details: Detail[]
}

interface Detail extends Point {
  /** As `edgesAt` gives them. */
  edges: number
}

/** A bit for each of the pixel's four neighbours that has its colour. */
export function edgesAt(pixels: Uint32Array, index: number, width: number): number {
  const pixel = pixels[index]
  const across = Number(pixel === pixels[index - 1]) + 2 * Number(pixel === pixels[index + 1])
  return across + 4 * Number(pixel === pixels[index - width]) + 8 * Number(pixel === pixels[index + width])
}

const SAMPLES = 300
const DETAILS = 600
const MAX_PROBES = 20_000

/** `onPass` is called after each pass over the whole image. */
export function measureSheet(image: RgbaImage, colorKey: string | undefined, onPass?: () => void): MeasuredSheet {
  const ink = inkOf(image, colorKey)
  onPass?.()
  const islands = findIslands(ink)
  onPass?.()
  const axes = axesOf(ink)
  onPass?.()
  return { ink, islands, axes, ...sample(ink) }
}

function sample({ pixels, width, height }: InkImage): Pick<MeasuredSheet, 'samples' | 'details'> {
  const samples: Point[] = []
  const details: Detail[] = []
  for (let probe = 0; probe < Math.min(MAX_PROBES, pixels.length) && details.length < DETAILS; probe++) {
    // Roberts' sequence covers the image evenly, and lines up with no grid.
    const x = Math.floor(((probe * 0.7548776662466927) % 1) * width)
    const y = Math.floor(((probe * 0.5698402909980532) % 1) * height)
    const index = y * width + x
    const pixel = pixels[index]
    if (pixel === 0) continue
    if (samples.length < SAMPLES) samples.push({ x, y })
    if ((x > 0 && pixels[index - 1] !== pixel) || (y > 0 && pixels[index - width] !== pixel))
      details.push({ x, y, edges: edgesAt(pixels, index, width) })
  }
  return { samples, details }
}
