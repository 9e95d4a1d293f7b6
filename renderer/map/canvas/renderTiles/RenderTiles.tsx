import type { Context } from 'konva/lib/Context'
import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { useEffect, useRef, useState, type JSX } from 'react'
import { Shape } from 'react-konva'
import type { Rect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import { onDevice } from '../../../canvas/screenDrawing'
import { latticeOf, type RasterSource, type CellStyle } from './rasterize'
import { RenderTileCache } from './RenderTileCache'

interface Props {
  style: CellStyle
  cells: RasterSource
  visible: Rect
}

/** How long one frame may spend on painting render tiles, all layers together. */
const PAINTING_BUDGET_MS = 20
/** The last zoom's pictures fill in meanwhile, so the zoom's smoothness comes first. */
const ZOOMING_BUDGET_MS = 3
/** A wheel does not turn in every frame. */
const ZOOM_LASTS_MS = 100
let deadlineMs: number | undefined
/** Of any canvas, since they all share the frame. */
let zoomedAtMs = -Infinity

/** Draws a grid of cells from cached pictures. It asks for another frame only while it is unfinished or animated. */
export function RenderTiles({ style, cells, visible }: Props): JSX.Element {
  const [cache] = useState(() => new RenderTileCache(upload))
  const lastZoom = useRef<number>(undefined)
  const redraw = useRef<number>(undefined)
  useEffect(() => () => clearTimeout(redraw.current), [])
  useEffect(() => () => cache.trim(0), [cache])

  function draw(context: Context, shape: KonvaShape): void {
    const timeMs = performance.now()
    const lattice = latticeOf(style.geometry)
    onDevice(context, (canvas, { zoom, rectOf }) => {
      if (zoom !== (lastZoom.current ?? zoom)) zoomedAtMs = timeMs
      lastZoom.current = zoom
      const budgetMs = timeMs - zoomedAtMs < ZOOM_LASTS_MS ? ZOOMING_BUDGET_MS : PAINTING_BUDGET_MS
      const request = { style, cells, visible, deviceZoom: zoom, timeMs, hasTime: () => hasTime(budgetMs) }
      const { placed, nextMs } = cache.update(request)
      for (const { bitmap, area, clip = area } of placed) {
        canvas.save()
        if (clip !== area) {
          canvas.beginPath()
          canvas.rect(...rectOf(lattice.boundsOf(clip)))
          canvas.clip()
        }
        canvas.drawImage(bitmap, ...rectOf(lattice.boundsOf(area)))
        canvas.restore()
      }
      clearTimeout(redraw.current)
      if (nextMs < Infinity) redraw.current = window.setTimeout(() => shape.getLayer()?.batchDraw(), nextMs - timeMs)
    })
  }

  return <Shape sceneFunc={draw} />
}

/** It runs from the first painting, so that every frame paints something. */
function hasTime(budgetMs: number): boolean {
  if (deadlineMs !== undefined) return performance.now() < deadlineMs
  deadlineMs = performance.now() + budgetMs
  queueMicrotask(() => (deadlineMs = undefined))
  return true
}

const uploader = new OffscreenCanvas(1, 1)

function upload({ data, width, height }: RgbaImage): ImageBitmap {
  if (uploader.width !== width || uploader.height !== height) Object.assign(uploader, { width, height })
  uploader.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data.buffer), width, height), 0, 0)
  return uploader.transferToImageBitmap()
}
