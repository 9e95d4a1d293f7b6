import { cpSync } from 'node:fs'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { host } from '#testing/host'
import { serializeDocument } from '../../project/documents'
import { compileSprite } from '../../sprite/compile'
import { refreshDocument } from './refreshDocument'

/** Version 0.1.0 saved these, each with a notify, a duration and a box, from art that is now read differently. */
function savedByRelease() {
  const folder = temporaryFolder()
  cpSync(`${FIXTURES}/linkedByV1`, folder, { recursive: true })
  return folder
}

const versionOf = ({ content }, file: string) => JSON.parse(serializeDocument(content, file)).version

it.each([
  ['a layer and a slice named as boxes', 'jab'],
  ['a scaled atlas', 'half'],
])('a sprite that the first release made of %s stays as it was', async (_, name) => {
  const file = `${savedByRelease()}/${name}.sprite.json`
  const saved = await openDocument(file)
  expect(await refreshDocument(saved, host)).toEqual({ content: saved.content, problems: [] })
  const signed = await refreshDocument(saved, host, { toBeSaved: true })
  const again = await refreshDocument({ ...saved, content: signed.content }, host)
  expect(compileSprite(again.content).animations).toEqual(compileSprite(saved.content).animations)
  expect([again.problems, versionOf(again, file)]).toEqual([[], 1])
})
