import { clsx } from 'clsx'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { posesFacing, shownSlice } from '#shared/sprite/lookup'
import { startsDrag } from '../../canvas/drag'
import { Thumbnail } from '../../canvas/Thumbnail'
import { useTabValue } from '../../documents/editor'
import { Select } from '../../ui/Select'
import { DURATION_UNITS, formatDuration, useDurationUnit } from '../durationUnit'
import { clickFrame } from '../playback/selection'
import { currentDirection, spriteView } from '../view'
import { pressFrame, retime, type TrackPart } from './gestures'
import css from './Timeline.module.css'
import { timelineView } from './view'

const THUMBNAIL_SIZE = 40

export function FrameStrip({ track, fromX, toX }: TrackPart): JSX.Element {
  const { tab, animation, layout } = track
  const [first, last] = [layout.positionAt(fromX).frame, layout.positionAt(toX).frame]
  const frameIds = useStore(spriteView(tab), (view) => view.frameIds)
  const dropGap = useStore(timelineView(tab), (view) => view.dropGap)
  const direction = useTabValue(tab, currentDirection)
  const { unit } = useDurationUnit()
  const { poses, mirrored } = direction ? posesFacing(animation, direction) : { poses: [], mirrored: false }

  const cells = animation.frames.slice(first, last + 1).map((frame, offset) => {
    const index = first + offset
    const pose = poses[index]
    const isSelected = frameIds.includes(frame.id)
    return (
      <div key={frame.id} className={css.frame} style={{ left: layout.leftOf(index), width: layout.widthOf(index) }}>
        <button
          aria-label={t('timeline.frameNumber', { index })}
          aria-pressed={isSelected}
          onPointerDown={startsDrag((press) => pressFrame(track, index, press))}
          onClick={(event) => event.detail === 0 && clickFrame(tab, index, event)}
          onContextMenu={(event) => !isSelected && clickFrame(tab, index, event)}
        >
          <span className={css.index}>{index}</span>
          {pose && (
            <Thumbnail
              picture={shownSlice(tab.content, pose.slice).picture}
              size={THUMBNAIL_SIZE}
              flipX={mirrored !== (pose.flipX ?? false)}
            />
          )}
          <span className={css.duration} data-own={frame.durationMs !== undefined}>
            {formatDuration(layout.durationsMs[index] ?? 0, unit)}
          </span>
        </button>
        <span
          className={css.edge}
          title={t('timeline.dragToRetime')}
          onPointerDown={startsDrag((press) => retime(track, index, press))}
        />
      </div>
    )
  })

  return (
    <div className={css.frames}>
      {cells}
      {dropGap !== undefined && <span className={css.dropGap} style={{ left: layout.leftOf(dropGap) }} />}
    </div>
  )
}

export function FramesHeading(): JSX.Element {
  const { unit } = useDurationUnit()
  return (
    <div className={clsx(css.heading, css.framesHeading)}>
      {t('timeline.frames')}
      <Select
        label={t('timeline.durationUnit')}
        value={unit}
        options={DURATION_UNITS.map((value) => ({ value, label: t(`timeline.unit_${value}`) }))}
        onChange={(chosen) => useDurationUnit.setState({ unit: chosen })}
      />
    </div>
  )
}
