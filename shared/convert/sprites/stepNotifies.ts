import { covers } from '../../runtime/clip'
import type { NotifyData } from '../../runtime/spriteData'
import type { FlatClip } from './flatten'

/**
 * A clip's notifies in firing order, with `frame` and `lastFrame` counting its steps. One that a ping-pong passes
 * twice is there twice.
 */
export function stepNotifies({ animation, steps }: FlatClip): NotifyData[] {
  return steps.flatMap((_, step) =>
    animation.notifies.flatMap((notify) => {
      const isOn = (at: number): boolean => covers(notify, steps[at]?.index ?? -1)
      if (!isOn(step)) return []
      if (notify.lastFrame === undefined) return { ...notify, frame: step }
      if (isOn(step - 1)) return []
      let lastFrame = step
      while (isOn(lastFrame + 1)) lastFrame++
      return { ...notify, frame: step, lastFrame }
    }),
  )
}
