// Notifies, boxes and sockets have no definition: all those of one name are the same thing to a game.

import { mapKeeping, patched } from '../base/patching'
import { withEffectMoved } from '../sprite/edits/attachments'
import { hitNamed, withHit } from '../sprite/edits/hits'
import { rolesOf } from '../sprite/hitData'
import { posesIn } from '../sprite/lookup'
import type { Animation, Frame, Notify, Pose, PoseBox, Sprite, Transition } from '../sprite/model'
import type { NameKind, Use } from './subject'

const LISTS = { box: 'boxes', socket: 'sockets' } as const

/** Each notify; or each animation with such a box or socket, and what is attached or played there. */
export function nameUses(sprite: Sprite, kind: NameKind, name: string): Use[] {
  const { animations, attachments = [], strays = [] } = sprite
  const isAttached = kind === 'socket' && attachments.some(({ socket }) => socket === name)
  const orphans = strays.filter(({ frame, notifies }) =>
    kind === 'notify'
      ? notifies.some((each) => each.name === name)
      : frame.poses.some((pose) => itemOn(pose, kind, name)),
  )
  return [
    ...animations.flatMap((each) => (kind === 'notify' ? notifyUses(each, name) : itemUses(each, kind, name))),
    ...(isAttached ? [{ how: 'attachment' as const, place: { socket: name } }] : []),
    ...(kind === 'socket' ? animations.flatMap((each) => effectUses(each, name)) : []),
    ...orphans.map(({ animation }): Use => ({ how: 'orphan', place: { animation } })),
  ]
}

/** In every animation, in the work that has lost its frame, and in what is attached or played there. */
export function renameInSprite(sprite: Sprite, kind: NameKind, from: string, to: string): Sprite {
  const rename = <Of extends { name: string }>(items: Of[]): Of[] =>
    mapKeeping(items, (item) => (item.name === from && from !== to ? { ...item, name: to } : item))
  const inNotifies = (notifies: Notify[]): Notify[] =>
    kind === 'notify'
      ? rename(notifies)
      : kind === 'socket'
        ? mapKeeping(notifies, (each) => withEffectMoved(each, from, to))
        : notifies
  // Where two names become one, its role and its hit data are those that the new name had.
  const role = kind === 'box' ? rolesOf(sprite).get(to) : undefined
  const inBoxes = (boxes: PoseBox[]): PoseBox[] =>
    rename(mapKeeping(boxes, (box) => (box.name === from && role ? patched(box, { role }) : box)))
  function inHits(animation: Animation): Animation {
    if (kind !== 'box' || from === to || !hitNamed(animation, from)) return animation
    return hitNamed(animation, to)
      ? withHit(animation, from, undefined)
      : { ...animation, hits: rename(animation.hits ?? []) }
  }
  const inPose = (pose: Pose): Pose =>
    patched(pose, {
      boxes: kind === 'box' ? pose.boxes && inBoxes(pose.boxes) : pose.boxes,
      sockets: kind === 'socket' ? pose.sockets && rename(pose.sockets) : pose.sockets,
    })
  const inFrame = (frame: Frame): Frame => patched(frame, { poses: mapKeeping(frame.poses, inPose) })
  const inTransition = (transition: Transition): Transition =>
    kind === 'notify' && transition.during === from ? patched(transition, { during: to }) : transition
  const { animations, strays, attachments, graph } = sprite
  return patched(sprite, {
    graph: graph && patched(graph, { transitions: mapKeeping(graph.transitions, inTransition) }),
    animations: mapKeeping(animations, (each) =>
      patched(inHits(each), { frames: mapKeeping(each.frames, inFrame), notifies: inNotifies(each.notifies) }),
    ),
    strays:
      strays &&
      mapKeeping(strays, (each) => patched(each, { frame: inFrame(each.frame), notifies: inNotifies(each.notifies) })),
    attachments:
      attachments &&
      mapKeeping(attachments, (each) =>
        kind === 'socket' && each.socket === from ? patched(each, { socket: to }) : each,
      ),
  })
}

/** A game asks for a socket by name, so two on one frame cannot share it. Nor can one name hold two attachments. */
export function wouldSocketsCollide(
  { animations, attachments = [], strays = [] }: Sprite,
  a: string,
  b: string,
): boolean {
  const poses = [...animations.flatMap(posesIn), ...strays.flatMap(({ frame }) => frame.poses)]
  return (
    [a, b].every((name) => attachments.some(({ socket }) => socket === name)) ||
    poses.some((pose) => itemOn(pose, 'socket', a) && itemOn(pose, 'socket', b))
  )
}

function notifyUses({ id: animation, notifies }: Animation, name: string): Use[] {
  return notifies.flatMap(({ id, name: its, frame }) =>
    its === name ? { how: 'notify', place: { animation, frame, notify: id } } : [],
  )
}

function effectUses({ id: animation, notifies }: Animation, socket: string): Use[] {
  return notifies.flatMap(({ id, name, frame, effect }) =>
    effect?.socket === socket ? { how: 'effect', holder: name, place: { animation, frame, notify: id } } : [],
  )
}

function itemUses({ id: animation, frames }: Animation, kind: 'box' | 'socket', name: string): Use[] {
  const places = frames.flatMap(({ id: frame, poses }) => {
    const pose = poses.find((each) => itemOn(each, kind, name))
    return pose ? { animation, frame, direction: pose.direction, item: itemOn(pose, kind, name)?.id } : []
  })
  return places[0] ? [{ how: kind, place: places[0], count: places.length }] : []
}

function itemOn(pose: Pose, kind: 'box' | 'socket', name: string): { id: string } | undefined {
  return pose[LISTS[kind]]?.find((item) => item.name === name)
}
