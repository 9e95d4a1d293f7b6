import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { expect, test } from './app'
import { blockSheet, readJson, writeFile } from './art'

async function slowDown(app) {
  await app.button('Frame 0').click()
  await app.type('Default duration', 250)
}

test('closing unsaved work asks first, for a tab and for the window', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero.png`, blockSheet(4)))
  const question = app.page.getByRole('dialog', { name: 'Save your changes?' })
  await slowDown(app)

  await app.press('Mod+W')
  await app.button('Cancel', question).click()
  await expect(app.tab('hero (unsaved)')).toBeVisible()

  // Backing out of the file picker is not a yes.
  await app.willChoose()
  await app.requestClose()
  await app.button('Save', question).click()
  await app.savesEnded()
  await expect(app.tab('hero (unsaved)')).toBeVisible()

  await app.willChoose(`${folder}/knight`)
  await app.requestClose()
  await Promise.all([app.electron.waitForEvent('close'), app.button('Save', question).dispatchEvent('click')])
  expect(readJson(`${folder}/knight.sprite.json`).animations[0].defaultDurationMs).toBe(250)

  const again = await launch(`${folder}/knight.sprite.json`)
  await expect(again.button('Frame 3')).toContainText('250')
  await again.button('Frame 3').click()
  await again.field('Default duration').press('ArrowUp')
  await expect(again.tab('knight (unsaved)')).toBeVisible()
  await again.press('Mod+Z')
  await expect(again.tab('knight')).toBeVisible()
  await again.type('Duration', 30)
  await again.press('Mod+W')
  await again.button('Don’t save').click()
  await expect(again.page.getByText('Drop anything here')).toBeVisible()
  expect(readFileSync(`${folder}/knight.sprite.json`, 'utf8')).not.toContain('"durationMs":30')
})

test('a save that fails says why, and leaves the document unsaved', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero.png`, blockSheet(4)))
  const file = `${folder}/hero.sprite.json`
  await expect(app.tab('hero')).toBeVisible()
  await app.save(file)
  await slowDown(app)
  rmSync(file)
  mkdirSync(file)
  await app.press('Mod+S')
  await app.button('Save it there again').click()
  await expect(app.problems).toHaveText([/^hero\.sprite\.json A folder is where a file should be/])
  await expect(app.tab('hero (unsaved)')).toBeVisible()

  rmSync(file, { recursive: true })
  await app.press('Mod+S')
  await app.button('Save it there again').click()
  await expect(app.tab('hero')).toBeVisible()
  await expect(app.problems).toHaveCount(0)
  await expect.poll(() => readJson(file).animations[0].defaultDurationMs).toBe(250)
})

test('a document that is changed outside is reloaded, and never overwritten unasked', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero.png`, blockSheet(4)))
  const file = `${folder}/hero.sprite.json`
  const storedMs = () => readJson(file).animations[0].defaultDurationMs
  const pull = (ms) => writeFile(file, readFileSync(file, 'utf8').replace(/(?<="defaultDurationMs": ?)\d+/, ms))
  await slowDown(app)
  await app.drop(`${folder}/hero.png`)
  await app.save(file)
  await expect(app.tab('hero')).toHaveCount(1)
  pull(300)
  await expect(app.field('Default duration')).toHaveValue('300')

  await app.type('Default duration', 40)
  pull(500)
  await app.button('Take theirs: 500').click()
  await expect(app.field('Default duration')).toHaveValue('500')

  await app.type('Default duration', 40)
  pull(600)
  await app.button('Take all ours').click()
  await app.press('Mod+S')
  await expect.poll(storedMs).toBe(40)
})

test('a bad file is named, and does not stop the others that were dropped with it', async ({ launch, folder }) => {
  const app = await launch()
  await app.drop(
    writeFile(`${folder}/cut.png`, blockSheet(4).subarray(0, 90)),
    writeFile(`${folder}/용사.png`, blockSheet(4)),
    writeFile(`${folder}/broken.sprite.json`, '{ "format": '),
  )
  await expect(app.tab('용사')).toBeVisible()
  await expect(app.problems).toHaveText([/^cut\.png /, /^broken\.sprite\.json It is cut short/])
  await app.button('Dismiss all').click()
  await expect(app.problems).toHaveCount(0)
})

test('the page reaches only what the user opened', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero.png`, blockSheet(4)))
  const other = writeFile(`${folder}/private.png`, blockSheet(1))
  const answers = await app.page.evaluate(
    async ([image, file]) => [
      (await (await fetch(`/pixels?file=${encodeURIComponent(image)}`)).json()).key,
      (await window.framefall.call(-1, 'save', { file, text: '{}' })).problem.key,
    ],
    [other, `${folder}/other.sprite.json`],
  )
  expect(answers).toEqual(['app.notOpened', 'app.notOpened'])
  expect(existsSync(`${folder}/other.sprite.json`)).toBe(false)
})

test('the palette runs any action, and the language and theme are remembered', async ({ launch }) => {
  const app = await launch()
  await app.press('Mod+K')
  await app.page.getByRole('combobox').fill('light')
  await app.press('Enter')
  await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'light')
  await app.menu('View', '한국어')
  await expect(app.button('샘플 열기')).toBeVisible()
  await Promise.all([app.electron.waitForEvent('close'), app.requestClose()])

  const again = await launch()
  await expect(again.button('샘플 열기')).toBeVisible()
  await expect(again.page.locator('html')).toHaveAttribute('data-theme', 'light')
})
