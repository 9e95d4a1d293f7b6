import type { Layer as KonvaLayer } from 'konva/lib/Layer'
import { useLayoutEffect, useRef, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import type { Rect } from '#shared/base/geometry'
import { Checkerboard } from '../../canvas/Checkerboard'
import { onImagesChanged } from '../../canvas/images'
import { useThemeColors } from '../../ui/theme'
import { playerOf } from '../playback/Player'
import { markNamesOf } from '../pose/markNames'
import { selectedMarkKey } from '../pose/view'
import type { SpriteTab } from '../view'
import { drawGuides } from './drawGuides'
import { drawPlacedFrames } from './drawPlacedFrames'
import { figuresOf, type Figure } from './figures'
import type { Layout } from './layout'
import { placedFramesOf, type PlacedFrame } from './placedFrames'
import { previewView } from './view'

interface Props {
  tab: SpriteTab
  layout: Layout
  zoom: number
  visible: Rect
}

/** Reads the tab as it draws, so that playing it renders no React. */
export function Scene({ tab, layout, zoom, visible }: Props): JSX.Element {
  const colors = useThemeColors()
  const art = useRef<KonvaLayer>(null)
  const guides = useRef<KonvaLayer>(null)
  const shown = useRef<{ figures: Figure[]; placedFrames: PlacedFrame[] }>({ figures: [], placedFrames: [] })

  useLayoutEffect(() => {
    function redraw(): void {
      const figures = figuresOf(tab, layout)
      const placedFrames = placedFramesOf(tab, figures, playerOf(tab).elapsedMs)
      // The last whole scene stays until the next has loaded, so that nothing blinks.
      if (placedFrames.some(({ bitmap }) => bitmap === undefined)) return
      shown.current = { figures, placedFrames }
      art.current?.batchDraw()
      guides.current?.batchDraw()
    }
    // An attachment may change its frame while its holder does not.
    function tick(): void {
      if (tab.content.attachments) redraw()
    }
    redraw()
    const stops = [tab.subscribe(redraw), onImagesChanged(redraw), playerOf(tab).playhead.subscribe(tick)]
    return () => stops.forEach((stop) => stop())
  }, [tab, layout])

  return (
    <>
      <Layer imageSmoothingEnabled={false}>
        <Checkerboard area={visible} zoom={zoom} />
      </Layer>
      <Layer ref={art}>
        <Shape sceneFunc={(context) => drawPlacedFrames(context, shown.current.placedFrames, colors)} />
      </Layer>
      <Layer ref={guides}>
        <Shape
          sceneFunc={(context) => {
            const view = {
              showsMarks: previewView(tab).getState().showsMarks,
              selected: selectedMarkKey(tab),
              markColors: markNamesOf(tab.content).colors,
            }
            drawGuides(context, { figures: shown.current.figures, cell: layout.cell, visible, zoom, colors, ...view })
          }}
        />
      </Layer>
    </>
  )
}
