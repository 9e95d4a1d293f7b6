import { join } from 'pathe'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { readWorkspaceConfig } from './workspace'

test('reads a hand-written framefall.json', async () => {
  const text = '\ufeff{ // ours\r\n "mine": 1, "archives": [{ "zip": "zips\\\\a.zip", "into": "art/" },], }'
  const root = temporaryFolder({ 'framefall.json': Buffer.from(text, 'utf16le') })
  const archives = [{ zip: join(root, 'zips/a.zip'), into: join(root, 'art') }]
  expect(await readWorkspaceConfig(root)).toEqual({ archives })
})
