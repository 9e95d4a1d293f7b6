import { useMemo, type JSX } from 'react'
import { Rect as KonvaRect } from 'react-konva'
import type { Rect } from '#shared/base/geometry'
import { useThemeColors } from '../ui/theme'

const SQUARE = 8

/** Stands behind transparency. Its squares keep their size on screen at any zoom. */
export function Checkerboard({ area, zoom }: { area: Rect; zoom: number }): JSX.Element {
  const { checkerA, checkerB } = useThemeColors()
  const pattern = useMemo(() => drawPattern(checkerA, checkerB), [checkerA, checkerB])
  const { x, y, width, height } = area
  // Konva takes any image here, though its type names only one kind.
  const image = pattern as HTMLImageElement
  return (
    <KonvaRect {...{ x, y, width, height }} fillPatternImage={image} fillPatternScale={{ x: 1 / zoom, y: 1 / zoom }} />
  )
}

function drawPattern(first: string, second: string): CanvasImageSource {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2 * SQUARE, height: 2 * SQUARE })
  const context = canvas.getContext('2d')
  if (!context) return canvas
  context.fillStyle = first
  context.fillRect(0, 0, 2 * SQUARE, 2 * SQUARE)
  context.fillStyle = second
  context.fillRect(0, 0, SQUARE, SQUARE)
  context.fillRect(SQUARE, SQUARE, SQUARE, SQUARE)
  return canvas
}
