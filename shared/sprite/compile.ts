import { Animator } from '../runtime/index'
import type {
  AnimationData,
  AttachmentData,
  DirectionData,
  GraphData,
  NotifyData,
  PoseData,
  SpriteData,
} from '../runtime/spriteData'
import { compileGraph } from './compileGraph'
import { BOX_FIELDS, mirrorPose, pickFields, POSE_FIELDS, SOCKET_FIELDS } from './fields'
import { withHitsOnBoxes } from './hitData'
import { durationOf, notifySpan, pivotOf, posesFacing, shownSlice } from './lookup'
import type { Animation, Attachment, Direction, Notify, Pose, Slice, SliceId, Sprite } from './model'

/**
 * A sprite as the runtime plays it, without pixels: a pose's `image` is an index into `slices`. Sounds and other sprites
 * are named by the paths of their files.
 */
export interface CompiledSprite {
  slices: Slice[]
  animations: AnimationData[]
  attachments?: AttachmentData[]
  graph?: GraphData
}

/** Turns ids into indexes and defaults into values. An animation with nothing to show is left out. */
export function compileSprite(sprite: Sprite): CompiledSprite {
  const images = new Map<SliceId, number>()

  function compilePose(pose: Pose, mirrored: boolean): PoseData {
    const image = images.get(pose.slice) ?? images.size
    images.set(pose.slice, image)
    const { x, y } = pivotOf(sprite, pose)
    const shown = mirrored ? mirrorPose(pose) : pose
    const pivot: PoseData['pivot'] = [x, y]
    const boxes = shown.boxes?.map((box) => pickFields(BOX_FIELDS, box))
    const sockets = shown.sockets?.map((socket) => pickFields(SOCKET_FIELDS, socket))
    const motion: PoseData['motion'] = shown.motion && [shown.motion.x, shown.motion.y]
    return { image, ...pickFields(POSE_FIELDS, { ...shown, pivot, motion, boxes, sockets }) }
  }

  function compileDirection(animation: Animation, direction: Direction): DirectionData {
    const { name, angle } = direction
    const { poses, mirrored } = posesFacing(animation, direction)
    const frames = poses.map((pose) => compilePose(pose, mirrored))
    return { name, ...(angle !== undefined && { angle }), frames }
  }

  const animations = sprite.animations
    .map((animation) => withHitsOnBoxes(sprite, animation))
    .map((animation): AnimationData => ({
      name: animation.name,
      mode: animation.mode,
      reverse: animation.reverse,
      speed: animation.speed,
      durations: animation.frames.map((frame) => durationOf(sprite, animation, frame)),
      notifies: animation.notifies.map((notify) => compileNotify(animation, notify)),
      directions: sprite.directions
        .map((direction) => compileDirection(animation, direction))
        .filter(({ frames }) => frames.length > 0),
    }))
    .filter(({ directions }) => directions.length > 0)
  const graph = compileGraph(sprite, animations)
  const slices = Array.from(images.keys(), (id) => shownSlice(sprite, id))
  const attachments = sprite.attachments?.filter(({ ships }) => ships).map(compileAttachment) ?? []
  return { slices, animations, ...(attachments.length > 0 && { attachments }), ...(graph && { graph }) }
}

function compileAttachment({ socket, file, animation }: Attachment): AttachmentData {
  return { socket, sprite: file, ...(animation !== undefined && { animation }) }
}

function compileNotify(animation: Animation, notify: Notify): NotifyData {
  const { name, lastFrame, payload, sound, effect } = notify
  const { first, last } = notifySpan(animation, notify)
  return {
    name,
    frame: first,
    ...(lastFrame !== undefined && { lastFrame: last }),
    ...(payload && { payload }),
    ...(sound && { sound }),
    ...(effect && {
      effect: { sprite: effect.file, animation: effect.animation, ...(effect.socket && { socket: effect.socket }) },
    }),
  }
}

/** The lowest version of an export whose runtime plays it rightly. */
export function exportVersionOf({ animations, graph }: Omit<CompiledSprite, 'slices'>): number {
  return graph || animations.some(hasMotion) ? 2 : 1
}

export function hasMotion({ directions }: AnimationData): boolean {
  return directions.some(({ frames }) => frames.some(({ motion }) => motion))
}

/** Without pages, which it does not need to be timed. */
export function spriteDataOf(
  { animations, attachments, graph }: Omit<CompiledSprite, 'slices'>,
  name: string,
): SpriteData {
  return { format: 'framefall.sprite', version: 1, name, pages: [], images: [], animations, attachments, graph }
}

export function animatorOf(animations: AnimationData[], graph?: GraphData): Animator {
  return new Animator(spriteDataOf({ animations, graph }, 'preview'))
}
