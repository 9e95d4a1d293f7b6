import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import { FRAME_RATES } from '../../canvas/lag'
import { LagControls } from '../../canvas/LagControls'
import type { TabProps } from '../../documents/editor'
import { NumberField } from '../../ui/NumberField'
import css from './DropOptions.module.css'
import { dropView, redrop, spikeDrop } from './dropView'
import { keepDrop } from './testActions'

const FASTEST = 1e7
const LONGEST_FRAME_MS = 10_000

export function DropOptions({ tab }: TabProps<GameMap>): JSX.Element {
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
