import type { Context } from 'konva/lib/Context'
import type { ComponentProps, JSX, KeyboardEvent } from 'react'
import { Layer, Shape } from 'react-konva'
import { plus, type Point, type Rect } from '#shared/base/geometry'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { tileIdOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { Checkerboard } from '../../canvas/Checkerboard'
import type { Drag, WorldPointer } from '../../canvas/drag'
import { useImagesRevision } from '../../canvas/images'
import { Viewport } from '../../canvas/Viewport'
import { ARROW_NAMES, ARROWS } from '../../ui/keys'
import { useThemeColors } from '../../ui/theme'
import { fitSheet } from './camera'
import { drawAnimationSigns, drawCollision, drawGrid, drawSelection, drawTiles, type SheetScene } from './drawSheet'
import { keysBetween, keyUnder, layoutOf, type SheetLayout } from './layout'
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
  useImagesRevision()

  function draw(context: Context, scene: SheetScene): void {
    drawTiles(context, scene)
    drawGrid(context, scene, emphasis === 'grid' ? colors.accent : colors.grid)
    drawCollision(context, scene, emphasis !== 'collision')
    drawAnimationSigns(context, scene)
    drawOver?.(context, scene)
    drawSelection(context, scene, selection, colors.accent)
  }

  function step(event: KeyboardEvent): void {
    const way = ARROW_NAMES.find((name) => event.key === `Arrow${name}`)
    if (!way || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    const last = selection.at(-1)
    const from = last === undefined ? undefined : layout.placeOf(last)
    const key = layout.keyAt(from ? plus(from, ARROWS[way]) : { x: 0, y: 0 })
    if (key !== undefined) onSelect?.(event.shiftKey ? [...selection.filter((each) => each !== key), key] : [key])
  }

  function describe(point: Point): string {
    const key = keyUnder(layout, point)
    return key === undefined ? '' : t('tileset.tileNumber', { id: tileIdOf(tileset, key) ?? key })
  }

  // A drag pins the view. One that was fitted is let go afterwards, so that it still follows the size of its pane.
  function press(pointer: WorldPointer): Drag<WorldPointer> | undefined {
    const { store, onPress } = viewport
    const wasFitted = store.getState().camera === null
    const drag = onPress?.(pointer)
    if (!drag || !wasFitted) return drag
    return {
      ...drag,
      end(at) {
        drag.end?.(at)
        store.setState({ camera: null })
      },
    }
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
          const scene = { tileset, layout, keys: keysIn(layout, visible), pixel: 1 / zoom }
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

function keysIn(layout: SheetLayout, { x, y, width, height }: Rect): TileKey[] {
  const { grid, bounds } = layout
  const area = Math.min(width, bounds.width) * Math.min(height, bounds.height)
  if (area / (grid.width * grid.height) > MOST_TILES_DRAWN) return []
  return keysBetween(layout, { x, y }, { x: x + width, y: y + height })
}
