import { ArrowDownToLine } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import { dragDetector } from '../../canvas/drag'
import { FRAME_RATES } from '../../canvas/lag'
import { LagControls } from '../../canvas/LagControls'
import type { TabProps } from '../../documents/editor'
import { NumberField } from '../../ui/NumberField'
import type { Tool } from '../tool'
import { bodySettingsOf } from '../view'
import { DropOverlay } from './DropOverlay'
import css from './dropTool.module.css'
import { dropView, keepDrop, redrop, spikeDrop } from './view'

const FASTEST = 1e7
const LONGEST_FRAME_MS = 10_000

function DropOptions({ tab }: TabProps<GameMap>): JSX.Element {
  const view = useStore(dropView(tab))
  const speedField = (axis: 'vx' | 'vy'): JSX.Element => (
    <NumberField
      className={css.field}
      label={t(`playtest.${axis}`)}
      title={t(`playtest.${axis}`)}
      prefix={axis === 'vx' ? '→' : '↓'}
      value={view[axis]}
      min={-FASTEST}
      max={FASTEST}
      step={100}
      onCommit={(speed) => redrop(tab, { [axis]: speed })}
    />
  )
  return (
    <>
      {speedField('vx')}
      {speedField('vy')}
      <NumberField
        className={css.field}
        label={t('playtest.frameTime')}
        title={t('playtest.frameTime')}
        suffix="ms"
        value={Number(view.frameMs.toFixed(1))}
        min={1}
        max={LONGEST_FRAME_MS}
        onCommit={(frameMs) => redrop(tab, { frameMs })}
      />
      <LagControls
        frameRate={FRAME_RATES.find((rate) => 1000 / rate === view.frameMs)}
        onFrameRate={(rate) => redrop(tab, { frameMs: 1000 / rate })}
        onSpike={() => spikeDrop(tab)}
      />
      <ActionButton action={keepDrop} tab={tab} />
    </>
  )
}

/** A throw covers the dragged distance in this time. */
const THROW_SECONDS = 0.2
const THROW_SLACK_PIXELS = 6

/** A click drops a box at the typed speed. A drag throws it. */
export const dropTool: Tool = {
  id: 'drop',
  label: 'playtest.dropTool',
  icon: ArrowDownToLine,
  keys: ['D'],
  hidesTransforms: true,
  separated: true,
  cursor: () => 'crosshair',
  disabledReason: (tab) => (bodySettingsOf(tab).topDown ? t('playtest.topDownDrop') : undefined),
  Overlay: DropOverlay,
  Options: DropOptions,

  press(tab, pointer) {
    const { x, y, button } = pointer
    if (button !== 'left') return undefined
    const view = dropView(tab)
    const before = view.getState()
    const isThrowing = dragDetector(pointer, THROW_SLACK_PIXELS)
    redrop(tab, { start: { x: Math.round(x), y: Math.round(y) }, releasedAtMs: null })
    return {
      move(to) {
        if (isThrowing(to))
          view.setState({ vx: Math.round((to.x - x) / THROW_SECONDS), vy: Math.round((to.y - y) / THROW_SECONDS) })
      },
      end: () => redrop(tab),
      cancel: () => view.setState(before, true),
    }
  },
}
