import { useMemo, useState, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { union } from '#shared/base/geometry'
import { stemOf } from '#shared/base/names'
import { boundsOf } from '#shared/imaging/image'
import { t } from '#shared/messages/translate'
import { placeOnSheet, slicesFrom } from '#shared/sprite/arrangement'
import type { SheetSource } from '#shared/sprite/model'
import { ownSources } from '#shared/sprite/variant'
import { bindAll } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { Checkerboard } from '../../canvas/Checkerboard'
import type { Drag, WorldPointer } from '../../canvas/drag'
import { handleAt } from '../../canvas/handles'
import { useImage } from '../../canvas/images'
import { Viewport } from '../../canvas/Viewport'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { commitTyping } from '../../ui/fields'
import { usePanel } from '../../ui/focus'
import { Select } from '../../ui/Select'
import { useThemeColors } from '../../ui/theme'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { MissingSource } from '../sources/SourcesSection'
import { currentAnimation, focusOn, type SpriteTab } from '../view'
import { fitSheet, SELECTION_ACTIONS, TOOL_ACTIONS } from './actions'
import { makeAnimation } from './animateActions'
import { ContactSheet } from './ContactSheet'
import { drawSlices } from './drawSlices'
import { UnsureCut } from './Guesses'
import css from './SheetPane.module.css'
import { SheetPicture } from './SheetPicture'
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
import { sheetCamera, sheetView, shownSheet, shownSource, showSource, sliceHighlights } from './view'

export function SheetPane({ tab }: { tab: SpriteTab }): JSX.Element {
  const source = useTabValue(tab, shownSource)

  function takeFocus(): void {
    // The inspector is about to turn its page, and a field that is gone cannot commit.
    commitTyping()
    focusOn(tab, 'slices')
  }

  return (
    <section
      aria-label={t('sprite.slices')}
      className={css.pane}
      onPointerDownCapture={takeFocus}
      {...usePanel('sheet')}
    >
      <SheetToolbar tab={tab} />
      <ActionContextMenu actions={() => bindAll(SELECTION_ACTIONS, tab)}>
        <div className={css.pane}>
          {source ? <SheetCanvas tab={tab} source={source} /> : <ContactSheet tab={tab} />}
        </div>
      </ActionContextMenu>
      {source && <UnsureCut tab={tab} source={source} />}
    </section>
  )
}

function SheetToolbar({ tab }: { tab: SpriteTab }): JSX.Element {
  const source = useTabValue(tab, shownSource)
  const sprite = useContent(tab)
  const sheets = ownSources(sprite)
    .filter(({ kind }) => kind === 'sheet')
    .map(({ id, path }) => ({ value: id, label: stemOf(path) }))
  return (
    <Toolbar label={t('sprite.sheetTools')}>
      {sprite.sources.length > 1 && sheets.length > 0 && (
        <Select
          label={t('sprite.shownSheet')}
          value={source?.id}
          options={[{ value: undefined, label: t('sprite.allSlices') }, ...sheets]}
          onChange={(id) => showSource(tab, id)}
        />
      )}
      {source && (
        <>
          <ActionButtons actions={TOOL_ACTIONS} tab={tab} />
          <ToolbarDivider />
          <ActionButton action={fitSheet} tab={tab} />
        </>
      )}
      <ToolbarSpace />
      <ActionButton action={makeAnimation} tab={tab} labelled />
    </Toolbar>
  )
}

/** A sheet's image under its slices. */
function SheetCanvas({ tab, source }: { tab: SpriteTab; source: SheetSource }): JSX.Element {
  const sprite = useContent(tab)
  const { tool, marquee } = useStore(sheetView(tab))
  useTabValue(tab, currentAnimation)
  const colors = useThemeColors()
  const original = useImage({ file: source.path })
  const keyed = useImage({ file: source.path, colorKey: source.colorKey })
  const slices = useMemo(() => slicesFrom(sprite, source.id).map(placeOnSheet), [sprite, source.id])
  const [hoverCursor, setHoverCursor] = useState<string>()
  if (original === null) return <MissingSource tab={tab} source={source} />

  const picture = tool === 'eyedropper' ? original : (keyed ?? original)
  const area = picture ? boundsOf(picture) : slices.reduce(union, { x: 0, y: 0, width: 1, height: 1 })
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
            {picture && <SheetPicture image={picture} zoom={zoom} visible={visible} />}
          </Layer>
          <Layer>
            <Shape sceneFunc={(context) => drawSlices(context, { ...overlay, zoom, visible })} />
          </Layer>
        </>
      )}
    </Viewport>
  )
}
