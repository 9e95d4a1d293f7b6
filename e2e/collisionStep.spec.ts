import { corpusPath, hasCorpus } from '#testing/corpus'
import { patterned, rockTileset, tileLayer, tmx } from '#testing/formats/tiled'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'

const FLOOR = ['....', '....', '1111']
const LID = '<objectgroup name="things"><object id="1" type="Lid" x="32" y="16" width="32" height="16"/></objectgroup>'
const level = (more = '') => tmx(rockTileset() + tileLayer('background', FLOOR) + LID + more)

const stepOf = (app: Framefall) => app.page.getByRole('dialog', { name: /^What collides/ })
const choice = (app: Framefall, row: string, answer: string) =>
  stepOf(app).getByRole('radiogroup', { name: row }).getByRole('radio', { name: answer })

test('collision is asked about once, kept for the next maps, and changed later', async ({
  launch,
  folder,
  scratch,
}) => {
  writeFile(`${folder}/rock.png`, patterned(64, 32))
  const [first, second, third] = ['a', 'b', 'c'].map((name) => writeFile(`${folder}/${name}.tmx`, level()))
  const config = writeFile(`${folder}/framefall.json`, '{}')
  const app = await launch(folder)
  await expect(app.file('a.tmx')).toBeVisible()
  await app.drop(first, second)
  await expect(stepOf(app)).toHaveAccessibleName('What collides in these 2 maps?')

  // The overlay is empty, but for the objects of a row that is pointed at.
  const overlay = app.viewport('The map with its collision').locator('canvas').nth(1)
  const isDrawnOn = () =>
    overlay.evaluate((canvas: HTMLCanvasElement) =>
      canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    )
  await choice(app, 'Classes: Lid', 'Auto').hover()
  await expect.poll(isDrawnOn).toBe(true)
  await stepOf(app).getByRole('heading').first().hover()
  await expect.poll(isDrawnOn).toBe(false)
  await choice(app, 'Classes: Lid', 'One-way').check()
  await choice(app, 'Tile layers: background', 'Auto').focus()
  await app.press('ArrowRight')
  await expect(choice(app, 'Tile layers: background', 'Blocked')).toBeChecked()
  await app.button('Use these answers').click()
  await expect
    .poll(() => readJson(config).collision)
    .toEqual({ 'tiles:background': 'blocked', 'objects:things': 'auto', 'class:Lid': 'oneWay' })

  async function exportedCollision(name: string, into: string) {
    await app.export(`${folder}/${into}`)
    return readJson(`${folder}/${into}/${name}.json`).collision.join(' ')
  }
  expect(await exportedCollision('b', 'out1')).toBe('.... ..-- ####')

  // The answers hold for a map from elsewhere too. Only a new name that matters is asked about.
  writeFile(`${scratch}/rock.png`, patterned(64, 32))
  await app.drop(writeFile(`${scratch}/d.tmx`, level(tileLayer('Flowers', FLOOR))))
  await expect(app.tab('d')).toBeVisible()
  expect(await exportedCollision('d', 'out2')).toBe('.... ..-- ####')
  writeFile(third, level(tileLayer('Spikes', ['....', '1...', '....'])))
  await app.drop(third)
  await expect(stepOf(app).getByRole('radiogroup').filter({ hasText: 'new' })).toHaveText([/^Spikes/])
  await app.button('Cancel').click()

  await app.save(`${folder}/c.map.json`)
  await app.menu('Map', 'Review imported collision…')
  await choice(app, 'Tile layers: background', 'None').check()
  await app.button('Use these answers').click()
  await expect.poll(() => readJson(config).collision['tiles:background']).toBe('none')
  await app.save()
  expect(readJson(`${folder}/c.map.json`).layers[0].collides).toBe(false)
  await app.press('Mod+Z')
  await expect(app.tab('c (unsaved)')).toBeVisible()
  expect(await exportedCollision('c', 'out3')).toBe('.... x.-- ####')
})

test('sticker-knight is played as it is guessed', async ({ launch }) => {
  test.skip(!hasCorpus)
  const map = corpusPath('tiled-examples/sticker-knight/map/sandbox.tmx')
  const app = await launch(map)
  await expect(choice(app, 'Properties: bodyType=static', 'Blocked')).toBeChecked()
  await app.button('Use these answers').click()
  await expect(app.viewport('Map canvas')).toHaveAttribute('data-camera')
  await app.button('Play from the spawn').click()
  const position = app.page.getByLabel('Player position')
  await expect(position).toHaveText('109, 991')
  // Its invisible bounds stop it.
  await app.page.keyboard.down('ArrowLeft')
  await expect(position).toHaveText('38, 991')
})

test('a game’s folder asks about its map, and only then about its sprites', async ({ launch, folder }) => {
  writeFile(`${folder}/rock.png`, patterned(64, 32))
  writeFile(`${folder}/a.tmx`, level())
  for (const [at, name] of ['bat', 'cat', 'dog', 'eel', 'fox', 'hen'].entries())
    writeFile(`${folder}/${name}/idle.png`, blockSheet(at + 2))
  const app = await launch(folder)
  await app.button('Use these answers').click()
  await expect(app.page.getByRole('dialog', { name: /^Sprites found/ })).toBeVisible()
})
