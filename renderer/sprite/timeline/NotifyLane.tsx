import weakMemoize from '@emotion/weak-memoize'
import { useVirtualizer } from '@tanstack/react-virtual'
import { uniq } from 'es-toolkit'
import { Sparkles, Volume2 } from 'lucide-react'
import type { CSSProperties, JSX, MouseEvent, RefObject } from 'react'
import { useStore } from 'zustand'
import { idsOf, namesOf } from '#shared/base/collections'
import { compareNaturally } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { notifySpan } from '#shared/sprite/lookup'
import type { Notify } from '#shared/sprite/model'
import { resolveInstance } from '#shared/types/resolve'
import { startsDrag } from '../../canvas/drag'
import { TypeBadge } from '../../canvas/TypeBadge'
import { useLinkedTypes } from '../../documents/projectTypes'
import { describePayload, looksOfName } from '../../spriteDrawing/labels'
import { selectNotifies } from '../playback/selection'
import { spriteView } from '../view'
import { placeNotifies } from './actions'
import { pressNotify, type TimelineSnapshot } from './gestures'
import css from './NotifyLane.module.css'
import timeline from './Timeline.module.css'

const MARKER_WIDTH = 16

/** With its border, as in the style sheets. */
const LANE_HEIGHT = 25
/** More than the ruler and the frames above them hide, and enough for Tab to find the next lane. */
const SPARE_LANES = 8

const laneNamesOf = weakMemoize((notifies: Notify[]) => uniq(namesOf(notifies)).sort(compareNaturally))

/** A lane for each name. Only those near the view exist. */
export function NotifyLanes({
  track,
  scroller,
}: {
  track: TimelineSnapshot
  scroller: RefObject<HTMLElement | null>
}): JSX.Element {
  const names = laneNamesOf(track.animation.notifies)
  const lanes = useVirtualizer({
    count: names.length,
    estimateSize: () => LANE_HEIGHT,
    getScrollElement: () => scroller.current,
    overscan: SPARE_LANES,
  })
  const near = lanes.getVirtualItems()
  return (
    <div style={{ flex: 'none', height: lanes.getTotalSize(), paddingTop: near[0]?.start }}>
      {near.map(({ index }) => (
        <NotifyLane key={names[index]} track={track} name={names[index]} />
      ))}
    </div>
  )
}

/** The markers and ranges of one name. Without a name, it is the spare lane where a new one starts. */
export function NotifyLane({ track, name }: { track: TimelineSnapshot; name?: string }): JSX.Element {
  const { tab, animation, layout, xOf } = track
  const notifies = animation.notifies.filter((notify) => notify.name === name)

  useLinkedTypes(tab.content)
  const looks = name === undefined ? undefined : looksOfName(tab.content, 'notify', name)

  function addHere(event: MouseEvent): void {
    const frame = animation.frames[layout.positionAt(xOf(event)).frame]
    if (frame && event.target === event.currentTarget) placeNotifies(tab, [{ frame: frame.id }], name)
  }

  return (
    <div className={timeline.row} style={{ '--notify': looks?.color } as CSSProperties}>
      <div className={timeline.heading}>
        {name !== undefined && (
          <button className={css.name} title={name} onClick={() => selectNotifies(tab, idsOf(notifies))}>
            {looks?.icon && <TypeBadge looks={looks} size={14} />}
            <PlaysIcon notifies={notifies} />
            {name}
          </button>
        )}
      </div>
      <div className={css.lane} data-lane={name ?? ''} onDoubleClick={addHere}>
        {name === undefined && <span className={css.hint}>{t('timeline.laneHint')}</span>}
        {notifies.map((notify, index) => {
          const twins = notifies.slice(0, index).filter(({ frame }) => frame === notify.frame).length
          return <Marker key={notify.id} track={track} notify={notify} inset={twins * MARKER_WIDTH} />
        })}
      </div>
    </div>
  )
}

/** There is room for one. */
function PlaysIcon({ notifies }: { notifies: Notify[] }): JSX.Element | false {
  if (notifies.some(({ sound }) => sound)) return <Volume2 size={14} />
  return notifies.some(({ effect }) => effect) && <Sparkles size={14} />
}

/** `inset` keeps it clear of others of the same name on the same frame. */
function Marker({ track, notify, inset }: { track: TimelineSnapshot; notify: Notify; inset: number }): JSX.Element {
  const { tab, animation, layout } = track
  const isSelected = useStore(spriteView(tab), ({ notifyIds }) => notifyIds.includes(notify.id))
  const { first, last } = notifySpan(animation, notify)
  const isRange = notify.lastFrame !== undefined
  const width = isRange ? Math.max(MARKER_WIDTH, layout.widthOf(first, last) - inset) : MARKER_WIDTH
  return (
    <button
      className={isRange ? css.range : css.marker}
      style={{ left: layout.leftOf(first) + inset, width }}
      aria-label={t(isRange ? 'timeline.rangeAt' : 'timeline.markerAt', { name: notify.name, first, last })}
      aria-pressed={isSelected}
      data-notify={notify.id}
      title={describePayload(resolveInstance(notify, useLinkedTypes(tab.content)).payload)}
      onPointerDown={startsDrag((press) => pressNotify(track, notify, press))}
      onClick={({ detail }) => detail === 0 && selectNotifies(tab, [notify.id])}
      onContextMenu={() => !isSelected && selectNotifies(tab, [notify.id])}
    >
      {isRange &&
        (['first', 'last'] as const).map((end) => (
          <span
            key={end}
            className={css.grip}
            onPointerDown={startsDrag((press) => pressNotify(track, notify, press, end))}
          />
        ))}
    </button>
  )
}
