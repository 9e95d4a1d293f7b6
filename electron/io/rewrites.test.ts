import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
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
  return { folder, journals, finish }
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
  expect(await finish()).toContain('c recovery.saveNotFinished')
  rmSync(`${folder}/more`)
  await finish()
  expect(filesIn(folder)).toEqual({ a: 'new', b: 'new', 'more/c': 'new' })
})

it('gives up at the second start, having written the rest and set aside what it could not', async () => {
  const { folder, journals, finish } = await interrupted()
  rmSync(`${folder}/more`, { recursive: true })
  writeFileSync(`${folder}/more`, 'in the way')
  await finish()
  writeFileSync(`${folder}/b`, 'newer')
  const [givenUp, ...causes] = await finishRewrites(journals)
  expect([givenUp.key, givenUp.file, causes.length]).toEqual(['recovery.saveGivenUp', `${folder}/more/c`, 1])
  expect(readFileSync(givenUp.values.copy, 'utf8')).toBe('new')
  expect([await finish(), filesIn(folder)]).toEqual([[], { a: 'new', b: 'newer', more: 'in the way' }])
})

it('takes back those that it has replaced when the disk refuses a later one', async () => {
  const folder = temporaryFolder({ a: 'old' })
  mkdirSync(`${folder}/c`)
  const rewrites = ['a', 'b', 'c'].map((name) => ({ file: `${folder}/${name}`, fingerprint: null, text: 'new' }))
  await expect(rewriteTogether(rewrites, temporaryFolder())).rejects.toThrow(`${folder}/c`)
  expect(filesIn(folder)).toEqual({ a: 'old' })
})
