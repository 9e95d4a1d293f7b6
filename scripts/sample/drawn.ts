import { derivedId } from '#shared/base/ids'
import type { BoxData, NotifyData, PlayMode, SocketData } from '#shared/runtime/spriteData'
import type { Animation, Frame, Pose } from '#shared/sprite/model'
import type { Drawing } from './Drawing'

export interface DrawnFrame {
  drawing: Drawing
  durationMs?: number
  boxes?: BoxData[]
  sockets?: SocketData[]
}

export interface DrawnAnimation {
  name: string
  mode: PlayMode
  durationMs: number
  frames: DrawnFrame[]
  notifies?: Omit<NotifyData, 'sound' | 'effect'>[]
}

export function marksOf(frame: DrawnFrame | undefined): Pick<Pose, 'boxes' | 'sockets'> {
  const withId = <Part extends { name: string }>(part: Part): Part & { id: string } => ({
    ...part,
    id: derivedId(part.name),
  })
  return { boxes: frame?.boxes?.map(withId), sockets: frame?.sockets?.map(withId) }
}

/** These frames, with the timing and the notifies that were drawn for them. */
export function timed(
  frames: Frame[],
  { name, mode, durationMs, frames: drawn, notifies = [] }: DrawnAnimation,
): Pick<Animation, 'name' | 'mode' | 'defaultDurationMs' | 'frames' | 'notifies'> {
  const frameId = (index: number): string => frames[index]?.id ?? ''
  return {
    name,
    mode,
    defaultDurationMs: durationMs,
    frames: frames.map((frame, index) => ({ ...frame, durationMs: drawn[index]?.durationMs })),
    notifies: notifies.map(({ frame, lastFrame, ...notify }, index) => ({
      ...notify,
      id: derivedId(name, 'notify', index),
      frame: frameId(frame),
      lastFrame: lastFrame === undefined ? undefined : frameId(lastFrame),
    })),
  }
}
