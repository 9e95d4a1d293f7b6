import { importSource } from '#shared/pipeline/import/importSource'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { host } from '../host'

/** The one sprite in a source, as it is after being saved and opened, with the keys of the import's warnings. */
export async function importSprite(path: string) {
  const { documents, problems } = await importSource(path, host)
  const saved = `${path}.sprite.json`
  const sprite = parseDocument('sprite', serializeDocument(documents[0].content, saved), saved)
  return { sprite, warnings: problems.map(({ key }) => key) }
}
