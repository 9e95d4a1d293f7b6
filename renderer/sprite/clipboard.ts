import type { CopiedItems } from '#shared/sprite/edits/copyItems'
import type { CopiedFrames } from '#shared/sprite/edits/frameClipboard'

type Copied = ({ kind: 'frames' } & CopiedFrames) | ({ kind: 'items' } & CopiedItems)

/** Shared by all open sprites. Paste gives whatever was copied last: frames, or boxes and sockets. */
export const clipboard: { copied?: Copied } = {}
