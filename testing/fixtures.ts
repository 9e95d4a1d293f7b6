import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { importSource } from '#shared/pipeline/import/importSource'
import { temporaryFolder } from './files'
import { host } from './host'

/** What each version of our formats wrote: a whole workspace for the first, and then what is new. They are never edited. */
export const FIXTURES = join(import.meta.dirname, 'fixtures')

export function copyOfFixture(version = 'v1') {
  const folder = temporaryFolder()
  cpSync(join(FIXTURES, version), folder, { recursive: true })
  return folder
}

export async function openDocument(file: string) {
  return (await importSource(file, host)).documents[0]
}

/** The same, with the sprite's set-aside work discarded, since that would keep it from being exported. */
export function exportableFixture() {
  const root = copyOfFixture()
  const file = join(root, 'hero.sprite.json')
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), strays: undefined }))
  return root
}
