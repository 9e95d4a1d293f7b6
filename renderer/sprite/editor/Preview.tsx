import type { Layer as KonvaLayer } from 'konva/lib/Layer'
import { useEffect, useLayoutEffect, useMemo, useRef, useState, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { spritesNamedBy } from '#shared/adapters/linkedFiles'
import type { Point, Rect } from '#shared/base/geometry'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { withAllShipped } from '#shared/sprite/edits/attachments'
import { hasHitBox } from '#shared/sprite/hitData'
import { bindAll } from '../../actions/action'
import { ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { Checkerboard } from '../../canvas/Checkerboard'
import type { WorldPointer } from '../../canvas/drag'
import { onImagesChanged } from '../../canvas/images'
import { Viewport } from '../../canvas/Viewport'
import { useTabValue } from '../../documents/editor'
import { MuteButton } from '../../spriteDrawing/mute'
import { drawPlacedFrames, type PlacedFrame } from '../../spriteDrawing/placedFrames'
import { artsWithin } from '../../spriteDrawing/RigScene'
import { Button } from '../../ui/Button'
import { usePanel } from '../../ui/focus'
import { useThemeColors } from '../../ui/theme'
import { Toolbar, ToolbarSpace } from '../../ui/Toolbar'
import { toggleCombat } from '../combat/actions'
import { Compass, directionNote } from '../directions/Compass'
import { playerOf } from '../playback/Player'
import { motionTool, POSE_ITEM_ACTIONS, POSE_TOOLS } from '../pose/actions'
import { drawGuides, type Guides } from '../pose/drawGuides'
import { cursorAt, press } from '../pose/gestures'
import { editedIndexes, usesMotion } from '../pose/motion'
import { StandOnGround } from '../pose/StandOnGround'
import { poseView, selectedItemKey } from '../pose/view'
import { PREVIEW_ACTIONS } from '../preview/actions'
import {
  figureAt,
  figuresOf,
  fromPivot,
  layOut,
  placedFramesOf,
  type Figure,
  type FigureLayout,
} from '../preview/figures'
import { useFraming, useKeptInView } from '../preview/framing'
import { keepReadingAhead } from '../preview/readingAhead'
import { previewArtOf, scenesOf, shownDirections } from '../preview/scenes'
import { previewCamera, previewView } from '../preview/view'
import type { SpriteTab } from '../view'
import css from './Preview.module.css'

const BEFORE_FRAMING: Rect = { x: -16, y: -32, width: 32, height: 32 }

export function Preview({ tab }: { tab: SpriteTab }): JSX.Element {
  const note = useTabValue(tab, directionNote)
  const canFight = useTabValue(tab, ({ content }) => hasHitBox(content) || content.combos !== undefined)
  const tools = useTabValue(tab, usesMotion) ? [...POSE_TOOLS, motionTool] : POSE_TOOLS
  const hasSounds = useTabValue(tab, () => artsWithin(previewArtOf(tab)).some((art) => art.hasSounds))
  useLayoutEffect(() => playerOf(tab).accompany(scenesOf(tab)), [tab])
  useEffect(() => keepReadingAhead(tab), [tab])
  return (
    <section aria-label={t('pose.preview')} className={css.pane} {...usePanel('preview')}>
      <Toolbar label={t('pose.tools')}>
        <ActionButtons actions={tools} tab={tab} />
        <ToolbarSpace />
        {canFight && <ActionButtons actions={[toggleCombat]} tab={tab} />}
        {hasSounds && <MuteButton tab={tab} />}
        <ActionButtons actions={PREVIEW_ACTIONS} tab={tab} />
      </Toolbar>
      <div className={css.pane}>
        <ActionContextMenu actions={() => bindAll(POSE_ITEM_ACTIONS, tab)}>
          <div className={css.pane}>
            <Stage tab={tab} />
          </div>
        </ActionContextMenu>
        <Compass tab={tab} />
        <StandOnGround tab={tab} />
        {note && (
          <p role="note" className={css.note}>
            {note}
          </p>
        )}
      </div>
      <PreviewOnly tab={tab} />
    </section>
  )
}

/** Names the attachments that an export leaves out. */
function PreviewOnly({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const attachments = useTabValue(tab, ({ content }) => content.attachments) ?? []
  const names = attachments.flatMap(({ file, ships }) => (ships ? [] : stemOf(file))).join(', ')
  if (!names) return null
  return (
    <div className={css.previewOnly}>
      <span>{t('effects.previewOnlyNote', { names })}</span>
      <Button onClick={() => tab.edit(withAllShipped)}>{t('effects.shipAll')}</Button>
    </div>
  )
}

function Stage({ tab }: { tab: SpriteTab }): JSX.Element {
  const area = useFraming(tab)
  const count = useTabValue(tab, () => shownDirections(tab).length)
  const size = useStore(previewCamera(tab), (state) => state.size)
  const tool = useStore(poseView(tab), (view) => view.tool)
  const layout = useMemo(() => layOut(area ?? BEFORE_FRAMING, count, size), [area, count, size])
  useKeptInView(tab, layout.bounds, size)
  const [cursor, setCursor] = useState<string>()

  function hover(pointer: WorldPointer | null): void {
    const figure = pointer && figureAt(tab, layout, pointer)
    if (!tab.isInGesture) setCursor(figure ? cursorAt(tab, figure, pointer) : undefined)
  }

  function describe(point: Point): string {
    const figure = figureAt(tab, layout, point)
    const { x, y } = figure ? fromPivot(figure, point) : point
    return `${Math.round(x)}, ${Math.round(y)}`
  }

  return (
    <Viewport
      label={t('pose.preview')}
      store={previewCamera(tab)}
      content={layout.bounds}
      cursor={tool === 'select' ? cursor : tool === 'motion' ? 'move' : 'crosshair'}
      onPress={(pointer) => press(tab, figureAt(tab, layout, pointer), pointer)}
      onHover={hover}
      describe={describe}
    >
      {({ camera, visible }) => area && <Scene tab={tab} layout={layout} zoom={camera.zoom} visible={visible} />}
    </Viewport>
  )
}

interface Props {
  tab: SpriteTab
  layout: FigureLayout
  zoom: number
  visible: Rect
}

/** Reads the tab as it draws, so that playing it renders no React. */
function Scene({ tab, layout, zoom, visible }: Props): JSX.Element {
  const colors = useThemeColors()
  const art = useRef<KonvaLayer>(null)
  const guides = useRef<KonvaLayer>(null)
  const shown = useRef<{ figures: Figure[]; placedFrames: PlacedFrame[] }>({ figures: [], placedFrames: [] })

  useLayoutEffect(() => {
    function redraw(): void {
      const figures = figuresOf(tab, layout)
      const placedFrames = placedFramesOf(tab, figures)
      // The last whole scene stays until the next has loaded, so that nothing blinks.
      if (placedFrames.some(({ bitmap }) => bitmap === undefined)) return
      shown.current = { figures, placedFrames }
      art.current?.batchDraw()
      guides.current?.batchDraw()
    }
    // An attachment or an effect may change its frame while its holder does not, and a sprite travels within a frame.
    function tick(): void {
      if (spritesNamedBy(previewArtOf(tab).data).length > 0 || previewView(tab).getState().showsMotion) redraw()
    }
    redraw()
    const stops = [tab.subscribe(redraw), onImagesChanged(redraw), playerOf(tab).playhead.subscribe(tick)]
    return () => stops.forEach((stop) => stop())
  }, [tab, layout])

  function guidesNow(): Guides {
    const { showsMarks } = previewView(tab).getState()
    const marks = { showsMarks, selected: selectedItemKey(tab), edited: editedIndexes(tab), sprite: tab.content }
    return { figures: shown.current.figures, cell: layout.cell, visible, zoom, colors, ...marks }
  }

  return (
    <>
      <Layer imageSmoothingEnabled={false}>
        <Checkerboard area={visible} zoom={zoom} />
      </Layer>
      <Layer ref={art}>
        <Shape sceneFunc={(context) => drawPlacedFrames(context, shown.current.placedFrames, colors)} />
      </Layer>
      <Layer ref={guides}>
        <Shape sceneFunc={(context) => drawGuides(context, guidesNow())} />
      </Layer>
    </>
  )
}
