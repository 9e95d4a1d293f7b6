import { readFileSync, writeFileSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { drawn, png } from '#testing/images'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const framesOf = (inks: string) =>
  zipOf(Array.from(inks, (ink, at) => ({ name: `walk/${at}.png`, content: png(drawn(ink)) })))

/** A sprite made from a listed ZIP. */
async function workspaceOf(inks: string) {
  const config = JSON.stringify({ archives: [{ zip: 'hero.zip', into: 'art/hero' }] })
  const root = temporaryFolder({ 'framefall.json': config, 'hero.zip': framesOf(inks) })
  await framefall(root, 'unpack ./')
  expect((await framefall(root, 'import ./art/hero --out ./')).status).toBe(0)
  return root
}

async function exported(root: string, source: string) {
  const out = temporaryFolder()
  const { status, stderr } = await framefall(root, `export ${source} --out ${out}`)
  const { animations } = JSON.parse(readFileSync(`${out}/hero.json`, 'utf8'))
  return { status, stderr, frames: animations[0].durations.length, page: readFileSync(`${out}/hero-0.png`, 'hex') }
}

test.each(['./', './hero.sprite.json', './art/hero'])('an export of %s ships a replaced ZIP’s art', async (source) => {
  const root = await workspaceOf('rgb')
  writeFileSync(`${root}/hero.zip`, framesOf('wg'))
  const { page } = await exported(await workspaceOf('wg'), source)
  expect(await exported(root, source)).toMatchObject({ status: 0, frames: 2, page })
})

test('`check --strict` fails on old art and changes none, until it is updated', async () => {
  const root = await workspaceOf('rgb')
  writeFileSync(`${root}/hero.zip`, framesOf('wg'))
  const before = filesIn(root, 'hex')
  expect(await framefall(root, 'check ./')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/0\.png[^]*2\.png/),
  })
  expect((await framefall(root, 'check ./hero.sprite.json --strict')).status).toBe(1)
  expect(filesIn(root, 'hex')).toEqual(before)
  const { json } = await framefall(root, 'unpack ./ --update --json')
  expect(json).toMatchObject({
    written: [expect.stringMatching(/0\.png$/)],
    removed: [expect.stringMatching(/2\.png$/)],
  })
  expect((await framefall(root, 'check ./')).stderr).not.toContain('hero.zip')
})

test('an edit is exported with a warning, and is no old art', async () => {
  const root = await workspaceOf('rgb')
  writeFileSync(`${root}/art/hero/walk/0.png`, png(drawn('w')))
  const { page } = await exported(await workspaceOf('wgb'), './')
  expect(await exported(root, './')).toMatchObject({ status: 0, page, stderr: expect.stringMatching(/0\.png.*kept/) })
  expect((await framefall(root, 'check ./ --strict')).status).toBe(0)
})

test('without a record of the unpacking, the export and `check` say that the art may be old', async () => {
  const root = await workspaceOf('rgb')
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  writeFileSync(`${root}/hero.zip`, framesOf('wg'))
  expect(await exported(root, './')).toMatchObject({ status: 0, stderr: expect.stringMatching(/0\.png[^]*2\.png/) })
  expect((await framefall(root, 'check ./ --strict')).status).toBe(1)
})
