// An atlas that is packed again at another scale has the same drawings, so what was measured on them is scaled too.

import { omit, sumBy } from 'es-toolkit'
import { byId } from '../../base/collections'
import type { Point, Size } from '../../base/geometry'
import { changeById, patched } from '../../base/patching'
import { slicesFrom } from '../arrangement'
import type { Animation, Frame, Pose, Slice, SourceId, Sprite } from '../model'

/** Readies a sprite for `reconcile` with `fresh`, a new import of that source. Only a change of scale changes it. */
export function followScale(sprite: Sprite, id: SourceId, fresh: Sprite): Sprite {
  const [source, [imported]] = [sprite.sources.find((each) => each.id === id), fresh.sources]
  if (source?.kind !== 'linked' || imported?.kind !== 'linked') return sprite
  const [before, { scale }] = [source.scale, imported]
  if (before === undefined || scale === undefined || scale === before) return sprite

  const factor = scale / before
  const sizes = new Map(fresh.slices.map((slice) => [slice.name, slice]))
  if (!hasGrownBy(factor, slicesFrom(sprite, id), sizes))
    return { ...sprite, sources: changeById(sprite.sources, id, () => ({ ...source, scale })) }

  const own = byId([...slicesFrom(sprite, id), ...(source.seen?.slices ?? [])])
  const isOnlySource = sprite.sources.length === 1
  const scaled = <Item extends Point>(item: Item): Item => ({ ...item, x: item.x * factor, y: item.y * factor })
  const scaledPivot = (pivot: Point | undefined): Point | undefined => (pivot && isOnlySource ? scaled(pivot) : pivot)

  function scaledPose(pose: Pose): Pose {
    const pivot = pose.pivot ?? (isOnlySource ? undefined : sprite.pivot)
    return patched(pose, {
      pivot: pivot && scaled(pivot),
      motion: pose.motion && scaled(pose.motion),
      boxes: pose.boxes?.map((box) => ({ ...scaled(box), width: box.width * factor, height: box.height * factor })),
      sockets: pose.sockets?.map(scaled),
    })
  }
  const scaledAnimation = (animation: Animation): Animation => ({
    ...animation,
    frames: animation.frames.map((frame): Frame => ({
      ...frame,
      poses: frame.poses.map((pose) => (own.has(pose.slice) ? scaledPose(pose) : pose)),
    })),
  })

  /** The packer's rounding is no change of canvas. A signature knows a drawing at one size only. */
  function scaledSlice(slice: Slice): Slice {
    const [width = 1, height = 1] = (['width', 'height'] as const).map((side) => {
      const [wanted, packed = Infinity] = [slice[side] * factor, sizes.get(slice.name)?.[side]]
      return Math.abs(packed - wanted) <= Math.max(1, factor) ? packed : Math.ceil(wanted)
    })
    return { ...omit(slice, ['signature']), width, height }
  }

  const seen =
    source.seen &&
    patched(source.seen, {
      pivot: scaledPivot(source.seen.pivot),
      animations: source.seen.animations.map(scaledAnimation),
      slices: source.seen.slices.map((each) => omit(each, ['signature'])),
    })
  return patched(sprite, {
    sources: changeById(sprite.sources, id, () => ({ ...source, scale, seen })),
    slices: sprite.slices.map((slice) => (slice.source === id ? scaledSlice(slice) : slice)),
    pivot: scaledPivot(sprite.pivot),
    animations: sprite.animations.map(scaledAnimation),
    strays: sprite.strays?.map((orphan) =>
      orphan.source === id
        ? { ...orphan, frame: { ...orphan.frame, poses: orphan.frame.poses.map(scaledPose) } }
        : orphan,
    ),
  })
}

/** The stated scale may change alone: for art that was redrawn larger, or as the resolution that PixiJS takes it for. */
function hasGrownBy(factor: number, slices: Slice[], sizes: Map<Slice['name'], Size>): boolean {
  const errorAt = (guess: number): number =>
    sumBy(slices, ({ name, width, height }) => {
      const packed = sizes.get(name)
      return packed ? Math.abs(packed.width - width * guess) + Math.abs(packed.height - height * guess) : 0
    })
  return errorAt(factor) < errorAt(1)
}
