import { existsSync, readFileSync } from 'node:fs'
import { createObject, createObjectLayer } from '#shared/map/create'
import { allObjects } from '#shared/map/layers'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { zipOf } from '#testing/formats/zip'
import { mapOf } from '#testing/maps/lettered'
import { armed } from '#testing/sprites/armed'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'
import { showPosePage } from './preview'

test('thumbnails play, are searched, and open from the keyboard', async ({ launch, folder }) => {
  await writeWholeGame(folder, 12)
  const app = await launch(folder)
  const tiles = app.page.getByRole('listbox', { name: 'Files' }).getByRole('option')
  await app.file('sprites').click()
  await app.press('Mod+B')
  await expect(tiles).toHaveCount(12)
  await expect(tiles.first().locator('img')).toBeAttached()
  const looks = new Set()
  await expect
    .poll(async () => looks.add((await tiles.first().screenshot()).toString('hex')).size, { intervals: [30] })
    .toBeGreaterThan(1)

  await app.press('Backspace')
  await app.field('Search files').fill('ㄷㄱ')
  await expect(tiles).toHaveAccessibleName('동굴.wav')
  await app.field('Search files').fill('sprites 11')
  await expect(tiles).toHaveAccessibleName('actor11.sprite.json')
  await app.press('Enter')
  await app.press('Enter')
  await expect(app.tab('actor11')).toBeVisible()
  await expect(app.button('Frame 1')).toBeVisible()
})

test('Save all gives every character of a dropped pack a document, and asks nothing', async ({ launch, folder }) => {
  const names = ['bat', 'orc', 'rat']
  for (const name of names)
    for (const state of ['idle', 'run'])
      for (const frame of [0, 1]) writeFile(`${folder}/pack/${name}/${state}/${frame}.png`, blockSheet(1, 1, frame))
  const app = await launch(folder)
  await expect(app.tab('rat')).toBeVisible()
  await app.menu('File', 'Save all')
  await expect(app.status).toHaveText('Saved 3 of 3 documents.')
  for (const name of names) await expect(app.tab(name)).toHaveAttribute('title', new RegExp(`${name}\\.sprite\\.json$`))
})

test('a ZIP that is dropped on a workspace may open on its own instead', async ({ launch, folder, scratch }) => {
  writeFile(`${folder}/framefall.json`, '{}')
  const app = await launch(folder, writeFile(`${folder}/hero.png`, blockSheet(2)))
  await expect(app.tab('hero')).toBeVisible()
  await app.drop(writeFile(`${scratch}/downloads/bat.zip`, zipOf({ 'bat/fly/0.png': blockSheet(1) })))
  await app.button('Open on its own').click()
  await expect(app.tab('bat')).toBeVisible()
  await expect(app.tab('hero')).toBeHidden()
  await expect
    .poll(() => [`${scratch}/downloads/bat/fly/0.png`, `${folder}/bat`].map(existsSync))
    .toEqual([true, false])
})

test('a copied box pastes as a box in another animation', async ({ launch, folder }) => {
  const file = `${folder}/hero.sprite.json`
  const sprite = armed({}, writeFile(`${folder}/sheet.png`, blockSheet(2)))
  for (const { poses } of sprite.animations[1].frames) poses[0].boxes = undefined
  const app = await launch(writeFile(file, serializeDocument(sprite, file)))
  await app.button('Frame 0').click()
  await showPosePage(app)
  await app.button('hurt').click()
  await app.press('Mod+C')
  await app.button('run').click()
  await app.button('Frame 1').click()
  await app.press('Mod+V')
  await app.save()
  const { frames } = parseDocument('sprite', readFileSync(file, 'utf8'), file).animations[1]
  expect(frames.map(({ poses }) => poses[0].boxes?.map(({ name }) => name))).toEqual([undefined, ['hurt']])
})

test('select all, after a search of the objects, takes those that were found', async ({ launch, folder }) => {
  const objects = ['enemy', 'coin', 'enemy'].map((type, at) =>
    createObject({ type, x: 8 + 16 * at, y: 8, shape: { kind: 'point' } }),
  )
  const map = mapOf(['aaa'], {}, flatRock(folder))
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, {
    ...map,
    layers: [...map.layers, createObjectLayer({ name: 'things', objects })],
  })
  const { app } = canvas
  await app.page.getByRole('radio', { name: 'Objects', exact: true }).click()
  await app.field('Find an object').fill('enemy')
  await app.button('enemy').first().click()
  await app.press('Mod+A')
  await app.press('Delete')
  expect(allObjects(await canvas.saved()).map(({ type }) => type)).toEqual(['coin'])
})
