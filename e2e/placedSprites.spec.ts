import { renameSync } from 'node:fs'
import { allObjects } from '#shared/map/layers'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import { host } from '#testing/host'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { openLevel } from './objectLevel'

test('a sprite plays on the map, and follows its tab, its file and its images', async ({ launch, folder }) => {
  const sheet = writeFile(`${folder}/art/hero (16x16).png`, blockSheet(2))
  const [{ content: hero }] = (await importSource(sheet, host)).documents
  const file = `${folder}/hero.sprite.json`
  const [walk] = hero.animations
  const saveHero = (...animations) => writeFile(file, serializeDocument({ ...hero, animations }, file))
  const still = (frame) => ({ ...walk, id: 'still', name: 'still', frames: [walk.frames[frame]] })
  saveHero({ ...walk, mode: 'loop' }, still(0))

  const { app, canvas, click, fields } = await openLevel(launch, folder)
  const shows = (color) => expect.poll(() => canvas.colorAt(104, 88), { intervals: [37] }).toEqual(color)
  const [first, second, repainted] = [
    [128, 32, 64],
    [135, 53, 75],
    [149, 95, 97],
  ]
  await app.press('O')
  await app.button('Place a sprite').click()
  await expect(app.page.getByRole('note')).toContainText('Save a sprite')
  await app.willChoose(file)
  await app.select('Sprite to place', 'Another file…')
  await expect(app.page.getByRole('note')).toBeHidden()
  await click(104, 96)
  for (const color of [first, second, first]) await shows(color)

  await app.menu('View', 'Animate tiles and sprites')
  await app.button('Open the sprite', fields).click()
  await app.button('Frame 0').click()
  await app.press('Delete')
  await app.tab('cave (unsaved)').click()
  await shows(second)
  await app.button('Close hero').click()
  await app.button('Don’t save').click()
  await shows(first)

  await app.select('Animation', 'still', fields)
  await fields.getByRole('switch', { name: 'Flipped' }).click()
  const shape = { kind: 'sprite', file, animation: 'still', flipX: true }
  expect(allObjects(await canvas.saved())).toMatchObject([{ x: 104, y: 96, shape }])
  await shows(first)
  saveHero(still(1))
  await shows(second)
  writeFile(sheet, blockSheet(2, 1, 2))
  await shows(repainted)

  renameSync(file, `${file}.away`)
  await expect(fields).toContainText('hero.sprite.json cannot be read')
  await expect(app.problems).toContainText(['hero.sprite.json'])
  renameSync(`${file}.away`, file)
  await shows(repainted)
  await expect(app.problems).toHaveCount(0)
})

test('a placed sprite’s frames are loaded before their turn, so that none blinks', async ({ launch, folder }) => {
  const frames = [0, 1, 2].map((index) => writeFile(`${folder}/hero/walk_${index}.png`, blockSheet(1, 1, index)))
  const [{ content: hero }] = (await importSource(`${folder}/hero`, host)).documents
  const animations = [{ ...hero.animations[0], defaultDurationMs: 600_000 }]
  const file = `${folder}/hero.sprite.json`
  writeFile(file, serializeDocument({ ...hero, animations }, file))

  const { app, click } = await openLevel(launch, folder)
  const fetched = new Set()
  app.page.on('request', (request) => fetched.add(new URL(request.url()).searchParams.get('file')))
  await app.press('O')
  await app.button('Place a sprite').click()
  await app.willChoose(file)
  await app.select('Sprite to place', 'Another file…')
  await expect(app.control('combobox', 'Sprite to place')).toHaveText('hero')
  await click(104, 96)
  await expect.poll(() => [...fetched]).toEqual(expect.arrayContaining(frames))
})
