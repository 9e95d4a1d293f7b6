import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react'
import type { ComponentProps, JSX, KeyboardEvent } from 'react'
import { Layer, Shape } from 'react-konva'
import type { StoreApi } from 'zustand'
import { plus, type Point, type Rect } from '#shared/base/geometry'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { createCameraStore, zoomAt, type CameraState } from '../../canvas/camera'
import { Checkerboard } from '../../canvas/Checkerboard'
import { chained, type Drag, type WorldPointer } from '../../canvas/drag'
import { useImagesRevision } from '../../canvas/images'
import { Viewport } from '../../canvas/Viewport'
import { useLinkedTypes } from '../../documents/projectTypes'
import { IconButton } from '../../ui/Button'
import { arrowDirectionOf } from '../../ui/keys'
import { useThemeColors } from '../../ui/theme'
import { currentUse, tileName, type TilesetTab } from '../view'
import {
  drawAnimationSigns,
  drawCollision,
  drawGrid,
  drawSelection,
  drawTiles,
  drawTypes,
  type SheetScene,
} from './drawSheet'
import { fitSheet } from './fitSheet'
import { boxOf, keysBetween, keyUnder, layoutOf, type SheetLayout } from './layout'
import css from './TileSheet.module.css'

interface Props extends Pick<ComponentProps<typeof Viewport>, 'label' | 'store' | 'cursor' | 'onPress' | 'onHover'> {
  tileset: Tileset
  selection?: TileKey[]
  /** Lets the arrow keys move the selection. */
  onSelect?: (keys: TileKey[]) => void
  /** Draws the collision marks, or the grid, so that they stand out. */
  emphasis?: 'collision' | 'grid'
  drawOver?: (context: Context, scene: SheetScene) => void
}

const MOST_TILES_DRAWN = 40_000

/** A tileset's tiles with their marks, to pan, zoom and press on. */
export function TileSheet(props: Props): JSX.Element {
  const { tileset, selection = [], onSelect, emphasis, drawOver, ...viewport } = props
  const colors = useThemeColors()
  const layout = layoutOf(tileset)
  const types = useLinkedTypes(tileset)
  useImagesRevision()

  function draw(context: Context, scene: SheetScene): void {
    drawTiles(context, scene)
    drawGrid(context, scene, emphasis === 'grid' ? colors.accent : colors.grid)
    drawCollision(context, scene, emphasis !== 'collision')
    drawAnimationSigns(context, scene)
    drawTypes(context, scene, types)
    drawOver?.(context, scene)
    drawSelection(context, scene, selection, colors.accent)
  }

  function step(event: KeyboardEvent): void {
    const way = arrowDirectionOf(event)
    if (!way || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    const last = selection.at(-1)
    const from = last === undefined ? undefined : layout.placeOf(last)
    const key = layout.keyAt(from ? plus(from, way) : { x: 0, y: 0 })
    if (key !== undefined) onSelect?.(event.shiftKey ? [...selection.filter((each) => each !== key), key] : [key])
  }

  function describe(point: Point): string {
    const key = keyUnder(layout, point)
    return key === undefined ? '' : tileName(tileset, key)
  }

  // A drag pins the view. One that was fitted is let go afterwards, so that it still follows its tileset's image.
  function press(pointer: WorldPointer): Drag<WorldPointer> | undefined {
    const { store, onPress } = viewport
    const wasFitted = store.getState().camera === null
    const drag = onPress?.(pointer)
    return drag && wasFitted ? chained(drag, { end: () => store.setState({ camera: null }) }) : drag
  }

  const keyboard = onSelect && { role: 'group', 'aria-label': viewport.label, tabIndex: 0, onKeyDown: step }
  return (
    <div className={css.sheet} {...keyboard}>
      <Viewport
        {...viewport}
        content={layout.bounds}
        fit={(_, size) => fitSheet(layout, size)}
        describe={describe}
        onPress={press}
      >
        {({ camera: { zoom }, visible }) => {
          const scene = { tileset, layout, boxes: boxesIn(layout, visible), pixel: 1 / zoom }
          return (
            <Layer imageSmoothingEnabled={false}>
              <Checkerboard area={layout.bounds} zoom={zoom} />
              <Shape sceneFunc={(context) => draw(context, scene)} />
            </Layer>
          )
        }}
      </Viewport>
    </div>
  )
}

function boxesIn(layout: SheetLayout, { x, y, width, height }: Rect): SheetScene['boxes'] {
  const { grid, bounds } = layout
  const area = Math.min(width, bounds.width) * Math.min(height, bounds.height)
  if (area / (grid.width * grid.height) > MOST_TILES_DRAWN) return []
  return keysBetween(layout, { x, y }, { x: x + width, y: y + height }).flatMap((key) => {
    const box = boxOf(layout, key)
    return box ? { key, box } : []
  })
}

const ZOOM_STEP = 1.5

const camerasOf = weakMemoize((_tab: TilesetTab) => memoize((_key: string) => createCameraStore()))

/** Each tileset of a tab keeps its own zoom and pan, in each of the places that show it. */
export function sheetCamera(tab: TilesetTab, place: 'palette' | 'editor' | 'rule'): StoreApi<CameraState> {
  return camerasOf(tab)(`${place} ${currentUse(tab)?.id}`)
}

export function ZoomButtons({ store, tileset }: { store: StoreApi<CameraState>; tileset: Tileset }): JSX.Element {
  function zoomBy(factor: number): void {
    const { camera, size } = store.getState()
    if (!size) return
    const from = camera ?? fitSheet(layoutOf(tileset), size)
    store.setState({ camera: zoomAt(from, { x: size.width / 2, y: size.height / 2 }, from.zoom * factor) })
  }

  return (
    <>
      <IconButton icon={ZoomOut} label={t('tileset.zoomOut')} onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label={t('tileset.zoomIn')} onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton icon={Maximize} label={t('tileset.zoomToFit')} onClick={() => store.setState({ camera: null })} />
    </>
  )
}
