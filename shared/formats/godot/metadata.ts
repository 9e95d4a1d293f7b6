import { stepNotifies, type FlatClip } from '../../convert/sprites/flatten'
import type { BoxData, SocketData } from '../../runtime/spriteData'
import { array, dictionary, float, json, rect2, string, vector2 } from './variantText'

/** The lines of what a `SpriteFrames` has no property for. Each is a dictionary by animation, counting Godot's frames. */
export function metadataOf(clips: FlatClip[]): string[] {
  function entry(key: string, itemsOf: (clip: FlatClip) => string[]): string {
    const byName = Object.fromEntries(clips.map((clip) => [clip.name, array(itemsOf(clip))]))
    return `metadata/${key} = ${dictionary(byName, '\n')}`
  }
  return [
    entry('notifies', notifiesOf),
    entry('boxes', ({ steps }) => steps.map(({ pose: { boxes = [] } }) => array(boxes.map(boxOf)))),
    entry('sockets', ({ steps }) => steps.map(({ pose: { sockets = [] } }) => array(sockets.map(socketOf)))),
  ]
}

function notifiesOf(clip: FlatClip): string[] {
  return stepNotifies(clip).map(({ name, frame, lastFrame, payload = {} }) => {
    return json({ name, frame, ...(lastFrame !== undefined && { last_frame: lastFrame }), payload })
  })
}

function boxOf(box: BoxData): string {
  return dictionary({ name: string(box.name), rect: rect2(box), payload: json(box.payload ?? {}) })
}

function socketOf(socket: SocketData): string {
  return dictionary({ name: string(socket.name), position: vector2(socket), angle: float(socket.angle) })
}
