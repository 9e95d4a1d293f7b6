// What the first editor would keep but leave out of its exports, not wait for, or cut and draw wrongly.

import { ATLAS_EXTENSIONS, hasExtension } from '../../base/extensions'
import { hasLinks } from '../../types/links'
import type { Instance } from '../../types/model'
import type { Animation, Notify, Pose, Source, Sprite } from '../model'

export function needsVersion2(sprite: Partial<Sprite>): boolean {
  const { typesFile, reviews, graph, combos, palette, variantOf } = sprite
  const { sources = [], slices = [], animations = [], attachments = [], strays = [] } = sprite
  const timelines = [
    ...animations,
    ...strays.map(({ frame, notifies }) => ({ frames: [frame], notifies })),
    ...sources.flatMap(({ seen }) => seen?.animations ?? []),
  ]
  return (
    Boolean(typesFile ?? reviews ?? graph ?? combos ?? palette ?? variantOf) ||
    attachments.some(({ ships }) => ships) ||
    timelines.some(isNewTimeline) ||
    sources.some(isNewSource) ||
    slices.some(({ picture }) => picture.layers ?? picture.overlays ?? picture.premultiplied)
  )
}

function isNewTimeline({ frames, notifies, hits }: Pick<Animation, 'frames' | 'notifies' | 'hits'>): boolean {
  return hits !== undefined || notifies.some(isNewNotify) || frames.some(({ poses }) => poses.some(isNewPose))
}

function isNewNotify(notify: Notify): boolean {
  return Boolean(notify.sound ?? notify.effect) || isNewInstance(notify)
}

function isNewPose({ motion, boxes = [], sockets = [] }: Pose): boolean {
  return (
    motion !== undefined ||
    boxes.some((box) => box.role !== undefined || isNewInstance(box)) ||
    sockets.some(({ behind }) => behind !== undefined)
  )
}

function isNewInstance({ type, payload = {} }: Instance): boolean {
  return type !== undefined || hasLinks(payload)
}

function isNewSource(source: Source): boolean {
  const { strips, layers, colorKey } = (source.kind === 'linked' && source.options) || {}
  return Boolean(strips?.length || layers || (colorKey && hasExtension(source.path, ATLAS_EXTENSIONS)))
}
