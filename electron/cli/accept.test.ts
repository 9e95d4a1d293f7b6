import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { png } from '#testing/images'
import { recoloured } from '#testing/sprites/artEdits'
import { figure } from '#testing/sprites/figures'

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'))

/** As 0.1.0 saved it, with only hashes. It has a notify on frame 1. */
async function oldSprite() {
  const root = temporaryFolder(Object.fromEntries([1, 2, 3].map((pose) => [`hero/run/${pose}.png`, png(figure(pose))])))
  await framefall(root, ['import', './hero', '-o', './'])
  const sprite = readJson(`${root}/hero.sprite.json`)
  const [{ frames, notifies }] = sprite.animations
  notifies.push({ id: 'hit', name: 'hit', frame: frames[1].id })
  writeFileSync(
    `${root}/hero.sprite.json`,
    JSON.stringify(sprite, (key, value) => (key === 'signature' ? undefined : value)),
  )
  return root
}

function brightenAndInsert(root: string) {
  for (const pose of [0, 1, 2, 3]) {
    writeFileSync(
      `${root}/hero/run/${pose + 1}.png`,
      png(recoloured(figure(pose), (rgb) => rgb.map((each) => each + 5))),
    )
  }
}

async function exportedNotify(root: string, file: string) {
  expect(await framefall(root, ['export', file, '-o', './out'])).toMatchObject({ status: 0, stderr: '' })
  return readJson(`${root}/out/hero.json`).animations[0].notifies[0].frame
}

it('holds up check and export while a match is in doubt, until it is accepted', async () => {
  const root = await oldSprite()
  brightenAndInsert(root)
  for (const command of [['check'], ['export', '-o', './out']]) {
    const { status, stderr } = await framefall(root, [...command, './hero.sprite.json'])
    expect(status).toBe(1)
    expect(stderr).toMatch(/hero\.sprite\.json.*frame 1 of “run”.*framefall accept/)
  }
  const { stdout } = await framefall(root, ['accept', './hero.sprite.json', '--json'])
  expect(JSON.parse(stdout)).toMatchObject({ accepted: 1, files: [`${root}/hero.sprite.json`], errors: [] })
  expect(await exportedNotify(root, './hero.sprite.json')).toBe(1)
  expect(readJson(`${root}/hero.sprite.json`).version).toBe(1)
})

it.each([
  [['import', './hero.sprite.json', '-o', './copy'], './copy/hero.sprite.json'],
  [['accept', './'], './hero.sprite.json'],
])('gives an old document what it needs to follow its drawings: %j', async (command, file) => {
  const root = await oldSprite()
  expect((await framefall(root, command)).status).toBe(0)
  brightenAndInsert(root)
  expect(await exportedNotify(root, file)).toBe(2)
})

it('reports a workspace’s damaged document, and accepts the others', async () => {
  const root = await oldSprite()
  brightenAndInsert(root)
  writeFileSync(`${root}/bad.sprite.json`, '{')
  const { status, stdout } = await framefall(root, ['accept', './', '--json'])
  expect(status).toBe(1)
  expect(JSON.parse(stdout)).toMatchObject({ accepted: 1, errors: [expect.stringContaining('bad.sprite.json')] })
})

it('unpacks the workspace’s archives first', async () => {
  const root = await oldSprite()
  const frames = [1, 2, 3].map((pose) => ({ name: `run/${pose}.png`, content: png(figure(pose)) }))
  rmSync(`${root}/hero`, { recursive: true })
  writeFileSync(`${root}/art.zip`, zipOf(frames))
  writeFileSync(`${root}/framefall.json`, JSON.stringify({ archives: [{ zip: 'art.zip', into: 'hero' }] }))
  expect(await framefall(root, ['accept', './framefall.json'])).toMatchObject({ status: 0, stderr: '' })
  expect((await framefall(root, ['accept', './art.zip'])).stderr).toContain('no sprite document')
})

it('says what is in doubt when it copies an old document whose art has changed', async () => {
  const root = await oldSprite()
  brightenAndInsert(root)
  expect(await framefall(root, ['import', './hero.sprite.json', '-o', './copy'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('frame 1 of “run”'),
  })
})

it('saves nothing while the art cannot be read, and refuses what is no sprite document', async () => {
  const root = await oldSprite()
  const before = readFileSync(`${root}/hero.sprite.json`)
  writeFileSync(`${root}/hero/run/2.png`, png(figure(2)).subarray(0, 60))
  expect(await framefall(root, ['accept', './hero.sprite.json'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('2.png'),
  })
  expect(readFileSync(`${root}/hero.sprite.json`)).toEqual(before)
  expect(await framefall(root, ['accept', './hero/run/1.png'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no sprite document'),
  })
})
