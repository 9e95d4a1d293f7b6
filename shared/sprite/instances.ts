import { mapKeeping, patched } from '../base/patching'
import type { DocumentPlace } from '../document/references'
import type { AnimationData, Payload, PoseData } from '../runtime/spriteData'
import { withPlainLinks, type FilePath } from '../types/links'
import type { Instance, InstanceVisitor } from '../types/model'
import { hasData } from './hitData'
import type { Animation, Frame, HitData, Notify, Pose, PoseBox, Sprite } from './model'

/** Passes every notify, box and hit data through `change`, the orphans' too. What does not change keeps its identity. */
export function mapNotifiesAndBoxes(
  sprite: Sprite,
  change: (item: Notify | PoseBox | HitData, role: 'notify' | 'box', place: DocumentPlace) => Instance,
): Sprite {
  function changed<Item extends Notify | PoseBox | HitData>(
    item: Item,
    role: 'notify' | 'box',
    place: DocumentPlace,
  ): Item {
    const { type, payload } = change(item, role, place)
    return patched<Instance>(item, { type, payload }) as Item
  }
  function inFrame(frame: Frame, animation: string, hits: HitData[] = []): Frame {
    const goesByHitData = (box: PoseBox): boolean => !hasData(box) && hits.some(({ name }) => name === box.name)
    const inPose = (pose: Pose): Pose => {
      const place = { animation, frame: frame.id, direction: pose.direction }
      return patched(pose, {
        boxes:
          pose.boxes &&
          mapKeeping(pose.boxes, (box) => (goesByHitData(box) ? box : changed(box, 'box', { ...place, item: box.id }))),
      })
    }
    return patched(frame, { poses: mapKeeping(frame.poses, inPose) })
  }
  const notified = mapNotifies(sprite, (notify, place) => changed(notify, 'notify', place))
  const { animations, strays } = notified
  return patched(notified, {
    animations: mapKeeping(animations, (each) =>
      patched(each, {
        frames: mapKeeping(each.frames, (frame) => inFrame(frame, each.id, each.hits)),
        hits: each.hits && mapKeeping(each.hits, (hit) => changed(hit, 'box', placeOfHit(each, hit))),
      }),
    ),
    strays: strays && mapKeeping(strays, (each) => patched(each, { frame: inFrame(each.frame, each.animation) })),
  })
}

/** Likewise for the whole of each notify. */
export function mapNotifies(sprite: Sprite, change: (notify: Notify, place: DocumentPlace) => Notify): Sprite {
  const within = (notifies: Notify[], animation: string): Notify[] =>
    mapKeeping(notifies, (each) => change(each, { animation, frame: each.frame, notify: each.id }))
  const { animations, strays } = sprite
  return patched(sprite, {
    animations: mapKeeping(animations, (each) => patched(each, { notifies: within(each.notifies, each.id) })),
    strays: strays && mapKeeping(strays, (each) => patched(each, { notifies: within(each.notifies, each.animation) })),
  })
}

/** That of its first box. */
function placeOfHit({ id: animation, frames }: Animation, { name }: HitData): DocumentPlace {
  for (const { id: frame, poses } of frames) {
    for (const { direction, boxes } of poses) {
      const box = boxes?.find((each) => each.name === name)
      if (box) return { animation, frame, direction, item: box.id }
    }
  }
  return { animation }
}

export function visitSpriteInstances(sprite: Sprite, visit: InstanceVisitor): Sprite {
  const isFromArt = artPayloadTest(sprite)
  return mapNotifiesAndBoxes(sprite, (item, role, place) =>
    visit(item, { role, name: item.name, place, isFromArt: item.payload && 'id' in item && isFromArt(item) }),
  )
}

/** Tells whether an item's payload is as its source last gave it, and the designer has not changed it since. */
export function artPayloadTest({ sources }: Sprite): (item: Notify | PoseBox) => boolean {
  const items = sources
    .flatMap(({ seen }) => seen?.animations ?? [])
    .flatMap(({ notifies, frames }) => [
      ...notifies,
      ...frames.flatMap(({ poses }) => poses.flatMap(({ boxes = [] }) => boxes)),
    ])
  const keys = new Set(items.filter(({ payload }) => payload).map(keyOf))
  return (item) => keys.has(keyOf(item))
}

function keyOf({ id, payload }: Notify | PoseBox): string {
  return JSON.stringify([id, payload])
}

/** As a game gets them: each file in a payload is a path. */
export function withPlainPayloads(animations: AnimationData[], filePath: FilePath): AnimationData[] {
  const plain = <Item extends { payload?: Payload }>(item: Item): Item => {
    const payload = item.payload && withPlainLinks(item.payload, filePath)
    return payload === item.payload ? item : { ...item, payload }
  }
  const inPose = (pose: PoseData): PoseData =>
    pose.boxes ? patched(pose, { boxes: mapKeeping(pose.boxes, plain) }) : pose
  return mapKeeping(animations, (animation) =>
    patched(animation, {
      notifies: mapKeeping(animation.notifies, plain),
      directions: mapKeeping(animation.directions, (each) =>
        patched(each, { frames: mapKeeping(each.frames, inPose) }),
      ),
    }),
  )
}
