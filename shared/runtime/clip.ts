import { checkAtLeast, unknownName } from './checks.js'
import { NameTable } from './nameTable.js'
import type { AnimationData, DirectionData, NotifyData, PlayMode } from './spriteData.js'

/** A boundary this near counts as reached. */
export const TOLERANCE_MS = 1e-6

const MODES: PlayMode[] = ['once', 'loop', 'pingpong']
/** For what a hand-written file leaves out. */
const DEFAULTS = { mode: 'once', reverse: false, speed: 1, notifies: [], directions: [] }

/** A notify with its place in the authored order. */
export interface Cue {
  notify: NotifyData
  index: number
  isRange: boolean
}

/** One visit to a frame. A ping-pong pass visits its inner frames twice. */
export interface Step {
  frame: number
  startMs: number
  durationMs: number
  /** The frame's notifies and the ranges that cover it. */
  cues: Cue[]
  /** Absent at the end of the pass. */
  next: Step | undefined
}

/** An animation laid out for playing. */
export interface Clip {
  animation: AnimationData
  mode: PlayMode
  speed: number
  first: Step
  steps: Step[]
  passMs: number
  ranges: Cue[]
  directions: NameTable<DirectionData>
}

export function layOutClip(animation: AnimationData): Clip {
  const { name, mode, reverse, speed, durations, notifies, directions } = { ...DEFAULTS, ...animation }
  if (!MODES.includes(mode)) throw unknownName('mode', mode, MODES)
  checkAtLeast(`The speed of "${name}"`, speed, 0)
  for (const notify of notifies) checkNotify(animation, notify)

  const cues = notifies.map((notify, index) => ({ notify, index, isRange: notify.lastFrame !== undefined }))
  const frames = durations.map((durationMs, frame) => {
    if (!(Math.abs(durationMs - 1) < TOLERANCE_MS))
      checkAtLeast(`The duration of "${name}" frame ${frame}`, durationMs, 1)
    return { frame, durationMs, cues: cues.filter(({ notify }) => covers(notify, frame)) }
  })
  if (reverse) frames.reverse()
  if (mode === 'pingpong') frames.push(...frames.slice(1, -1).reverse())

  let passMs = 0
  const steps = frames.map(({ frame, durationMs, cues }): Step => {
    const startMs = passMs
    passMs += durationMs
    return { frame, startMs, durationMs, cues, next: undefined }
  })
  steps.forEach((step, index) => (step.next = steps[index + 1]))
  const [first] = steps
  if (!first) throw new RangeError(`"${name}" has 0 frames. It must have at least 1.`)

  return {
    animation,
    mode,
    speed,
    first,
    steps,
    passMs,
    ranges: cues.filter(({ isRange }) => isRange),
    directions: new NameTable(
      'direction',
      directions.map((direction) => [direction.name, direction]),
    ),
  }
}

export function covers(notify: NotifyData, frame: number): boolean {
  return notify.frame <= frame && frame <= (notify.lastFrame ?? notify.frame)
}

/** The step that shows at a time in the pass: the last one, for any time past the end. */
export function stepAt(clip: Clip, timeMs: number): Step {
  let step = clip.first
  while (step.next && step.next.startMs <= timeMs + TOLERANCE_MS) step = step.next
  return step
}

function checkNotify({ name, durations }: AnimationData, notify: NotifyData): void {
  const check = (field: string, frame: number, least: number): void => {
    if (Number.isInteger(frame) && frame >= least && frame < durations.length) return
    throw new RangeError(
      `The ${field} of notify "${notify.name}" in "${name}" is ${frame}. It must be from ${least} to ${durations.length - 1}.`,
    )
  }
  check('frame', notify.frame, 0)
  if (notify.lastFrame !== undefined) check('lastFrame', notify.lastFrame, notify.frame)
}
