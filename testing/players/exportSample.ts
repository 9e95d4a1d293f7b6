import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'pathe'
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

/** The sample workspace's files, by their paths in it, without its game. */
export function sampleFiles() {
  const folder = inProject('resources/sample')
  const documents = readdirSync(folder).filter((name) => name.endsWith('.json'))
  const names = [...documents, 'art/cave-tiles.png', 'art/tank.png', 'zips/hero.zip']
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]))
}
