import type { CopiedFrames } from '#shared/sprite/edits/frameClipboard'
import type { PoseItem, PoseItemKey } from '#shared/sprite/poseItems'

type Copied = ({ kind: 'frames' } & CopiedFrames) | { kind: 'items'; items: [PoseItemKey, PoseItem][] }

/** Shared by all open sprites. Paste gives whatever was copied last: frames, or boxes and sockets. */
export const clipboard: { copied?: Copied } = {}
