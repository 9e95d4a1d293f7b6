import type { Journey } from '#shared/map/edits/clipboard'
import type { OpenDocument } from '#shared/project/openDocument'

/** Of what is pasted. It is worked out only then, since a room may have been renamed after the copying. */
export function journeyBetween(from: OpenDocument, to: OpenDocument): Journey | undefined {
  const isOneMap = from === to || (from.file !== null && from.file === to.file)
  return isOneMap ? undefined : { from: whereaboutsOf(from), to: whereaboutsOf(to) }
}

function whereaboutsOf({ file, content }: OpenDocument): Journey['to'] {
  return { file, world: content.kind === 'map' ? content.world : undefined }
}
