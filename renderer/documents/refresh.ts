import type { Replies } from '#shared/ipc/requests'
import { EMPTY_GRID } from '#shared/map/chunks'
import { mapLayers } from '#shared/map/layers'
import type { Content, NamedDocument } from '#shared/project/documents'
import { changesBetween, withChanges } from '#shared/project/recovery/changes'

type Refreshed = Replies['refresh']

/** Refreshes a map without its cells, which link to nothing and would make each edit cost as much as the map is large. */
export async function refreshLightly(
  document: NamedDocument,
  refresh: (document: NamedDocument) => Promise<Refreshed>,
): Promise<Refreshed> {
  const { content: map } = document
  if (map.kind !== 'map') return refresh(document)
  const bare = mapLayers({ ...map, collision: EMPTY_GRID }, (layer) =>
    layer.kind === 'tiles' ? { ...layer, cells: EMPTY_GRID } : layer,
  )
  const { content, problems } = await refresh({ ...document, content: bare })
  return { content: content && (withChanges(map, changesBetween(bare, content)) as Content), problems }
}
