import { renameSync } from 'node:fs'
import { boundsOf, crop, visibleBounds, type RgbaImage } from '#shared/imaging/image'
import { png } from '#testing/images'
import { padded, recoloured, sheetOf } from '#testing/sprites/artEdits'
import { figure } from '#testing/sprites/figures'
import { expect, test } from './app'
import { readJson, writeFile } from './art'
import { watchSprite, workOnFrame } from './savedSprite'

const POSES = [1, 2, 3, 4].map(figure)
const brighter = (image: RgbaImage) => recoloured(image, (rgb) => rgb.map((each) => 1.03 * each))
const writeFrames = (folder: string, images: RgbaImage[]) =>
  images.forEach((image, at) => writeFile(`${folder}/${at}.png`, png(image)))

/** For how many sprites the window has stored old drawings. */
const keptDrawings = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))
    if ((await indexedDB.databases()).length === 0) return 0
    const database = await resultOf(indexedDB.open('keyval-store'))
    const keys = await resultOf(database.transaction('keyval').objectStore('keyval').getAllKeys())
    return keys.filter((key) => key.startsWith('drawings ')).length
  })

test('work follows art that changed while the editor was closed, and a new name is only offered', async ({
  launch,
  folder,
}) => {
  writeFrames(`${folder}/hero/run`, POSES)
  writeFrames(`${folder}/hero/idle`, [figure(6)])
  const file = `${folder}/hero.sprite.json`
  const first = await launch(`${folder}/hero`)
  await first.button('run', first.page.getByRole('region', { name: 'Animations' })).click()
  await workOnFrame(first, 2, 250)
  await first.save(file)
  await first.electron.close()

  renameSync(`${folder}/hero/run`, `${folder}/hero/sprint`)
  writeFrames(`${folder}/hero/sprint`, [figure(0), ...POSES].map(brighter))
  const app = await launch(file)
  await expect(app.page.getByRole('region', { name: 'To review' })).toContainText('The source now calls it “sprint”')
  await app.button('Take the new name').click()
  await expect(app.page.getByRole('region', { name: 'To review' })).toHaveCount(0)
  await app.save()
  await expect.poll(() => readJson(file).animations.map(({ name }) => name)).toContain('sprint')
  const { frames, notifies } = readJson(file).animations.find(({ name }) => name === 'sprint')
  expect(frames.map(({ durationMs }) => durationMs)).toEqual([undefined, undefined, undefined, 250, undefined])
  expect(notifies).toMatchObject([{ name: 'hit', frame: frames[3].id }])
})

test('a drawing in doubt is shown beside the new ones, and its work goes where the designer says', async ({
  launch,
  folder,
}) => {
  const sheet = writeFile(`${folder}/hero 97x71.png`, png(sheetOf(POSES)))
  const app = await launch(sheet)
  await workOnFrame(app, 2, 250)
  const { check } = await watchSprite(app, `${folder}/hero.sprite.json`)
  await expect.poll(() => keptDrawings(app.page)).toBe(1)

  const crouching = crop(padded(figure(5), [0, 30, 0, 0]), boundsOf(POSES[0]))
  writeFile(sheet, png(sheetOf(POSES.with(2, crouching).map((image) => padded(image, [16, 0, 0, 0])))))
  const list = app.page.getByRole('region', { name: 'To review' })
  await expect(list).toContainText('1 drawing in doubt')
  async function review() {
    await expect(app.problems).toHaveText([/wrong drawing\.Review the drawings…$/])
    await app.button('Review the drawings…').click()
    const dialog = app.page.getByRole('dialog', { name: 'Which drawing is it now?' })
    await expect(dialog.getByRole('heading', { name: 'all · hit, 250 ms' })).toBeVisible()
    const before = dialog.getByRole('img', { name: 'Before' })
    await expect(before).toHaveJSProperty('naturalWidth', visibleBounds(POSES[2]).width)
    await expect(dialog.getByRole('radio', { name: 'Frame 2' })).toBeChecked()
    await dialog.getByRole('radio', { name: 'Frame 3' }).click()
    await app.button('Confirm').click()
  }
  await check(review, {
    source: { grid: { width: 113, height: 71 } },
    played: { all: { durations: [100, 100, 100, 250], notifies: [{ name: 'hit', frame: 3 }] } },
  })
  await expect(list).toHaveCount(0)
  await expect(app.problems).toHaveCount(0)
})
