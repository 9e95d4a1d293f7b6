import { range, sumBy } from 'es-toolkit'
import { minus, type Point } from '../../base/geometry'
import { derivedId, withDerivedIds } from '../../base/ids'
import { checkLimit } from '../../base/limits'
import { foldName, nameAllocator, stemOf } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import type { FileSlice, SliceKey, Tag, Timeline, UserData } from '../../codecs/aseprite/file'
import type { BoxData, Payload, SocketData } from '../../runtime/spriteData'
import { createAnimation, DEFAULT_DIRECTION } from '../../sprite/create'
import type { PoseMetadata } from '../../sprite/fields'
import { roleInName } from '../../sprite/hitData'
import type { Animation, Frame, Notify, Slice } from '../../sprite/model'

/** Repeats are written out frame by frame, up to this length. */
const MAX_REPEATED_FRAMES = 1000

/** One showing of one of the file's frames. */
interface Showing {
  index: number
  frame: Frame
}

/** One animation for each tag; without tags, one of all the frames. `slices` has one slice for each frame. */
export function animationsOf(file: Timeline, slices: Slice[]): { animations: Animation[]; problems: Problem[] } {
  const problems: Problem[] = []
  const unique = nameAllocator()
  const tags = playableTags(file, problems)
  const frames = sumBy(tags, (tag) => lengthOf(tag) * (isTooLong(tag) ? 1 : tag.repeat || 1))
  checkLimit('frames', frames, file.path)
  checkLimit('boxes', frames * file.slices.length, file.path)
  const animations = tags.map((tag) => {
    const name = unique(tag.name.trim() || 'tag')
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
  const steps = (isWrittenOut ? repeated(pass, tag) : pass).map(({ slice, index }, position): Showing => {
    const frameId = derivedId(id, 'frame', position)
    const pose = { direction: DEFAULT_DIRECTION.id, slice: slice.id, ...metadataOf(file, index, frameId) }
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
  return range(repeat).flatMap((turn) => (pingPong && turn > 0 ? (turn % 2 === 0 ? there : back).slice(1) : there))
}

/** `steps` are in playing order. */
function notifiesOf(tag: Tag, steps: Showing[], { layers, frames }: Timeline): Omit<Notify, 'id'>[] {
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

/** The pivot of the first frame that has one. */
export function spritePivotOf(file: Timeline): Point | undefined {
  return pivotSliceOf(file)?.keys.find(isShown)?.pivot
}

/** Every slice is a box. One slice's pivot is the frame's pivot, and those of the others are sockets. */
function metadataOf(file: Timeline, frame: number, frameId: string): PoseMetadata {
  const pivotSlice = pivotSliceOf(file)
  const spritePivot = spritePivotOf(file) ?? { x: file.width / 2, y: file.height }
  const pivot = (pivotSlice && keyAt(pivotSlice, frame)?.pivot) ?? spritePivot
  const boxes: BoxData[] = []
  const sockets: SocketData[] = []
  for (const slice of file.slices) {
    const key = keyAt(slice, frame)
    if (!key) continue
    const name = slice.name || 'slice'
    const [role, payload] = [roleInName(name), payloadOf(slice)]
    boxes.push({ name, ...key.rect, ...minus(key.rect, pivot), ...(role && { role }), ...(payload && { payload }) })
    if (key.pivot && slice !== pivotSlice) sockets.push({ name, ...minus(key.pivot, pivot), angle: 0 })
  }
  return {
    ...((pivot.x !== spritePivot.x || pivot.y !== spritePivot.y) && { pivot }),
    ...(boxes.length > 0 && { boxes: withDerivedIds(boxes, frameId, 'box') }),
    ...(sockets.length > 0 && { sockets: withDerivedIds(sockets, frameId, 'socket') }),
  }
}

function pivotSliceOf({ slices }: Timeline): FileSlice | undefined {
  const candidates = slices.filter(({ keys }) => keys.some(({ pivot }) => pivot))
  return candidates.find(({ name }) => ['pivot', 'origin', '피벗'].includes(foldName(name))) ?? candidates[0]
}

function keyAt({ keys }: FileSlice, frame: number): SliceKey | undefined {
  const key = keys.findLast((candidate) => candidate.frame <= frame)
  return key && isShown(key) ? key : undefined
}

function isShown({ rect }: SliceKey): boolean {
  return rect.width > 0 && rect.height > 0
}

function payloadOf({ userData }: FileSlice): Payload | undefined {
  return userData?.text === undefined ? userData?.properties : { text: userData.text, ...userData.properties }
}
