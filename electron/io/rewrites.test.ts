import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename } from 'pathe'
import { expect, it } from 'vitest'
import { Cancelled } from '#shared/base/problems'
import { filesIn, temporaryFolder } from '#testing/files'
import { fingerprintAfter, finishRewrites, rewriteTogether } from './rewrites'

/** Three files, one of them new, with the journal that a kill before the first would leave. */
async function interrupted() {
  const [folder, live, journals] = [temporaryFolder({ a: 'old', b: 'old' }), temporaryFolder(), temporaryFolder()]
  const old = fingerprintAfter({ text: 'old' })
  const rewrites = Object.entries({ a: old, b: old, 'more/c': null }).map(([name, fingerprint]) => ({
    file: `${folder}/${name}`,
    fingerprint,
    text: 'new',
  }))
  const stopping = rewriteTogether(rewrites, live, () => {
    cpSync(live, journals, { recursive: true })
    throw new Cancelled()
  })
  await expect(stopping).rejects.toThrow(Cancelled)
  expect([filesIn(folder), readdirSync(live)]).toEqual([{ a: 'old', b: 'old' }, []])
  const finish = async () => (await finishRewrites(journals)).map(({ file, key }) => `${basename(file)} ${key}`)
  return { folder, finish }
}

it('writes the rest of a save that was killed, once', async () => {
  const { folder, finish } = await interrupted()
  writeFileSync(`${folder}/a`, 'new')
  expect(await finish()).toEqual(['a recovery.saveFinished'])
  expect(filesIn(folder)).toEqual({ a: 'new', b: 'new', 'more/c': 'new' })
  expect(await finish()).toEqual([])
})

it('leaves what someone has changed or deleted since, and says so', async () => {
  const { folder, finish } = await interrupted()
  writeFileSync(`${folder}/a`, 'theirs')
  rmSync(`${folder}/b`)
  expect(await finish()).toEqual(['c recovery.saveFinished', 'a recovery.changedSince', 'b recovery.changedSince'])
  expect(filesIn(folder)).toEqual({ a: 'theirs', 'more/c': 'new' })
})

it('tries again at the next start when the disk refuses', async () => {
  const { folder, finish } = await interrupted()
  rmSync(`${folder}/more`, { recursive: true })
  writeFileSync(`${folder}/more`, 'in the way')
  expect(await finish()).toContain('a recovery.saveNotFinished')
  rmSync(`${folder}/more`)
  await finish()
  expect(filesIn(folder)).toEqual({ a: 'new', b: 'new', 'more/c': 'new' })
})
