import { clsx } from 'clsx'
import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type JSX,
  type PointerEvent,
  type WheelEvent,
} from 'react'
import { flushSync } from 'react-dom'
import { useStore } from 'zustand'
import { compareNaturally } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { durationOf } from '#shared/sprite/lookup'
import type { Animation } from '#shared/sprite/model'
import { bindAll } from '../../actions/action'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { isSpaceHeld } from '../../actions/shortcuts'
import { MIDDLE_BUTTON, startsDrag, trackDrag } from '../../canvas/drag'
import { Select } from '../../ui/Select'
import { useElementSize } from '../../ui/useElementSize'
import type { Position } from '../playback/passTime'
import { playerOf } from '../playback/Player'
import type { SpriteTab } from '../view'
import { CONTEXT_ACTIONS, zoomBy } from './actions'
import { DURATION_UNITS, useDurationUnit } from './DurationField'
import { FrameStrip } from './FrameStrip'
import { scrub, type Track } from './gestures'
import { fittedScale, rulerStepMs, TrackLayout } from './layout'
import { NotifyLane } from './NotifyLane'
import css from './Timeline.module.css'
import { timelineView } from './view'

/** As `--heading` in the style sheet. */
const HEADING_WIDTH = 96
/** After the last frame, so that its edge can be dragged outwards. */
const SPARE_WIDTH = 40
const ZOOM_PER_WHEEL_PIXEL = 2 ** (1 / 300)

/** The ruler, the frames and the notify lanes, scrolling together. */
export function Tracks({ tab, animation }: { tab: SpriteTab; animation: Animation }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null)
  const room = (useElementSize(scroller)?.width ?? HEADING_WIDTH) - HEADING_WIDTH
  const [scrollX, setScrollX] = useState(0)
  const zoom = useStore(timelineView(tab), (view) => view.zoom)

  const durationsMs = animation.frames.map((frame) => durationOf(tab.content, animation, frame))
  const pixelsPerMs =
    zoom?.animationId === animation.id ? zoom.pixelsPerMs : fittedScale(durationsMs, room - SPARE_WIDTH)
  useEffect(() => timelineView(tab).setState({ pixelsPerMs }), [tab, pixelsPerMs])
  const layout = new TrackLayout(durationsMs, pixelsPerMs)

  const xOf = useCallback<Track['xOf']>(({ clientX }) => {
    const element = scroller.current
    return element ? clientX - element.getBoundingClientRect().left + element.scrollLeft - HEADING_WIDTH : 0
  }, [])

  // The view follows the playhead, except while the pointer is over it.
  const reveal = useCallback((x: number) => {
    const element = scroller.current
    if (!element || element.matches(':hover')) return
    const offset = x - element.scrollLeft
    if (offset >= 0 && offset <= element.clientWidth - HEADING_WIDTH) return
    element.scrollLeft = x - SPARE_WIDTH
    // The scroll event comes a frame later, and that frame would show an empty strip.
    queueMicrotask(() => flushSync(() => setScrollX(element.scrollLeft)))
  }, [])

  function handleWheel(event: WheelEvent<HTMLDivElement>): void {
    const element = event.currentTarget
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)
    const scrolls = isSideways || element.scrollHeight > element.clientHeight
    if (scrolls && !event.ctrlKey && !event.metaKey) return
    let wantedX = element.scrollLeft
    // In one render with the zoom, or the frames under the pointer would blink out.
    flushSync(() => {
      wantedX += xOf(event) * (zoomBy(tab, ZOOM_PER_WHEEL_PIXEL ** -event.deltaY) - 1)
      setScrollX(wantedX)
    })
    element.scrollLeft = wantedX
    setScrollX(element.scrollLeft)
  }

  const track: Track = { tab, animation, layout, xOf }
  const names = [...new Set(animation.notifies.map(({ name }) => name))].sort(compareNaturally)
  return (
    <ActionContextMenu actions={() => bindAll(CONTEXT_ACTIONS, tab)}>
      <div
        ref={scroller}
        className={css.scroller}
        onScroll={(event) => setScrollX(event.currentTarget.scrollLeft)}
        onWheel={handleWheel}
        onPointerDownCapture={pan}
      >
        <div className={css.tracks} style={{ width: HEADING_WIDTH + layout.width + SPARE_WIDTH }}>
          <div className={css.row}>
            <div className={css.heading} />
            <Ruler track={track} fromX={scrollX} toX={scrollX + room} />
          </div>
          <div className={css.row}>
            <FramesHeading />
            <FrameStrip
              track={track}
              first={layout.positionAt(scrollX).frame}
              last={layout.positionAt(scrollX + room).frame}
            />
          </div>
          {names.map((name) => (
            <NotifyLane key={name} track={track} name={name} />
          ))}
          <NotifyLane track={track} />
          <Playhead track={track} reveal={reveal} />
        </div>
      </div>
    </ActionContextMenu>
  )
}

function pan(press: PointerEvent): void {
  if (press.button !== MIDDLE_BUTTON && !isSpaceHeld()) return
  press.preventDefault()
  press.stopPropagation()
  const element = press.currentTarget
  const [x, y] = [element.scrollLeft + press.clientX, element.scrollTop + press.clientY]
  trackDrag({ move: ({ clientX, clientY }) => element.scrollTo(x - clientX, y - clientY) })
}

function Ruler({ track, fromX, toX }: { track: Track; fromX: number; toX: number }): JSX.Element {
  const { pixelsPerMs, width } = track.layout
  const stepMs = rulerStepMs(pixelsPerMs)
  const ticks: number[] = []
  for (
    let tick = Math.floor(fromX / pixelsPerMs / stepMs);
    tick * stepMs * pixelsPerMs < Math.min(toX, width);
    tick++
  ) {
    ticks.push(tick * stepMs)
  }
  return (
    <div
      className={css.ruler}
      title={t('timeline.dragToScrub')}
      onPointerDown={startsDrag((press) => scrub(track, press))}
    >
      {ticks.map((ms) => (
        <span key={ms} style={{ left: ms * pixelsPerMs }}>
          {ms < 1000 ? t('timeline.ms', { ms }) : t('timeline.seconds', { seconds: ms / 1000 })}
        </span>
      ))}
    </div>
  )
}

function FramesHeading(): JSX.Element {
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

interface PlayheadProps {
  track: Track
  /** Asked to bring an x into view whenever the playhead moves there. */
  reveal: (x: number) => void
}

/** It moves on every display frame, so it goes straight to the DOM instead of through a render. */
export function Playhead({ track: { tab, layout }, reveal }: PlayheadProps): JSX.Element {
  const line = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    const { playhead } = playerOf(tab)
    function place({ frame, fraction }: Position): number {
      const x = layout.leftOf(frame) + fraction * layout.widthOf(frame)
      line.current?.style.setProperty('translate', `${x}px`)
      return x
    }
    place(playhead.getState())
    return playhead.subscribe((position) => reveal(place(position)))
  }, [tab, layout, reveal])
  return <span ref={line} className={css.playhead} />
}
