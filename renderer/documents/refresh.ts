import type { Replies } from '#shared/ipc/requests'
import { descriptorOf, type Content, type NamedDocument } from '#shared/project/documents'
import { changesBetween, withChanges } from '#shared/project/recovery/changes'

type Refreshed = Replies['refresh']

/** Leaves out data such as a map's cells, which link to nothing and would make each edit cost as much as the map is large. */
export async function refreshWithoutBulk(
  document: NamedDocument,
  refresh: (document: NamedDocument) => Promise<Refreshed>,
): Promise<Refreshed> {
  const light = descriptorOf(document.content.kind).withoutBulk?.(document.content)
  if (!light) return refresh(document)
  const { content, problems } = await refresh({ ...document, content: light })
  return { content: content && (withChanges(document.content, changesBetween(light, content)) as Content), problems }
}
