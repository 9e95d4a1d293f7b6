import { useMemo, useState, type JSX } from 'react'
import { Image, Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { union } from '#shared/base/geometry'
import { boundsOf } from '#shared/imaging/image'
import { t } from '#shared/messages/translate'
import { placeOnSheet, slicesFrom } from '#shared/sprite/arrangement'
import type { SheetSource } from '#shared/sprite/model'
import { Checkerboard } from '../../canvas/Checkerboard'
import type { Drag, WorldPointer } from '../../canvas/drag'
import { handleAt } from '../../canvas/handles'
import { usePicture } from '../../canvas/images'
import { Viewport } from '../../canvas/Viewport'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { useThemeColors } from '../../ui/theme'
import { MissingSource } from '../sources/SourcesSection'
import { currentAnimation, type SpriteTab } from '../view'
import { drawSlices } from './drawSlices'
import {
  pickColorKey,
  pressToDraw,
  pressToMove,
  pressToResize,
  pressToSelect,
  selectForMenu,
  sliceAt,
  sliceWithHandles,
} from './tools'
import { sheetCamera, sheetView, shownSheet, sliceHighlights } from './view'

/** A sheet's image under its slices. */
export function SheetCanvas({ tab, source }: { tab: SpriteTab; source: SheetSource }): JSX.Element {
  const sprite = useContent(tab)
  const { tool, marquee } = useStore(sheetView(tab))
  useTabValue(tab, currentAnimation)
  const colors = useThemeColors()
  const original = usePicture({ file: source.path })
  const keyed = usePicture({ file: source.path, colorKey: source.colorKey })
  const slices = useMemo(() => slicesFrom(sprite, source.id).map(placeOnSheet), [sprite, source.id])
  const [hoverCursor, setHoverCursor] = useState<string>()
  if (original === null) return <MissingSource tab={tab} source={source} />

  const picture = tool === 'eyedropper' ? original : (keyed ?? original)
  const area = picture ? boundsOf(picture.pixels) : slices.reduce(union, { x: 0, y: 0, width: 1, height: 1 })
  const overlay = { slices, highlights: sliceHighlights(tab), withHandles: sliceWithHandles(tab), marquee, colors }

  function press(pointer: WorldPointer): Drag<WorldPointer> | undefined {
    const sheet = shownSheet(tab)
    if (pointer.button === 'right') selectForMenu(tab, slices, pointer)
    else if (!sheet || tool === 'select') return pressToSelect(tab, slices, pointer)
    else if (tool === 'eyedropper') pickColorKey(tab, sheet, pointer)
    else {
      const pressWithTool = tool === 'draw' ? pressToDraw : pressToMove
      return (
        pressToResize(tab, sheet, pointer) ?? pressWithTool(tab, sheet, pointer) ?? pressToSelect(tab, slices, pointer)
      )
    }
    return undefined
  }

  function hover(pointer: WorldPointer | null): void {
    const handle = pointer && overlay.withHandles && handleAt(overlay.withHandles, pointer)
    setHoverCursor(handle?.cursor ?? (pointer && tool === 'move' && sliceAt(slices, pointer) ? 'move' : undefined))
  }

  return (
    <Viewport
      label={t('sprite.sheet')}
      store={sheetCamera(tab)}
      content={area}
      cursor={hoverCursor ?? (tool === 'draw' || tool === 'eyedropper' ? 'crosshair' : undefined)}
      onPress={press}
      onHover={hover}
    >
      {({ camera: { zoom }, visible }) => (
        <>
          <Layer imageSmoothingEnabled={zoom < 1}>
            <Checkerboard area={area} zoom={zoom} />
            <Image image={picture?.bitmap} />
          </Layer>
          <Layer>
            <Shape sceneFunc={(context) => drawSlices(context, { ...overlay, zoom, visible })} />
          </Layer>
        </>
      )}
    </Viewport>
  )
}
