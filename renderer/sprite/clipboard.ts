import type { CopiedFrames } from '#shared/sprite/edits/frameClipboard'
import type { PoseItem, PoseItemKey } from '#shared/sprite/poseItems'
import type { UsesTypes } from '#shared/types/model'

type Copied = ({ kind: 'frames' } & CopiedFrames) | ({ kind: 'items'; items: [PoseItemKey, PoseItem][] } & UsesTypes)

/** Shared by all open sprites. Paste gives whatever was copied last: frames, or boxes and sockets. */
export const clipboard: { copied?: Copied } = {}
