import { existsSync, readFileSync, rmSync } from 'node:fs'
import { zipOf } from '#testing/formats/zip'
import { copySample } from '#testing/sample'
import { expect, test } from './app'
import { blockSheet, readJson, writeFile } from './art'

const frames = (state, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${state}/${index}.png`, blockSheet(1, 1, index)]))

test('opening a workspace unpacks what is missing, and a bad archive’s error stays', async ({ launch, folder }) => {
  const archives = ['cut', 'hero'].map((name) => ({ zip: `zips/${name}.zip`, into: `art/${name}` }))
  writeFile(`${folder}/framefall.json`, JSON.stringify({ version: 1, archives }))
  writeFile(`${folder}/zips/hero.zip`, zipOf(frames('walk', 3)))
  writeFile(`${folder}/zips/cut.zip`, zipOf(frames('walk', 3)).subarray(0, 200))
  const app = await launch(`${folder}/framefall.json`)
  await expect(app.status).toHaveText('Unpacked 3 files.')
  await expect(app.problems).toHaveText([/^cut\.zip /])
  await expect(app.file('art')).toBeVisible()

  rmSync(`${folder}/art/hero/walk/1.png`)
  writeFile(`${folder}/art/hero/walk/2.png`, 'repainted')
  await app.menu('File', 'Unpack missing files')
  await expect(app.status).toHaveText('Unpacked 1 file.')
  await expect(app.problems).toHaveText([/^cut\.zip /, /2\.png differs from the archive, and was kept/])
  await expect.poll(() => existsSync(`${folder}/art/hero/walk/1.png`)).toBe(true)

  writeFile(`${folder}/zips/hero.zip`, zipOf({ 'walk/0.png': 'newer', 'walk/2.png': 'newer' }))
  await expect.poll(() => readFileSync(`${folder}/art/hero/walk/0.png`, 'utf8')).toBe('newer')
  await expect(app.status).toContainText('1 file is no longer in its archive')
  await expect(app.problems).toHaveText([/^cut\.zip /, /^2\.png .*edited here and was kept/])
  await expect.poll(() => existsSync(`${folder}/art/hero/walk/1.png`)).toBe(false)
  expect(readFileSync(`${folder}/art/hero/walk/2.png`, 'utf8')).toBe('repainted')
})

test('a document opened by itself follows its archive, then and while it is open', async ({ launch, folder }) => {
  writeFile(`${folder}/framefall.json`, JSON.stringify({ archives: [{ zip: 'hero.zip', into: 'hero' }] }))
  writeFile(`${folder}/hero.zip`, zipOf(frames('walk', 3)))
  writeFile(`${folder}/cave.map.json`, readFileSync('testing/fixtures/v1/cave.map.json'))
  const app = await launch(`${folder}/cave.map.json`)
  await expect(app.tab('cave')).toBeVisible()
  await expect.poll(() => existsSync(`${folder}/hero/walk/2.png`)).toBe(true)
  writeFile(`${folder}/hero.zip`, zipOf(frames('walk', 2)))
  await expect(app.status).toContainText('1 file is no longer in its archive')
  await expect.poll(() => existsSync(`${folder}/hero/walk/2.png`)).toBe(false)
})

test('opening one document unpacks the art that its workspace lists', async ({ launch, folder }) => {
  const app = await launch(`${copySample(folder)}/hero.sprite.json`)
  await expect(app.status).toContainText('Unpacked')
  await expect(app.page.getByRole('region', { name: 'Events' })).toContainText('footstep')
  await expect(app.problems).toHaveCount(0)
})

test('an `into` outside the workspace is unpacked only once the user allows it', async ({
  launch,
  folder,
  scratch,
}) => {
  writeFile(`${folder}/framefall.json`, JSON.stringify({ archives: [{ zip: 'hero.zip', into: '../art' }] }))
  writeFile(`${folder}/hero.zip`, zipOf(frames('walk', 2)))
  const app = await launch()
  const asked = await app.willAnswer('Don’t allow')
  await app.drop(folder)
  await expect(app.problems).toHaveText([/^framefall\.json .* not allowed/])
  expect(await asked()).toEqual([expect.stringContaining(`${scratch}/art`)])
  expect(existsSync(`${scratch}/art`)).toBe(false)

  const askedAgain = await app.willAnswer('Allow')
  await app.menu('File', 'Unpack missing files')
  await expect(app.status).toHaveText('Unpacked 2 files.')
  rmSync(`${scratch}/art/walk/0.png`)
  await app.menu('File', 'Unpack missing files')
  await expect(app.status).toHaveText('Unpacked 1 file.')
  expect(await askedAgain()).toHaveLength(1)
})

test('a dropped ZIP is unpacked and opened, and can be listed and kept out of git', async ({ launch, folder }) => {
  const app = await launch(folder)
  await expect(app.page.getByText('Nothing to open here yet.')).toBeVisible()
  await app.drop(writeFile(`${folder}/용사.zip`, zipOf({ ...frames('idle', 2), ...frames('공격', 3) })))
  await app.button('Unpack here').click()
  await expect(app.tab('용사')).toBeVisible()

  await app.button('List it in framefall.json').click()
  await app.button('Keep the folder out of git').click()
  await expect(app.problems).toHaveCount(0)
  await expect.poll(() => readJson(`${folder}/framefall.json`).archives).toEqual([{ zip: '용사.zip', into: '용사' }])
  expect(readFileSync(`${folder}/.gitignore`, 'utf8')).toContain('/용사/')
})

test('a ZIP from outside the workspace is copied in when it is listed', async ({ launch, folder, scratch }) => {
  const app = await launch(folder)
  await expect(app.page.getByText('Nothing to open here yet.')).toBeVisible()
  await app.drop(writeFile(`${scratch}/downloads/slime.zip`, zipOf(frames('slime/idle', 2))))
  await app.button('Unpack here').click()
  await expect(app.tab('slime')).toBeVisible()
  await app.button('Copy it in and list it in framefall.json').click()
  await expect(app.button('Copy it in and list it in framefall.json')).toBeHidden()
  await expect.poll(() => readJson(`${folder}/framefall.json`).archives).toEqual([{ zip: 'slime.zip', into: '.' }])
  expect(existsSync(`${folder}/slime/idle/0.png`)).toBe(true)
  expect(existsSync(`${folder}/slime.zip`)).toBe(true)

  const cave = '<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"/>'
  await app.drop(writeFile(`${folder}/level.zip`, zipOf({ 'cave.tmx': cave })))
  await app.button('Unpack here').click()
  await expect(app.tab('cave')).toBeVisible()
  await app.drop(writeFile(`${folder}/notes.zip`, zipOf({ 'todo.txt': 'draw' })))
  await app.button('Unpack here').click()
  await expect(app.problems.filter({ hasText: 'nothing was opened' })).toBeVisible()
})
