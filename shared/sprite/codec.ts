import { withTargetFolders } from '../documents/exportTarget'
import { fromStoredPath, readTagged, toStoredPath, type DocumentCodec, type FormatTag } from '../documents/gate'
import { formatJson } from '../text/formatJson'
import { checkShape } from '../text/parseJson'
import type { Sprite } from './model'
import { withAllTraces, withoutImpliedTraces } from './reconcile/seen'
import { spriteSchema } from './schema'

const TAG: FormatTag = { format: 'framefall.sprite-document', version: 1 }

export const spriteCodec: DocumentCodec<Sprite> = {
  parse(text, file) {
    const stored = readTagged(text, file, TAG, spriteSchema)
    return withAllPaths(withAllTraces({ kind: 'sprite', ...stored }), (path) => fromStoredPath(path, file))
  },

  serialize(sprite, file) {
    // The schema puts the keys in order, and keeps us from writing what we could not open.
    const stored = checkShape(
      spriteSchema,
      withAllPaths(withoutImpliedTraces(sprite), (path) => toStoredPath(path, file)),
      file,
    )
    return formatJson({ ...TAG, ...stored }, [
      'exports',
      'slices',
      'directions',
      'frames',
      'notifies',
      'attachments',
      'strays',
    ])
  },

  linkedPaths: ({ sources, slices }) => [
    ...sources.map(({ path }) => path),
    ...slices.map(({ picture }) => picture.file),
  ],

  relinked: withPaths,
}

function withAllPaths(sprite: Sprite, convert: (path: string) => string): Sprite {
  const attachments = sprite.attachments?.map((attachment) => ({ ...attachment, file: convert(attachment.file) }))
  return withTargetFolders({ ...withPaths(sprite, convert), ...(attachments && { attachments }) }, convert)
}

function withPaths(sprite: Sprite, convert: (path: string) => string): Sprite {
  return {
    ...sprite,
    sources: sprite.sources.map((source) => ({ ...source, path: convert(source.path) })),
    slices: sprite.slices.map((slice) => ({
      ...slice,
      picture: { ...slice.picture, file: convert(slice.picture.file) },
    })),
  }
}
