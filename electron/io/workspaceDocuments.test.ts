import { rmSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { serializeDocument } from '#shared/project/documents'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { lettered } from '#testing/sprites/lettered'
import { readWorkspaceDocuments } from './workspaceDocuments'

it('reads documents without their art, names the unreadable, and parses again only what changed', async () => {
  const folder = temporaryFolder()
  const fileOf = (name) => `${folder}/${name}.sprite.json`
  const write = (name, letters) =>
    writeFileSync(fileOf(name), serializeDocument(lettered(letters, [], `${folder}/gone.png`), fileOf(name)))
  for (const name of ['bat', 'hero', 'rat']) write(name, 'a')
  writeFileSync(fileOf('broken'), '{')
  const first = await readWorkspaceDocuments(folder, host)
  expect(first.documents.map(({ name }) => name)).toEqual(['bat', 'hero', 'rat'])
  expect(first.problems).toMatchObject([{ file: fileOf('broken'), severity: 'error' }])

  write('hero', 'ab')
  rmSync(fileOf('rat'))
  const [bat, hero, ...rest] = (await readWorkspaceDocuments(folder, host)).documents
  expect(bat.content).toBe(first.documents[0].content)
  expect([hero.content.slices.length, hero.revision === first.documents[1].revision, rest]).toEqual([2, false, []])
})
