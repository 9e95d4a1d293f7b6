import { readdirSync } from 'node:fs'
import iconv from 'iconv-lite'
import * as ase from '#testing/formats/aseprite'
import { unityMeta } from '#testing/formats/atlases'
import { zipOf } from '#testing/formats/zip'
import { drawn, png } from '#testing/images'
import { recoloured } from '#testing/sprites/artEdits'
import { figure } from '#testing/sprites/figures'
import { expect, test } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { showSlicesPage, workOnFrame } from './savedSprite'

test('an image opens by its .meta, and follows it', async ({ launch, folder }) => {
  const meta = (...names) => unityMeta(names.map((name, at) => ({ name, rect: [2 * at, 0, 2, 1] })))
  writeFile(`${folder}/hero.png.meta`, meta('wave_0', 'wave_1'))
  const app = await launch(writeFile(`${folder}/hero.png`, png(drawn('rrggbb'))))
  await expect(app.page.getByText('wave', { exact: true }).first()).toBeVisible()
  writeFile(`${folder}/hero.png.meta`, meta('wave_0', 'wave_1', 'bow'))
  await expect(app.page.getByText('bow', { exact: true }).first()).toBeVisible()
})

test('an Aseprite file’s layers are left out and split off', async ({ launch, folder }) => {
  const layers = ['body', 'guide', 'hat'].map((name) => ase.layer({ name }))
  const cels = ['r..', '.g.', '..b'].map((row, index) => ase.cel(index, drawn(row)))
  const app = await launch(writeFile(`${folder}/hero.aseprite`, ase.aseprite([[...layers, ...cels]], { width: 3 })))
  await app.page.getByRole('radio', { name: 'Slices' }).click()
  const guide = app.page.getByRole('switch', { name: 'Draw guide' })
  await guide.click()
  await expect(guide).not.toBeChecked()
  await app.press('ControlOrMeta+z')
  await expect(guide).toBeChecked()
  await guide.click()
  await expect(guide).not.toBeChecked()

  await app.button('Split hat off as a sprite').click()
  await expect(app.tab('hero_hat (unsaved)')).toBeVisible()
  await app.save(`${folder}/hat.sprite.json`)
  await app.tab('hero (unsaved)').click()
  await app.save(`${folder}/hero.sprite.json`)
  expect(['hat', 'hero'].map((name) => readJson(`${folder}/${name}.sprite.json`))).toMatchObject([
    { version: 2, sources: [{ options: { layers: { only: ['hat'] } } }] },
    { version: 2, sources: [{ options: { layers: { without: ['guide', 'hat'] } } }] },
  ])
})

function layered(poses, names) {
  const layers = names.map((name) => ase.layer({ name }))
  const cels = (pose) => [
    ase.cel(0, pose),
    ...names.slice(1).map((_, at) => ase.cel(at + 1, drawn('g'), { x: 48, y: 40 })),
  ]
  const frames = poses.map((pose, at) => [...(at === 0 ? layers : []), ...cels(pose)])
  return ase.aseprite(frames, { width: 97, height: 71 })
}

const BRIGHTER = [0, 1, 2, 3].map((pose) => recoloured(figure(pose), (rgb) => rgb.map((each) => 1.03 * each)))

async function expectWorkOnFrame2(app, file) {
  await expect(app.button('Frame 3')).toBeVisible()
  await app.save(file)
  const { animations, reviews } = readJson(file)
  expect([animations[0].frames.findIndex(({ durationMs }) => durationMs), reviews]).toEqual([2, undefined])
}

test('work follows its drawing after a layer is left out, and deleted', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero.aseprite`, layered([1, 2, 3].map(figure), ['body', 'guide'])))
  await workOnFrame(app, 1, 250)
  await showSlicesPage(app)
  const guide = app.page.getByRole('switch', { name: 'Draw guide' })
  await guide.click()
  await expect(guide).not.toBeChecked()
  writeFile(`${folder}/hero.aseprite`, layered(BRIGHTER, ['body']))
  await expectWorkOnFrame2(app, `${folder}/hero.sprite.json`)
})

test('work follows its drawing once a renamed layer is chosen again', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero.aseprite`, layered([1, 2, 3].map(figure), ['body', 'dot'])))
  await showSlicesPage(app)
  await app.button('Split body off as a sprite').click()
  await expect(app.tab('hero_body (unsaved)')).toBeVisible()
  await workOnFrame(app, 1, 250)
  await showSlicesPage(app)
  writeFile(`${folder}/hero.aseprite`, layered(BRIGHTER, ['figure']))
  await expect(app.page.getByText('Not in the file')).toBeVisible()
  await app.page.getByRole('switch', { name: 'Draw figure' }).click()
  await expectWorkOnFrame2(app, `${folder}/body.sprite.json`)
})

const german = zipOf(
  [1, 2].map((n) => ({ name: iconv.encode(`Tür/walk_${n}.png`, 'CP850'), content: blockSheet(1, 1, n) })),
)

async function chooseGerman(app) {
  await app.button('Other readings…').click()
  await app.page.getByRole('radio', { name: /Tür.*German.*CP850/ }).click()
  await app.button('Use these names').click()
}

test('a dropped ZIP is opened again under the names that the user chooses', async ({ launch, folder }) => {
  const app = await launch()
  await app.drop(writeFile(`${folder}/art.zip`, german))
  await chooseGerman(app)
  await expect(app.tab('Tür')).toBeVisible()
  await expect.poll(() => readdirSync(`${folder}/art`)).toEqual(['Tür'])
  await expect(app.problems).toHaveCount(0)
})

test('the names chosen for a listed ZIP are kept in framefall.json', async ({ launch, folder }) => {
  writeFile(`${folder}/art.zip`, german)
  const config = writeFile(`${folder}/framefall.json`, JSON.stringify({ archives: [{ zip: 'art.zip', into: 'art' }] }))
  await chooseGerman(await launch(config))
  await expect.poll(() => readdirSync(`${folder}/art`)).toEqual(['Tür'])
  expect(readJson(config).archives).toEqual([{ zip: 'art.zip', into: 'art', encoding: 'CP850' }])
})
