import { mapKeeping, patched } from '../base/patching'
import type { Place } from '../document/references'
import type { AnimationData, Payload, PoseData } from '../runtime/spriteData'
import { withPlainLinks, type FilePath } from '../types/links'
import type { Instance, InstanceVisitor } from '../types/model'
import type { Frame, Notify, Pose, PoseBox, Sprite } from './model'

/** Passes every notify and box through `change`, the orphans' too. What does not change keeps its identity. */
export function mapNotifiesAndBoxes(
  sprite: Sprite,
  change: (item: Notify | PoseBox, role: 'notify' | 'box', place: Place) => Instance,
): Sprite {
  function changed<Item extends Notify | PoseBox>(item: Item, role: 'notify' | 'box', place: Place): Item {
    const { type, payload } = change(item, role, place)
    return patched<Instance>(item, { type, payload }) as Item
  }
  const inNotifies = (notifies: Notify[], animation: string): Notify[] =>
    mapKeeping(notifies, (each) => changed(each, 'notify', { animation, frame: each.frame, notify: each.id }))
  function inFrame(frame: Frame, animation: string): Frame {
    const inPose = (pose: Pose): Pose => {
      const place = { animation, frame: frame.id, direction: pose.direction }
      return patched(pose, {
        boxes: pose.boxes && mapKeeping(pose.boxes, (box) => changed(box, 'box', { ...place, item: box.id })),
      })
    }
    return patched(frame, { poses: mapKeeping(frame.poses, inPose) })
  }
  return patched(sprite, {
    animations: mapKeeping(sprite.animations, (each) =>
      patched(each, {
        notifies: inNotifies(each.notifies, each.id),
        frames: mapKeeping(each.frames, (frame) => inFrame(frame, each.id)),
      }),
    ),
    strays:
      sprite.strays &&
      mapKeeping(sprite.strays, (each) =>
        patched(each, {
          notifies: inNotifies(each.notifies, each.animation),
          frame: inFrame(each.frame, each.animation),
        }),
      ),
  })
}

export function visitSpriteInstances(sprite: Sprite, visit: InstanceVisitor): Sprite {
  const fromArt = payloadsInArt(sprite)
  return mapNotifiesAndBoxes(sprite, (item, role, place) =>
    visit(item, { role, name: item.name, place, isFromArt: item.payload && fromArt.has(keyOf(item)) }),
  )
}

/** As the sources last gave them. One that the designer has changed since is no longer among these. */
function payloadsInArt({ sources }: Sprite): Set<string> {
  const items = sources
    .flatMap(({ seen }) => seen?.animations ?? [])
    .flatMap(({ notifies, frames }) => [
      ...notifies,
      ...frames.flatMap(({ poses }) => poses.flatMap(({ boxes = [] }) => boxes)),
    ])
  return new Set(items.filter(({ payload }) => payload).map(keyOf))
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
