import { useMemo, useState, type JSX } from 'react'
import { useStore } from 'zustand'
import type { Point, Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { bind } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { Viewport, type WorldPointer } from '../../canvas/Viewport'
import { Toolbar, ToolbarSpace } from '../../ui/Toolbar'
import { Compass } from '../directions/Compass'
import { directionNote } from '../directions/notes'
import { MARK_ACTIONS, POSE_TOOLS } from '../pose/actions'
import { cursorAt, press } from '../pose/gestures'
import { poseView } from '../pose/view'
import { useTabValue, type SpriteTab } from '../view'
import { PREVIEW_ACTIONS } from './actions'
import { useAttachedFiles } from './attachedFiles'
import { figureAt, fromPivot, shownDirections } from './figures'
import { useFraming } from './framing'
import { layOut } from './layout'
import css from './Preview.module.css'
import { Scene } from './Scene'
import { previewCamera } from './view'

const BEFORE_FRAMING: Rect = { x: -16, y: -32, width: 32, height: 32 }

export function Preview({ tab }: { tab: SpriteTab }): JSX.Element {
  const note = useTabValue(tab, directionNote)
  return (
    <section aria-label={t('pose.preview')} className={css.pane}>
      <Toolbar label={t('pose.tools')}>
        {POSE_TOOLS.map((action) => (
          <ActionButton key={action.label} action={action} tab={tab} />
        ))}
        <ToolbarSpace />
        {PREVIEW_ACTIONS.map((action) => (
          <ActionButton key={action.label} action={action} tab={tab} />
        ))}
      </Toolbar>
      <div className={css.pane}>
        <ActionContextMenu actions={() => MARK_ACTIONS.map((action) => bind(action, tab))}>
          <div className={css.pane}>
            <Stage tab={tab} />
          </div>
        </ActionContextMenu>
        <Compass tab={tab} />
        {note && (
          <p role="note" className={css.note}>
            {note}
          </p>
        )}
      </div>
    </section>
  )
}

function Stage({ tab }: { tab: SpriteTab }): JSX.Element {
  useAttachedFiles(tab)
  const area = useFraming(tab)
  const count = useTabValue(tab, () => shownDirections(tab).length)
  const size = useStore(previewCamera(tab), (state) => state.size)
  const tool = useStore(poseView(tab), (view) => view.tool)
  const layout = useMemo(() => layOut(area ?? BEFORE_FRAMING, count, size), [area, count, size])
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
      cursor={tool === 'select' ? cursor : 'crosshair'}
      onPress={(pointer) => press(tab, figureAt(tab, layout, pointer), pointer)}
      onHover={hover}
      describe={describe}
    >
      {({ camera, visible }) => area && <Scene tab={tab} layout={layout} zoom={camera.zoom} visible={visible} />}
    </Viewport>
  )
}
