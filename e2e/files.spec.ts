import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'

async function openGame(launch, folder: string, spriteCount = 4): Promise<Framefall> {
  await writeWholeGame(folder, spriteCount)
  writeFile(`${folder}/framefall.json`, '{ "version": 1 }')
  const app = await launch(folder)
  await app.open('actor0.sprite.json')
  await expect(app.tab('actor0')).toBeVisible()
  return app
}

async function rename(app: Framefall, name: string, stem: string) {
  await app.file(name).click()
  await app.press('F2')
  await app.type('File name', stem)
}

const sourceOf = (file: string) => readJson(file).sources[0].path

test('unsaved work and its history follow a renamed document and its renamed art', async ({ launch, folder }) => {
  const app = await openGame(launch, folder)
  await app.type('Default duration', 250)
  await rename(app, 'art', '그림')
  await expect(app.status).toHaveText('Renamed art to 그림. Repaired the links in 5 files.')
  await app.file('그림').click()
  await app.file('sprites').click()
  await rename(app, 'actor0.sprite.json', 'hero')
  await expect(app.tab('hero (unsaved)')).toBeVisible()
  await expect.poll(() => readFileSync(`${folder}/cave.map.json`, 'utf8')).toContain('sprites/hero.sprite.json')

  await app.save()
  const file = `${folder}/sprites/hero.sprite.json`
  expect([sourceOf(file), readJson(file).animations[0].defaultDurationMs]).toEqual(['../그림/actor0', 250])
  await app.press('Mod+Z')
  await expect(app.tab('actor0')).toBeVisible()
  await app.button('Undo').click()
  await expect(app.field('Default duration')).toHaveValue('100')
  await expect(app.button('Undo')).toBeDisabled()
  await expect(app.problems).toHaveText([])
})

test('files are dragged into a new folder, duplicated, and trashed after a question', async ({ launch, folder }) => {
  const app = await openGame(launch, folder)
  await app.electron.evaluate(({ shell }) => {
    shell.trashItem = (path) => process.getBuiltinModule('node:fs/promises').rm(path, { recursive: true })
  })
  await app.file('cave.map.json').click({ button: 'right' })
  await app.page.getByRole('menuitem', { name: 'New folder' }).click()
  await app.type('File name', 'rooms')
  await expect(app.file('rooms')).toBeVisible()
  await app.file('cave.map.json').dragTo(app.file('rooms'))
  await expect(app.status).toContainText('Moved cave.map.json to rooms.')
  // The selection follows once the folder has been listed.
  await expect(app.page.getByRole('treeitem', { name: 'cave.map.json', level: 2, selected: true })).toBeVisible()
  await app.press('Mod+D')
  await expect(app.file('cave 2.map.json')).toHaveAttribute('aria-selected', 'true')
  await expect
    .poll(() => readFileSync(`${folder}/rooms/cave 2.map.json`, 'utf8'))
    .toContain('../sprites/actor0.sprite.json')
  await app.press('Delete')
  await expect(app.status).toHaveText('Moved cave 2.map.json to the trash.')
  await expect(app.button('Frame 1')).toBeVisible()

  await app.file('sprites').click()
  await app.press('Delete')
  await expect(app.page.getByRole('dialog')).toContainText('In use by cave.')
  await app.button('Move to trash').click()
  await expect(app.tab('actor0')).toBeHidden()
  await expect.poll(() => existsSync(`${folder}/sprites`)).toBe(false)
})

test('art that was moved outside is found, and one click repairs every document', async ({ launch, folder }) => {
  const app = await openGame(launch, folder)
  mkdirSync(`${folder}/assets`)
  renameSync(`${folder}/art`, `${folder}/assets/pictures`)
  await expect(app.problems).toHaveText([/^art It was moved to assets\/pictures.* 5 saved files/])
  await app.open('actor1.sprite.json')
  await expect(app.button('Frame 1')).toBeVisible()
  await app.button('Repair links').click()
  await expect(app.status).toHaveText('Repaired the links in 5 files.')
  await expect(app.problems).toHaveText([])
  expect(sourceOf(`${folder}/sprites/actor3.sprite.json`)).toBe('../assets/pictures/actor3')
})

test('art that cannot be found takes one Relink', async ({ launch, folder, scratch }) => {
  const app = await openGame(launch, folder)
  renameSync(`${folder}/art`, `${scratch}/shared art`)
  // A folder that goes while it is being read is at first reported by one of its frames.
  await expect(app.problems).toHaveText([/^actor0 /])
  await app.willChoose(`${scratch}/shared art/actor0`)
  await app.button('Relink…', app.problems).click()
  await expect(app.status).toHaveText('Relinked 5 documents.')
  await expect(app.problems).toHaveText([])
  await app.open('actor3.sprite.json')
  await expect(app.button('Frame 1')).toBeVisible()
  await app.open('cave.map.json')
  await expect(app.tab('cave')).toBeVisible()
  await expect(app.problems).toHaveText([])
  expect(sourceOf(`${folder}/sprites/actor3.sprite.json`)).toBe('../../shared art/actor3')
})

test('a save follows a document or a workspace that was moved outside, or else asks', async ({
  launch,
  folder,
  scratch,
}) => {
  const app = await openGame(launch, folder)
  const savedMs = (file) => readJson(file).animations[0].defaultDurationMs
  await app.type('Default duration', 200)
  await app.save()

  renameSync(`${folder}/sprites/actor0.sprite.json`, `${folder}/hero.sprite.json`)
  await app.type('Default duration', 300)
  await app.save()
  await expect(app.tab('hero')).toBeVisible()
  await expect
    .poll(() => [savedMs(`${folder}/hero.sprite.json`), sourceOf(`${folder}/hero.sprite.json`)])
    .toEqual([300, 'art/actor0'])
  // The offer outlasts the search that the save sets off, though the file's bytes have changed.
  await app.page.waitForTimeout(1500)
  await app.button('Repair links').click()
  await expect(app.problems).toHaveText([])

  renameSync(folder, `${scratch}/renamed`)
  await app.type('Default duration', 400)
  await app.save()
  expect([savedMs(`${scratch}/renamed/hero.sprite.json`), existsSync(folder)]).toEqual([400, false])
  await expect(app.page.getByRole('heading', { name: 'renamed' })).toBeVisible()

  await app.open('cave.map.json')
  for (const [from, to] of [
    [`${scratch}/renamed`, folder],
    [folder, `${scratch}/renamed`],
  ]) {
    renameSync(from, to)
    await expect(app.tab('cave')).toHaveAttribute('title', `${to}/cave.map.json`)
    await expect(app.problems).toHaveText([])
  }
  await app.tab('hero').click()

  cpSync(`${scratch}/renamed`, `${scratch}/copy`, { recursive: true })
  rmSync(`${scratch}/renamed`, { recursive: true })
  await app.type('Default duration', 500)
  await app.willChoose(`${scratch}/copy/hero.sprite.json`)
  await app.press('Mod+S')
  await app.button('Save as…', app.page.getByRole('dialog')).click()
  await expect.poll(() => savedMs(`${scratch}/copy/hero.sprite.json`)).toBe(500)
  expect(existsSync(`${scratch}/renamed`)).toBe(false)
})
