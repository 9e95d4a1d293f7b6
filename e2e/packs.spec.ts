import { readdirSync } from 'node:fs'
import { zipOf } from '#testing/formats/zip'
import { png } from '#testing/images'
import { walker } from '#testing/sheets/art'
import { onGrid, painted } from '#testing/sheets/layOut'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'
import { filesOf, NAMES, strip } from './pack'

const documentsIn = (folder: string) => readdirSync(folder).filter((name) => name.endsWith('.sprite.json'))
const outline = (file: string) => readJson(file).animations.map(({ name, frames }) => `${name} ${frames.length}`)
const choose = (app: Framefall, name: string) => app.page.getByRole('checkbox', { name: `Choose ${name}` }).check()

test('a zipped pack is ticked, renamed, regrouped and timed in one review, and follows its art', async ({
  launch,
  folder,
}) => {
  const files = [...filesOf(NAMES), { name: 'preview.png', content: strip(1, 99) }]
  const app = await launch()
  const { page } = app
  await app.drop(writeFile(`${folder}/zoo.zip`, zipOf(files)))
  const review = page.getByRole('dialog', { name: 'Sprites found in zoo' })
  await expect(app.button('cat', review).locator('img')).toBeVisible()
  await expect(app.button('Add preview.png', review)).toBeVisible()

  await app.type('Frame rate', 20)
  await app.button('Add preview.png', review).click()
  await expect(app.control('textbox', 'Sprite name')).toHaveValue('preview')
  await expect(app.control('textbox', 'Frame rate')).toHaveValue('20')
  await page.getByRole('checkbox', { name: 'Save preview' }).uncheck()
  await page.getByRole('checkbox', { name: 'Save bat' }).uncheck()
  await app.button('cat', review).click()
  await app.type('Sprite name', 'lynx')
  await choose(app, 'Run')
  await app.type('Name of Run', 'Dash')
  await review.getByRole('radio', { name: 'Once' }).click()
  await app.select('Move to another sprite', 'dog')
  await app.button('elf', review).click()
  await app.button('fox', review).click({ modifiers: ['ControlOrMeta'] })
  await app.button('Merge into elf').click()
  await app.button('imp', review).click()
  await choose(app, 'Idle')
  await app.type('Frame size width', 640)
  await expect(review.getByRole('alert')).toContainText('Idle.png')
  await app.type('Frame size width', 64)
  await expect(review.getByText('2 frames · 64×32')).toBeVisible()

  await review.focus()
  await app.press('Escape')
  await app.button('Cancel', page.getByRole('dialog', { name: 'Discard these changes?' })).click()
  await app.button('Save 5 sprites').click()
  await expect(app.status).toHaveText('Saved 5 sprites.')
  await expect(app.tab('lynx')).toBeVisible()
  const zoo = `${folder}/zoo`
  expect(documentsIn(zoo)).toEqual(['dog', 'elf', 'imp', 'lynx', 'orc'].map((name) => `${name}.sprite.json`))
  expect(outline(`${zoo}/elf.sprite.json`)).toEqual(['Idle 4', 'Run 6', 'Idle 2 4', 'Run 2 6'])

  writeFile(`${zoo}/cat/Run.png`, strip(7, 51))
  await app.open('dog.sprite.json')
  await expect(app.tab('dog')).toBeVisible()
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/dog.json`).animations[2]).toMatchObject({
    name: 'Dash',
    mode: 'once',
    durations: Array(7).fill(50),
  })
  await app.open('imp.sprite.json')
  await expect(app.tab('imp')).toBeVisible()
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/imp.json`).animations[0].durations).toEqual([50, 50])
})

test('a guess is marked and shown, and its correction outlasts new art', async ({ launch, folder }) => {
  const rock = (side: number) => png(walker(side, side, 1, side)[0])
  for (const { name, content } of filesOf(NAMES)) writeFile(`${folder}/zoo/${name}`, content)
  for (const side of [16, 24]) writeFile(`${folder}/zoo/scenery/rocks/rock_${side / 8}.png`, rock(side))
  const app = await launch(`${folder}/zoo`)
  const marks = app.page.getByLabel('Something about it was a guess')
  await expect(marks).toHaveCount(1)
  await app.button('Show rock_2.png').click()
  await expect(app.page.getByRole('checkbox', { name: 'Choose rocks' })).toBeChecked()
  await app.button('Split by image').click()
  await expect(marks).toHaveCount(0)
  await app.button('Save 8 sprites').click()
  await expect(app.status).toHaveText('Saved 8 sprites.')

  writeFile(`${folder}/zoo/scenery/rocks/rock_4.png`, rock(32))
  await app.open('scenery.sprite.json')
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/scenery.json`).animations.map(({ name }) => name)).toEqual([
    'rock_2',
    'rock_3',
    'rock_4',
  ])
})

test('an image that may be a strip is cut by one of its readings', async ({ launch, folder }) => {
  for (const { name, content } of filesOf(NAMES)) writeFile(`${folder}/zoo/${name}`, content)
  const ripples = painted(64, 16, (x, y) => 0xff803010 + (x >> 4) * 0x3020 + ((x % 16) + y) * 4)
  writeFile(`${folder}/zoo/pond/water.png`, png(ripples))
  const app = await launch(`${folder}/zoo`)
  await app.button('Show water.png').click()
  await app.page.getByRole('button', { name: /^16×16/ }).click()
  await expect(app.page.getByText('4 frames · 16×16')).toBeVisible()
  await expect(app.button('Show water.png')).toBeHidden()
})

test('a few characters open at once, and are recut and regrouped from their tabs', async ({ launch, folder }) => {
  for (const { name, content } of filesOf(['cat', 'dog'])) writeFile(`${folder}/pets/${name}`, content)
  const app = await launch(`${folder}/pets`)
  await expect(app.tab('dog')).toBeVisible()
  await app.menu('Sprite', 'Regroup and recut…')
  await choose(app, 'Idle')
  await app.button('Leave the images uncut').click()
  await expect(app.page.getByText('1 frame · 128×32')).toBeVisible()
  await app.select('Move to another sprite', 'dog')
  await app.button('Apply').click()
  await app.menu('File', 'Save all')
  await expect.poll(() => documentsIn(`${folder}/pets`)).toHaveLength(2)
  expect(outline(`${folder}/pets/cat.sprite.json`)).toEqual(['Run 6'])
  expect(outline(`${folder}/pets/dog.sprite.json`)).toEqual(['Idle 4', 'Run 6', 'Idle 2 1'])
  expect(readJson(`${folder}/pets/dog.sprite.json`).sources[1].options).toEqual({ strips: [{ image: 'Idle.png' }] })
})

test('a review is walked, corrected and undone by keyboard', async ({ launch, folder }) => {
  for (const { name, content } of filesOf(NAMES)) writeFile(`${folder}/zoo/${name}`, content)
  writeFile(`${folder}/zoo/yak/herd_1.png`, png(onGrid([walker(32, 32, 2), walker(32, 32, 2, 7)]).image))
  const app = await launch(`${folder}/zoo`)
  const { page } = app
  await app.button('bat').focus()
  for (const key of ['ArrowRight', 'Tab', 'Space']) await app.press(key)
  await expect(page.getByRole('checkbox', { name: 'Save cat' })).not.toBeChecked()
  await app.press('ControlOrMeta+z')
  await expect(page.getByRole('checkbox', { name: 'Save cat' })).toBeChecked()

  await app.press('End')
  await expect(app.button('yak')).toBeFocused()
  for (const key of ['Enter', 'Tab', 'Tab']) await app.press(key)
  await expect(page.getByLabel('Sprite name')).toBeFocused()
  await app.button('Cut as a sheet').press('Enter')
  await app.button('Split by row').press('Enter')
  await app.button('Join as directions').press('Enter')
  await expect(page.getByText('2 frames · 32×32 · Loop · 1, 2')).toBeVisible()
  await expect(page.getByLabel('Something about it was a guess')).toHaveCount(0)
})
