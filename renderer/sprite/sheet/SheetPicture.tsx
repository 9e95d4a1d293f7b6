import type { Context } from 'konva/lib/Context'
import { useState, type JSX } from 'react'
import { Shape } from 'react-konva'
import { inflated, intersection, type Rect } from '#shared/base/geometry'
import { boundsOf, type RgbaImage } from '#shared/imaging/image'
import { sampled } from '../../canvas/sampled'

interface Props {
  image: RgbaImage
  zoom: number
  visible: Rect
}

/** Draws only what is in view, and no finer than it shows, so that a huge sheet needs no bitmap as large as itself. */
export function SheetPicture({ image, zoom, visible }: Props): JSX.Element {
  const [canvas] = useState(() => new OffscreenCanvas(1, 1))

  function draw(context: Context): void {
    const step = Math.max(1, Math.floor(1 / (zoom * devicePixelRatio)))
    const seen = intersection(inflated(visible, 2 * step), boundsOf(image))
    if (!seen) return
    // On multiples of the step, or the picture would shimmer as it is panned.
    const [x, y] = [Math.floor(seen.x / step) * step, Math.floor(seen.y / step) * step]
    const area = { x, y, width: Math.ceil(seen.x + seen.width) - x, height: Math.ceil(seen.y + seen.height) - y }
    const sample = sampled(image, area, step)
    Object.assign(canvas, { width: sample.width, height: sample.height }).getContext('2d')?.putImageData(sample, 0, 0)
    context.drawImage(canvas, 0, 0, area.width / step, area.height / step, x, y, area.width, area.height)
  }

  return <Shape sceneFunc={draw} />
}
