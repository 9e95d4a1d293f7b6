import { readFileSync } from 'node:fs'
import { serializeDocument } from '#shared/project/documents'
import { mapOf } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'
import { flatRock } from './mapCanvas'

const SETTINGS = '{\n  // ours\n  "version": 1\n}\n'

test('feel is set once for the workspace, overruled by a map, and undone', async ({ launch, folder }) => {
  const config = writeFile(`${folder}/framefall.json`, SETTINGS)
  for (const [name, body] of Object.entries({ hall: undefined, moon: { gravity: 200 } })) {
    const file = `${folder}/${name}.map.json`
    writeFile(file, serializeDocument(mapOf(['....', 'aaaa'], { body }, flatRock(folder)), file))
  }
  const app: Framefall = await launch(folder)
  const { page } = app
  const choose = (name) => page.getByRole('radio', { name, exact: true }).click()
  const saved = () => readFileSync(config, 'utf8')

  await app.open('moon.map.json')
  await choose('Playtest')
  await app.open('hall.map.json')
  await choose('Playtest')
  await expect(app.field('Air jumps')).toBeHidden()
  await choose('Workspace')
  await app.select('Feel', 'Metroidvania')
  await expect(app.field('Air jumps')).toHaveValue('1')
  await expect.poll(saved).toMatch(/ours\s+"version": 2,.*"airJumps": 1/s)
  await app.menu('Edit', 'Undo')
  await expect.poll(saved).toBe(SETTINGS)
  await app.menu('Edit', 'Redo')
  await expect.poll(saved).toContain('"airJumps": 1')

  await app.tab('moon').click()
  await expect(app.field('Gravity')).toHaveValue('200')
  await expect(app.field('Run speed')).toHaveAttribute('placeholder', '130')
  await page.getByRole('button', { name: /^More moves/ }).click()
  await app.type('Air jumps', 0)
  await choose('Workspace')
  await expect(page.getByText('This map: 200')).toBeVisible()
  await app.button('Use this map’s for every map').click()
  await expect.poll(saved).toMatch(/"gravity": 200.*"airJumps": 0/s)
  await expect(page.getByText('This map: 200')).toBeHidden()
  await app.menu('Edit', 'Undo')
  await expect.poll(saved).toMatch(/"gravity": 1500.*"airJumps": 1/s)
  await app.save()
  await expect
    .poll(() => readJson(`${folder}/moon.map.json`))
    .toMatchObject({ version: 2, body: { gravity: 200, airJumps: 0 } })

  await page.getByRole('switch', { name: 'Top-down' }).click()
  await expect(app.field('Air jumps')).toBeHidden()
  await expect(app.field('Dash speed')).toHaveValue('360')
})
