import type { Context } from 'konva/lib/Context'
import { useMemo, type JSX } from 'react'
import { Shape } from 'react-konva'
import { cellAt, forEachCell } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import type { Region } from '#shared/map/edits/regions'
import { geometryOf } from '#shared/map/gridGeometry'
import { onDevice } from '../../canvas/screenDrawing'
import { useThemeColors } from '../../ui/theme'
import type { SceneProps } from '../tool'
import { ONE_CELL, patternBitmap, pixelOf } from './renderTiles/cellBitmaps'
import { cellsOfGrid, type CellStyle } from './renderTiles/rasterize'
import { RenderTiles } from './renderTiles/RenderTiles'

const MOST_OUTLINED_CHUNKS = 16
const WASH = '#5eb1ff33'

/** The cells that a tool is about to change: washed with colour and, unless there are very many, outlined. */
export function TouchedCells({ map, visible, region }: SceneProps & { region: Region }): JSX.Element {
  const { accent } = useThemeColors()
  const [geometry, { bounds }] = [geometryOf(map), map]
  const style = useMemo(
    (): CellStyle => ({
      geometry,
      bounds,
      extent: ONE_CELL,
      order: 'right-down',
      finestLevel: 0,
      bitmapOf: (_, { block }) => patternBitmap(block, () => pixelOf(WASH)),
    }),
    [geometry, bounds],
  )

  const isTouched = (x: number, y: number): boolean => cellAt(region, x, y) !== 0
  const drawOutlined = (context: Context): void =>
    onDevice(context, (canvas, { rectOf }) => {
      const pen = Math.round(devicePixelRatio)
      canvas.fillStyle = WASH
      forEachCell(region, (_, x, y) => {
        if (isTouched(x - 1, y)) return
        let width = 1
        while (isTouched(x + width, y)) width++
        canvas.fillRect(...rectOf(geometry.boundsOf({ x, y, width, height: 1 })))
      })
      canvas.fillStyle = accent
      forEachCell(region, (_, x, y) => {
        const [left, top, width, height] = rectOf(geometry.boundsOf({ ...ONE_CELL, x, y }))
        if (!isTouched(x, y - 1)) canvas.fillRect(left, top, width + pen, pen)
        if (!isTouched(x, y + 1)) canvas.fillRect(left, top + height, width + pen, pen)
        if (!isTouched(x - 1, y)) canvas.fillRect(left, top, pen, height)
        if (!isTouched(x + 1, y)) canvas.fillRect(left + width, top, pen, height)
      })
    })

  if (chunkCount(region) <= MOST_OUTLINED_CHUNKS) return <Shape sceneFunc={drawOutlined} />
  return <RenderTiles style={style} cells={cellsOfGrid(region)} visible={visible} />
}
