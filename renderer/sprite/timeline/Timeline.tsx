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
import { t } from '#shared/messages/translate'
import { durationOf } from '#shared/sprite/lookup'
import type { Animation } from '#shared/sprite/model'
import { bindAll } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { isSpaceHeld } from '../../actions/shortcuts'
import { MIDDLE_BUTTON, trackDrag } from '../../canvas/drag'
import { LagControls } from '../../canvas/LagControls'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { usePanel } from '../../ui/focus'
import { Hint } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { useElementSize } from '../../ui/useElementSize'
import { pause, play, repeat, rewind, stepBack, stepForward } from '../playback/actions'
import { isPlaying, playback, playerOf, SLOWDOWNS, type Position } from '../playback/Player'
import { COPY_ACTIONS } from '../pose/copyActions'
import { selectedRun } from '../pose/runSelection'
import { appendToAnimation } from '../sheet/animateActions'
import { currentAnimation, type SpriteTab } from '../view'
import { addNotify, addRange, CONTEXT_ACTIONS, duplicate, remove, split, ZOOM_ACTIONS, zoomBy } from './actions'
import { BoxLanes } from './BoxLanes'
import { FramesHeading, FrameStrip } from './FrameStrip'
import type { TimelineSnapshot, TrackPart } from './gestures'
import { fittedScale, TrackLayout } from './layout'
import { NotifyLane, NotifyLanes } from './NotifyLane'
import { Ruler } from './Ruler'
import { useSoundDrop } from './SoundDrop'
import css from './Timeline.module.css'
import { timelineView } from './view'

export function Timeline({ tab }: { tab: SpriteTab }): JSX.Element {
  // Durations also come from the slices, so any change to the sprite may move the frames.
  useContent(tab)
  const animation = useTabValue(tab, currentAnimation)
  useEffect(() => playerOf(tab).attach(), [tab])
  return (
    <section aria-label={t('timeline.timeline')} className={css.timeline} {...usePanel('timeline')}>
      <Transport tab={tab} hasFrames={Boolean(animation?.frames.length)} />
      {animation?.frames.length ? (
        <Tracks key={animation.id} tab={tab} animation={animation} />
      ) : (
        <div className={css.empty}>
          <Hint>{t(animation ? 'timeline.noFrames' : 'timeline.noAnimation')}</Hint>
          {animation && <ActionButton action={appendToAnimation} tab={tab} labelled />}
        </div>
      )}
    </section>
  )
}

function Transport({ tab, hasFrames }: { tab: SpriteTab; hasFrames: boolean }): JSX.Element {
  const playOrPause = useTabValue(tab, isPlaying) ? pause : play
  const frameRate = useStore(playback(tab), (state) => state.frameRate)
  const slowdown = useStore(playback(tab), (state) => state.slowdown)

  return (
    <Toolbar label={t('timeline.transport')}>
      <ActionButtons actions={[rewind, stepBack, playOrPause, stepForward, repeat]} tab={tab} />
      <Select
        label={t('timeline.slowMotion')}
        value={slowdown}
        options={SLOWDOWNS.map((value) => ({ value, label: value === 1 ? '1×' : `1/${value}×` }))}
        onChange={(chosen) => playback(tab).setState({ slowdown: chosen })}
        compact
      />
      <ToolbarDivider />
      <LagControls
        frameRate={frameRate}
        onFrameRate={(chosen) => playback(tab).setState({ frameRate: chosen })}
        canSpike={hasFrames}
        onSpike={() => playerOf(tab).spike()}
      />
      <ToolbarSpace />
      <ActionButton action={addNotify} tab={tab} labelled />
      <ActionButtons actions={[addRange, split, duplicate, remove]} tab={tab} />
      <ToolbarDivider />
      <ActionButtons actions={ZOOM_ACTIONS} tab={tab} />
    </Toolbar>
  )
}

/** As `--heading` in the style sheet. */
const HEADING_WIDTH = 96
/** After the last frame, so that its edge can be dragged outwards. */
const SPARE_WIDTH = 40
const ZOOM_PER_WHEEL_PIXEL = 2 ** (1 / 300)

/** The ruler, the frames and the lanes, scrolling together. */
function Tracks({ tab, animation }: { tab: SpriteTab; animation: Animation }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null)
  const room = (useElementSize(scroller)?.width ?? HEADING_WIDTH) - HEADING_WIDTH
  const [scrollX, setScrollX] = useState(0)
  const zoom = useStore(timelineView(tab), (view) => view.zoom)

  const durationsMs = animation.frames.map((frame) => durationOf(tab.content, animation, frame))
  const pixelsPerMs =
    zoom?.animationId === animation.id ? zoom.pixelsPerMs : fittedScale(durationsMs, room - SPARE_WIDTH)
  useEffect(() => timelineView(tab).setState({ pixelsPerMs }), [tab, pixelsPerMs])
  const layout = new TrackLayout(durationsMs, pixelsPerMs)

  const xOf = useCallback<TimelineSnapshot['xOf']>(({ clientX }) => {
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

  const track: TimelineSnapshot = { tab, animation, layout, xOf }
  const soundDrop = useSoundDrop(track)
  const inView: TrackPart = { track, fromX: scrollX, toX: scrollX + room }
  return (
    <ActionContextMenu actions={() => bindAll(selectedRun(tab) ? [...COPY_ACTIONS, remove] : CONTEXT_ACTIONS, tab)}>
      <div
        ref={scroller}
        className={css.scroller}
        onScroll={(event) => setScrollX(event.currentTarget.scrollLeft)}
        onWheel={handleWheel}
        onPointerDownCapture={pan}
        {...soundDrop.handlers}
      >
        <div className={css.tracks} style={{ width: HEADING_WIDTH + layout.width + SPARE_WIDTH }}>
          <div className={css.header}>
            <div className={css.row}>
              <div className={css.heading} />
              <Ruler {...inView} />
            </div>
            <div className={css.row}>
              <FramesHeading />
              <FrameStrip {...inView} />
            </div>
            <Playhead track={track} reveal={reveal} />
          </div>
          <NotifyLanes track={track} scroller={scroller} />
          <BoxLanes {...inView} />
          <NotifyLane track={track} />
          <Playhead track={track} />
          {soundDrop.highlight}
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

interface PlayheadProps {
  track: TimelineSnapshot
  /** Asked to bring an x into view whenever the playhead moves there. */
  reveal?: (x: number) => void
}

/** It moves on every display frame, so it goes straight to the DOM instead of through a render. */
function Playhead({ track: { tab, layout }, reveal }: PlayheadProps): JSX.Element {
  const line = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    const { playhead } = playerOf(tab)
    function place({ frame, fraction }: Position): number {
      const x = layout.leftOf(frame) + fraction * layout.widthOf(frame)
      line.current?.style.setProperty('translate', `${x}px`)
      return x
    }
    place(playhead.getState())
    return playhead.subscribe((position) => {
      const x = place(position)
      reveal?.(x)
    })
  }, [tab, layout, reveal])
  return <span ref={line} className={css.playhead} />
}
