import { join } from 'pathe'
import { expect, test } from 'vitest'
import { filesIn, temporaryFolder } from '#testing/files'
import { readWorkspaceConfig } from '../workspace'
import { ignoreInGit, listArchive } from './keepArchive'

test.each<Record<string, string>>([
  {},
  { 'framefall.json': '{}' },
  { 'framefall.json': '{ "version": 1, "archives": [{ "zip": "b.zip", "into": "b" },], }' },
])('lists an archive once, in %j', async (files) => {
  const root = temporaryFolder(files)
  const { archives } = await readWorkspaceConfig(root)
  const added = { zip: join(root, 'zips/a.zip'), into: join(root, 'art/a') }
  await listArchive(root, added.zip, added.into)
  await listArchive(root, added.zip, added.into)
  expect((await readWorkspaceConfig(root)).archives).toEqual([...archives, added])
})

test('listing keeps the user’s comments, keys, tabs and line ends', async () => {
  const start = '{\r\n\t// Why\r\n\t"mine": true,\r\n\t"version": 1'
  const root = temporaryFolder({ 'framefall.json': `${start}\r\n}\r\n` })
  await listArchive(root, join(root, 'a.zip'), join(root, 'a'))
  expect(filesIn(root)['framefall.json']).toContain(`${start},\r\n\t"archives": [\r\n\t\t{\r\n\t\t\t"zip": "a.zip"`)
})

test('ignores a folder in git once, with its name escaped', async () => {
  const root = temporaryFolder({ '.gitignore': 'build\r\nart/old' })
  for (const into of ['art/[v2] #1', 'art/[v2] #1', 'art/old']) await ignoreInGit(root, join(root, into))
  expect(filesIn(root)['.gitignore']).toBe('build\r\nart/old\r\n/art/\\[v2\\] #1/\r\n')
  await expect(ignoreInGit(root, root)).rejects.toThrow('whole workspace')
  await expect(ignoreInGit(root, join(root, '../x'))).rejects.toThrow('outside the workspace')
})
