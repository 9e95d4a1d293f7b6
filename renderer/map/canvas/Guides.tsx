import { mapValues } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import { useMemo, type JSX } from 'react'
import { Group, Rect as KonvaRect, Shape } from 'react-konva'
import { inflated, intersection, type Point, type Rect } from '#shared/base/geometry'
import { cellAt, forEachCell } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import { cropGrid, type Region } from '#shared/map/edits/regions'
import { geometryOf, pixelBounds, type GridGeometry } from '#shared/map/gridGeometry'
import { isStaggered } from '#shared/runtime/projection'
import { Checkerboard } from '../../canvas/Checkerboard'
import { onDevice } from '../../canvas/screenDrawing'
import { useThemeColors } from '../../ui/theme'
import type { CellLayout, SceneProps } from '../tool'
import { gridLines, lineAround, pathThrough, sidesOf } from './cellPaths'
import { ONE_CELL, patternBitmap, patternStyle, pixelOf } from './renderTiles/cellBitmaps'
import { cellsOfGrid, type CellStyle } from './renderTiles/rasterize'
import { RenderTiles } from './renderTiles/RenderTiles'

const SMALLEST_GRID_PIXELS = 6
const FULL_GRID_PIXELS = 20
// Half dark and half light, so that it shows on any art in either theme.
const GRID_COLOR = '#80808066'
// A slanted line is spread over two pixels.
const SLANTED_GRID_COLOR = '#808080aa'

/** A line round every cell. It fades as cells get small, before it could hide the art. */
export function Grid({
  geometry,
  bounds,
  zoom,
  visible,
}: CellLayout & Pick<SceneProps, 'zoom' | 'visible'>): JSX.Element | null {
  const pixels = Math.min(geometry.cellSize.width, geometry.cellSize.height) * zoom
  const shown = intersection(bounds, inflated(geometry.cellsIn(visible), 1))
  // Staggered cells each take lines of their own.
  if (!shown || pixels < SMALLEST_GRID_PIXELS * (isStaggered(geometry.grid) ? 3 : 1)) return null

  const draw = (context: Context): void =>
    onDevice(context, (canvas, device) => {
      canvas.strokeStyle = SLANTED_GRID_COLOR
      if (geometry.grid.orientation) return canvas.stroke(pathThrough(gridLines(geometry, shown), device))
      const { xOf, yOf, rectOf } = device
      const [left, top, width, height] = rectOf(geometry.boundsOf(shown))
      canvas.fillStyle = GRID_COLOR
      for (let x = shown.x + 1; x < shown.x + shown.width; x++)
        canvas.fillRect(xOf(geometry.toPixels({ x, y: 0 }).x), top, 1, height)
      for (let y = shown.y + 1; y < shown.y + shown.height; y++)
        canvas.fillRect(left, yOf(geometry.toPixels({ x: 0, y }).y), width, 1)
    })
  return <Shape opacity={Math.min(1, pixels / FULL_GRID_PIXELS)} sceneFunc={draw} />
}

/** A hairline just outside the map. */
export function Border({ map }: SceneProps): JSX.Element {
  const { muted } = useThemeColors()
  const draw = (context: Context): void =>
    onDevice(context, (canvas, device) => {
      canvas.strokeStyle = muted
      if (map.orientation) return canvas.stroke(pathThrough([lineAround(geometryOf(map), map.bounds)], device))
      const [x, y, width, height] = device.rectOf(pixelBounds(map))
      canvas.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1)
    })
  return <Shape opacity={0.6} sceneFunc={draw} />
}

const LONGEST_DASHED_PIXELS = 16_384

/** Black and white dashes, which stand still so that an idle window draws nothing. */
export function Marquee({ geometry, area }: Pick<CellLayout, 'geometry'> & { area: Rect }): JSX.Element {
  const { accentSoft } = useThemeColors()
  const draw = (context: Context): void =>
    onDevice(context, (canvas, device) => {
      const [x, y, width, height] = device.rectOf(geometry.boundsOf(area))
      // Dashes are slow to lay out along edges that run far off the screen.
      const screen = { x: -2, y: -2, width: canvas.canvas.width + 4, height: canvas.canvas.height + 4 }
      const box = intersection({ x, y, width: width || 1, height: height || 1 }, screen)
      if (!box) return
      const path = pathThrough(geometry.grid.orientation ? [lineAround(geometry, area)] : [], device)
      if (!geometry.grid.orientation) path.rect(box.x + 0.5, box.y + 0.5, box.width, box.height)
      canvas.fillStyle = accentSoft
      canvas.fill(path)
      canvas.strokeStyle = 'black'
      canvas.stroke(path)
      canvas.strokeStyle = 'white'
      if (!geometry.grid.orientation || width < LONGEST_DASHED_PIXELS) canvas.setLineDash([4 * devicePixelRatio])
      canvas.stroke(path)
    })
  return <Shape sceneFunc={draw} />
}

export function Backdrop({ map, zoom }: Pick<SceneProps, 'map' | 'zoom'>): JSX.Element {
  const area = pixelBounds(map)
  const clipFunc = (context: Pick<Context, 'lineTo'>): void =>
    lineAround(geometryOf(map), map.bounds).forEach(({ x, y }) => context.lineTo(x, y))
  return (
    <Group {...(map.orientation === 'isometric' && !map.background && { clipFunc })}>
      <Checkerboard area={area} zoom={zoom} />
      {map.background && <KonvaRect {...area} fill={map.background} />}
    </Group>
  )
}

/** The same style for as long as the bounds are equal. */
export function usePatternStyle(
  geometry: GridGeometry,
  { x, y, width, height }: Rect,
  bitmapOf: CellStyle['bitmapOf'],
): CellStyle {
  return useMemo(
    () => patternStyle(geometry, { x, y, width, height }, bitmapOf),
    [geometry, x, y, width, height, bitmapOf],
  )
}

const MOST_OUTLINED_CHUNKS = 16
const WASHES = { accent: '#5eb1ff33', danger: '#ff7a7a44' }
const WASH_BITMAPS = mapValues(
  WASHES,
  (wash): CellStyle['bitmapOf'] =>
    (_, { block }) =>
      patternBitmap(block, () => pixelOf(wash)),
)

interface TouchedProps extends CellLayout, Pick<SceneProps, 'visible'> {
  region: Region
  tone?: keyof typeof WASHES
}

/** The cells that a tool is about to change: washed with colour and, unless there are very many, outlined. */
export function TouchedCells({ geometry, bounds, visible, region, tone = 'accent' }: TouchedProps): JSX.Element {
  const outline = useThemeColors()[tone]
  const style = usePatternStyle(geometry, bounds, WASH_BITMAPS[tone])

  const isTouched = (x: number, y: number): boolean => cellAt(region, x, y) !== 0
  const drawOutlined = (context: Context): void =>
    onDevice(context, (canvas, { rectOf }) => {
      const pen = Math.round(devicePixelRatio)
      canvas.fillStyle = WASHES[tone]
      forEachCell(region, (_, x, y) => {
        if (isTouched(x - 1, y)) return
        let width = 1
        while (isTouched(x + width, y)) width++
        canvas.fillRect(...rectOf(geometry.boundsOf({ x, y, width, height: 1 })))
      })
      canvas.fillStyle = outline
      forEachCell(region, (_, x, y) => {
        const [left, top, width, height] = rectOf(geometry.boundsOf({ ...ONE_CELL, x, y }))
        if (!isTouched(x, y - 1)) canvas.fillRect(left, top, width + pen, pen)
        if (!isTouched(x, y + 1)) canvas.fillRect(left, top + height, width + pen, pen)
        if (!isTouched(x - 1, y)) canvas.fillRect(left, top, pen, height)
        if (!isTouched(x + 1, y)) canvas.fillRect(left + width, top, pen, height)
      })
    })

  const drawSlanted = (context: Context): void =>
    onDevice(context, (canvas, device) => {
      const cells: Point[] = []
      forEachCell(cropGrid(region, geometry.cellsIn(visible)), (_, x, y) => cells.push({ x, y }))
      const outlines = cells.map((cell) => geometry.outlineOf({ ...ONE_CELL, ...cell }))
      const rim = cells.flatMap((cell) =>
        sidesOf(geometry, cell).filter(({ beyond }) => !isTouched(beyond.x, beyond.y)),
      )
      canvas.fillStyle = WASHES[tone]
      canvas.fill(pathThrough(outlines, device))
      canvas.strokeStyle = outline
      canvas.lineWidth = Math.round(devicePixelRatio)
      canvas.stroke(
        pathThrough(
          rim.map(({ edge }) => edge),
          device,
        ),
      )
    })

  const [draw, most] = geometry.grid.orientation
    ? [drawSlanted, MOST_OUTLINED_CHUNKS / 4]
    : [drawOutlined, MOST_OUTLINED_CHUNKS]
  if (chunkCount(region) <= most) return <Shape sceneFunc={draw} />
  return <RenderTiles style={style} cells={cellsOfGrid(region)} visible={visible} />
}
