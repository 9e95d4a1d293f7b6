import { idsOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import type { ObjectClip } from '#shared/map/edits/clipboard'
import { followMovedObjects, type Journey } from '#shared/map/edits/targets'
import { allObjects } from '#shared/map/layers'
import type { ObjectId } from '#shared/map/model'
import type { OpenDocument } from '#shared/project/openDocument'
import { documentStore } from '../documents/Tab'
import { worldOf } from '../rooms/membership'
import type { MapTab } from './view'

/**
 * Has `paste` put down objects that were copied in `from`, as one undo step. What was cut out of another room is the same
 * object still, so whatever referred to it, in any room, follows it here.
 */
export function pasteFrom(from: OpenDocument, tab: MapTab, clip: ObjectClip, paste: (clip: ObjectClip) => void): void {
  const [journey, before] = [journeyBetween(from, tab.source, clip), tab.content]
  paste({ ...clip, journey })
  if (!journey || tab.content === before) return
  const edits = (worldOf(tab)?.rooms ?? []).flatMap(({ file }) => {
    const document = documentStore.find(file)
    if (document === tab.source || document?.content.kind !== 'map') return []
    const edited = followMovedObjects(document.content, file, journey)
    return edited === document.content ? [] : { document, edited }
  })
  if (edits.length > 0) documentStore.editTogether(tab.source, edits, [], { joinsLast: true })
}

/** It is worked out only at the paste, since a room may have been renamed after the copying. */
function journeyBetween(from: OpenDocument, to: OpenDocument, { objects }: ObjectClip): Journey | undefined {
  if (from === to || (from.file !== null && from.file === to.file)) return undefined
  const [start, end] = [whereaboutsOf(from), whereaboutsOf(to)]
  const [left, taken] = [idsIn(documentStore.find(from.file) ?? from), idsIn(to)]
  const cut = end.world !== undefined && start.world === end.world ? idsOf(objects).filter((id) => !left.has(id)) : []
  return { from: start, to: end, moved: new Map(cut.map((id) => [id, taken.has(id) ? newId() : id])) }
}

function whereaboutsOf({ file, content }: OpenDocument): Journey['to'] {
  return { file, world: content.kind === 'map' ? content.world : undefined }
}

function idsIn({ content }: OpenDocument): Set<ObjectId> {
  return new Set(content.kind === 'map' ? idsOf(allObjects(content)) : [])
}
