import { formatJson } from '../../base/text/formatJson'
import { checkShape } from '../../base/text/parseJson'
import { fromStoredPath, readTagged, toStoredPath, type DocumentCodec, type FormatTag } from '../../document/gate'
import { convertingPaths } from '../../document/references'
import type { Sprite } from '../model'
import { withAllFingerprints, withoutImpliedFingerprints } from '../reconcile/mergeBase'
import { visitSpriteReferences } from '../references'
import { spriteSchema } from './schema'

const TAG: FormatTag = { format: 'framefall.sprite-document', version: 1 }

export const spriteCodec: DocumentCodec<Sprite> = {
  parse(text, file) {
    const stored = readTagged(text, file, TAG, spriteSchema)
    return withAllPaths(withAllFingerprints({ kind: 'sprite', ...stored }), (path) => fromStoredPath(path, file))
  },

  serialize(sprite, file) {
    // The schema puts the keys in order, and keeps us from writing what we could not open.
    const stored = checkShape(
      spriteSchema,
      withAllPaths(withoutImpliedFingerprints(sprite), (path) => toStoredPath(path, file)),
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

  visitReferences: visitSpriteReferences,
}

function withAllPaths(sprite: Sprite, convert: (path: string) => string): Sprite {
  return visitSpriteReferences(sprite, convertingPaths(convert))
}
