import { useLayoutEffect, useRef, type JSX } from 'react'
import type { Position } from '../playback/passTime'
import { playerOf } from '../playback/Player'
import type { Track } from './gestures'
import css from './Timeline.module.css'

interface Props {
  track: Track
  /** Asked to bring an x into view whenever the playhead moves there. */
  reveal: (x: number) => void
}

/** It moves on every display frame, so it goes straight to the DOM instead of through a render. */
export function Playhead({ track: { tab, layout }, reveal }: Props): JSX.Element {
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
