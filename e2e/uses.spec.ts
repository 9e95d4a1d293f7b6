import { readFileSync } from 'node:fs'
import { createTileset } from '#shared/map/create'
import { allObjects } from '#shared/map/layers'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { mapOf } from '#testing/maps/lettered'
import { armed, withActors } from '#testing/sprites/armed'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'

/** Three sprites, and a map that places the hero running. */
function writeGame(folder: string) {
  const art = writeFile(`${folder}/art/sheet.png`, blockSheet(2))
  const write = (name, content) => writeFile(`${folder}/${name}`, serializeDocument(content, `${folder}/${name}`))
  const [hero] = ['hero', 'bat', 'rat'].map((name) => write(`${name}.sprite.json`, armed({}, art)))
  const tileset = createTileset({ file: art, width: 32, height: 16 }, { tileWidth: 16, tileHeight: 16 })
  write('cave.map.json', withActors(mapOf(['aba', 'bab'], {}, tileset), hero, 'idle', 'run'))
  writeFile(`${folder}/framefall.json`, '{}')
  const saved = (name, kind) => {
    const file = `${folder}/${name}.${kind}.json`
    return parseDocument(kind, readFileSync(file, 'utf8'), file)
  }
  return { hero, saved }
}

test('a use is found in a closed document, and a click goes to it', async ({ launch, folder }) => {
  const { hero } = writeGame(folder)
  writeFile(`${folder}/broken.sprite.json`, '{')
  const app = await launch(folder, hero)
  const results = app.page.getByRole('navigation', { name: 'Uses' })
  const names = () => results.getByRole('button').evaluateAll((rows) => rows.map((row) => row.ariaLabel))

  await app.button('step on frame 1').click()
  await app.press('Shift+F12')
  await expect
    .poll(async () => (await names()).slice(0, 4))
    .toEqual(['broken.sprite.json was not searched', 'bat', 'idle › Frame 1', 'run › Frame 1'])
  await app.button('run › Frame 1', results).first().click()
  await expect(app.tab('bat')).toHaveAttribute('aria-current', 'true')
  await expect(app.button('run')).toHaveAttribute('aria-current', 'true')
  await expect(app.field('Notify name')).toHaveValue('step')

  await app.tab('hero').click()
  await app.button('run').click({ button: 'right' })
  await app.page.getByRole('menuitem', { name: 'Find uses' }).click()
  await app.button('actors › hero (24, 16)', results).click()
  await expect(
    app.page.getByRole('group', { name: 'Selected objects' }).getByRole('combobox', { name: 'Animation' }),
  ).toHaveText('run')
})

test('a rename reaches closed documents, as one step that is undone or given up everywhere', async ({
  launch,
  folder,
}) => {
  const { hero, saved } = writeGame(folder)
  const app = await launch(folder, hero)
  const notifies = () => ['bat', 'rat'].map((name) => saved(name, 'sprite').animations[1].notifies[0].name)
  const placed = () => allObjects(saved('cave', 'map'))[1].shape.animation

  await app.button('step on frame 1').click()
  await app.button('Rename everywhere').click()
  await app.press('Escape')
  await expect(app.button('Rename everywhere')).toHaveAttribute('aria-pressed', 'false')
  await app.button('Rename everywhere').click()
  await app.type('Notify name', '발소리')
  await app.page.getByRole('switch', { name: 'rat.sprite.json' }).click()
  await app.button('Rename in 2 sprites').click()
  await expect(app.status).toHaveText('Renamed “step” to “발소리” in 2 documents.')
  expect(notifies()).toEqual(['발소리', 'step'])
  await app.press('Mod+Z')
  await expect.poll(notifies).toEqual(['step', 'step'])

  await app.button('run').dblclick()
  await app.type('Animation name', 'sprint')
  await expect(app.problems).toContainText(['2 other sprites still have “run”.'])
  await expect.poll(placed).toBe('sprint')
  await app.button('Rename there too…').click()
  await app.button('Rename in 2 sprites').click()
  await expect(app.status).toHaveText('Renamed “run” to “sprint” in 2 documents.')
  // The first rename said the same words.
  await expect.poll(() => saved('rat', 'sprite').animations[1].name).toBe('sprint')
  await expect(app.button('Rename there too…')).toBeHidden()

  await app.requestClose()
  await Promise.all([app.electron.waitForEvent('close'), app.button('Don’t save').dispatchEvent('click')])
  expect([saved('hero', 'sprite').animations[1].name, placed()]).toEqual(['run', 'run'])
})
