import { importSource } from '#shared/pipeline/import/importSource'
import { exportDocuments } from '../formats/exports'
import { host } from '../host'
import { inProject } from './inProject'

/** Exports documents of the sample workspace, and gives each file's name and content. */
export async function exportSample(names: string[], format, runtime?) {
  const imported = await Promise.all(names.map((name) => importSource(inProject('resources/sample', name), host)))
  const documents = imported.flatMap(({ documents }) => documents)
  const { files } = await exportDocuments(documents, format, host, { runtime })
  return files.map(({ name, content }) => [name, content] as const)
}
