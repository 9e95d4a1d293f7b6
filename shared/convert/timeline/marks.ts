import type { Point } from '../../base/geometry'
import { withDerivedIds } from '../../base/ids'
import { foldName } from '../../base/names'
import type { FileSlice, SliceKey, Timeline } from '../../codecs/aseprite/file'
import type { BoxData, Payload, SocketData } from '../../runtime/spriteData'
import type { Pose } from '../../sprite/model'

/** What Aseprite's slices put on a frame. */
export type Marks = Pick<Pose, 'pivot' | 'boxes' | 'sockets'>

/** The pivot of the first frame that has one. */
export function spritePivotOf(file: Timeline): Point | undefined {
  return pivotSliceOf(file)?.keys.find(isShown)?.pivot
}

/** Every slice is a box. One slice's pivot is the frame's pivot, and those of the others are sockets. */
export function marksOf(file: Timeline, frame: number, frameId: string): Marks {
  const pivotSlice = pivotSliceOf(file)
  const spritePivot = spritePivotOf(file) ?? { x: file.width / 2, y: file.height }
  const pivot = (pivotSlice && keyAt(pivotSlice, frame)?.pivot) ?? spritePivot
  const fromPivot = ({ x, y }: Point): Point => ({ x: x - pivot.x, y: y - pivot.y })
  const boxes: BoxData[] = []
  const sockets: SocketData[] = []
  for (const slice of file.slices) {
    const key = keyAt(slice, frame)
    if (!key) continue
    const name = slice.name || 'slice'
    const payload = payloadOf(slice)
    boxes.push({ name, ...key.rect, ...fromPivot(key.rect), ...(payload && { payload }) })
    if (key.pivot && slice !== pivotSlice) sockets.push({ name, ...fromPivot(key.pivot), angle: 0 })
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
