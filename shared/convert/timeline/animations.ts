import { derivedId, withDerivedIds } from '../../base/ids'
import { refusePast } from '../../base/limits'
import { stemOf, uniqueName } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import type { Tag, Timeline, UserData } from '../../codecs/aseprite/file'
import { createAnimation, DEFAULT_DIRECTION } from '../../sprite/create'
import type { Animation, Frame, Notify, Slice } from '../../sprite/model'
import { marksOf } from './marks'

/** Repeats are written out frame by frame, up to this length. */
const MAX_REPEATED_FRAMES = 1000

/** One showing of one of the file's frames. */
interface Step {
  index: number
  frame: Frame
}

/** One animation for each tag; without tags, one of all the frames. `slices` has one slice for each frame. */
export function animationsOf(file: Timeline, slices: Slice[]): { animations: Animation[]; problems: Problem[] } {
  const problems: Problem[] = []
  const names: string[] = []
  const tags = playableTags(file, problems)
  const frames = tags.reduce((total, tag) => total + lengthOf(tag) * (isTooLong(tag) ? 1 : tag.repeat || 1), 0)
  refusePast('frames', frames, file.path)
  refusePast('boxes', frames * file.slices.length, file.path)
  const animations = tags.map((tag) => {
    const name = uniqueName(tag.name.trim() || 'tag', names)
    names.push(name)
    if (name !== tag.name) problems.push(warning(file.path, 'import.aseTagRenamed', { tag: tag.name, name }))
    if (isTooLong(tag)) problems.push(warning(file.path, 'import.animatedRepeats', { name, plays: tag.repeat }))
    return animationOf({ ...tag, name, repeat: isTooLong(tag) ? 0 : tag.repeat }, file, slices)
  })
  return { animations, problems }
}

const lengthOf = ({ from, to }: Tag): number => to - from + 1
const isTooLong = (tag: Tag): boolean => tag.repeat > 1 && tag.repeat * lengthOf(tag) > MAX_REPEATED_FRAMES

function playableTags({ tags, frames, path }: Timeline, problems: Problem[]): Tag[] {
  const last = frames.length - 1
  const playable = tags.flatMap((tag) => {
    if (tag.from <= Math.min(tag.to, last)) return { ...tag, to: Math.min(tag.to, last) }
    problems.push(warning(path, 'import.aseTagEmpty', { tag: tag.name }))
    return []
  })
  if (playable.length === 0)
    return [{ name: stemOf(path), from: 0, to: last, repeat: 0, reverse: false, pingPong: false }]
  const count = frames.filter((_, index) => !playable.some(({ from, to }) => from <= index && index <= to)).length
  if (count > 0) problems.push(warning(path, 'import.aseUntagged', { count }))
  return playable
}

function animationOf(tag: Tag, file: Timeline, slices: Slice[]): Animation {
  const id = derivedId('animation', tag.name)
  const pass = slices.slice(tag.from, tag.to + 1).map((slice, offset) => ({ slice, index: tag.from + offset }))
  const isWrittenOut = tag.repeat > 1
  const steps = (isWrittenOut ? repeated(pass, tag) : pass).map(({ slice, index }, position): Step => {
    const frameId = derivedId(id, 'frame', position)
    const pose = { direction: DEFAULT_DIRECTION.id, slice: slice.id, ...marksOf(file, index, frameId) }
    return { index, frame: { id: frameId, poses: [pose] } }
  })
  const reverse = tag.reverse && !isWrittenOut
  const endlessMode = tag.pingPong ? 'pingpong' : 'loop'
  return createAnimation({
    id,
    name: tag.name,
    mode: tag.repeat === 0 ? endlessMode : 'once',
    reverse,
    frames: steps.map(({ frame }) => frame),
    notifies: withDerivedIds(notifiesOf(tag, reverse ? steps.toReversed() : steps, file), id, 'notify'),
  })
}

/** Every pass of a tag in playing order. A ping-pong does not show its turning frame twice. */
function repeated<Item>(pass: Item[], { repeat, reverse, pingPong }: Tag): Item[] {
  const [there, back] = reverse ? [pass.toReversed(), pass] : [pass, pass.toReversed()]
  return Array.from({ length: repeat }, (_, turn) => {
    return pingPong && turn > 0 ? (turn % 2 === 0 ? there : back).slice(1) : there
  }).flat()
}

/** `steps` are in playing order. */
function notifiesOf(tag: Tag, steps: Step[], { layers, frames }: Timeline): Omit<Notify, 'id'>[] {
  const notifies: Omit<Notify, 'id'>[] = []
  function add(userData: UserData | undefined, ownerName: string, frame: Frame): void {
    if (!userData) return
    const name = userData.text ?? (ownerName || 'notify')
    notifies.push({ name, frame: frame.id, ...(userData.properties && { payload: userData.properties }) })
  }

  const passStart = tag.reverse ? tag.to : tag.from
  steps.forEach(({ index, frame }, position) => {
    const previous = steps[position - 1]
    if (!previous) add(tag.userData, tag.name, frame)
    const before = previous && (tag.pingPong || index !== passStart) ? frames[previous.index] : undefined
    for (const layer of layers) {
      const content = frames[index]?.cels.get(layer.index)?.content
      // A linked cel that is held over several frames is one event.
      if (content !== before?.cels.get(layer.index)?.content) add(content?.userData, layer.name, frame)
    }
  })
  return notifies
}
