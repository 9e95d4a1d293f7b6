// Each job changes several files, and is killed after the first. With FRAMEFALL_EVERY_KILL=1, after each in turn.

import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { range } from 'es-toolkit'
import { documentKindOf } from '#shared/project/documents'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { FIXTURES } from '#testing/fixtures'
import { castle, ROCK_IMAGE } from '#testing/formats/ldtk'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'
import { keptIn, kill, killDuring } from './crash'
import { filesOf, NAMES } from './pack'

const documentsIn = (folder: string) => readdirSync(folder).filter(documentKindOf).sort()
const textOf = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '')

function testKills(title: string, fileCount: number, body: (fixtures, count: number) => Promise<void>) {
  for (const count of range(1, 1 + (process.env.FRAMEFALL_EVERY_KILL ? fileCount : 1)))
    test(`killed after file ${count}, ${title}`, ({ launch, folder, scratch }) =>
      body({ launch, folder, scratch }, count))
}

/** Once the next start would open the same. */
async function open(launch, workspace: string, name: string, scratch: string): Promise<Framefall> {
  const app = await launch(workspace, `${workspace}/${name}`)
  await expect.poll(() => textOf(`${scratch}/user-data/session.json`)).toContain(name)
  await expect(app.page.getByRole('treeitem').first()).toBeVisible()
  return app
}

async function openGame(launch, folder: string, scratch: string) {
  await writeWholeGame(folder, 3)
  writeFile(`${folder}/framefall.json`, '{ "version": 1 }')
  return open(launch, folder, 'sprites/actor0.sprite.json', scratch)
}

testKills('a rename reaches open and closed alike', 1, async ({ launch, folder, scratch }, count) => {
  let app = await openGame(launch, folder, scratch)
  const placed = () => readJson(`${folder}/cave.map.json`).layers[1].objects[0].shape.animation
  await app.button('idle').dblclick()
  await killDuring(app, folder, count, () => app.type('Animation name', 'rest'))

  app = await launch()
  await app.button('Keep working').click()
  await app.save()
  expect([readJson(`${folder}/sprites/actor0.sprite.json`).animations[0].name, placed()]).toEqual(['rest', 'rest'])

  await test.step('and is given up in both after a later kill', async () => {
    await app.button('rest').dblclick()
    await app.type('Animation name', 'nap')
    await expect(app.status).toContainText('Renamed')
    await kill(app)
    app = await launch()
    await app.button('Discard the changes').click()
    await expect.poll(placed).toBe('rest')
    await expect(app.button('rest')).toBeVisible()
  })
})

testKills('a field is renamed in its type and in every instance', 2, async ({ launch, folder, scratch }, count) => {
  cpSync(FIXTURES, folder, { recursive: true })
  const typed = `${folder}/v2/typed`
  const app = await open(launch, typed, 'project.types.json', scratch)
  await app.button('hit').click()
  await killDuring(app, folder, count, () =>
    app.type('Field name', 'power', app.page.getByRole('group', { name: 'damage' })),
  )

  await (await launch()).button('Keep working').click()
  expect(textOf(`${typed}/project.types.json`)).toContain('"power"')
  expect(textOf(`${typed}/hero.sprite.json`)).toContain('{"power":3}')
})

testKills('a project is imported whole', 5, async ({ launch, folder }, count) => {
  for (const [name, content] of Object.entries({ ...castle(), 'rock.png': ROCK_IMAGE }))
    writeFile(`${folder}/${name}`, content)
  const app = await launch(`${folder}/castle.ldtk`)
  await expect(app.button('Import')).toBeVisible()
  await killDuring(app, folder, count, () => app.button('Import').click())

  await expect((await launch()).problems).toHaveText([/had been interrupted/])
  expect(readdirSync(`${folder}/castle-framefall`).sort()).toEqual([
    'Hall.map.json',
    'Rock.tileset.json',
    'Vault.map.json',
    'castle.types.json',
    'castle.world.json',
  ])
})

testKills('a pack keeps its review, and is saved whole', 6, async ({ launch, folder, scratch }, count) => {
  for (const { name, content } of filesOf(NAMES)) writeFile(`${folder}/${name}`, content)
  let app = await launch(folder)
  await app.page.getByRole('checkbox', { name: 'Save bat' }).uncheck()
  await app.button('cat').click()
  await app.type('Sprite name', 'lynx')
  const kept = `${scratch}/user-data/review.json`
  await expect.poll(() => textOf(kept)).toContain('lynx')
  await kill(app)

  app = await launch()
  await expect(app.button('lynx')).toBeVisible()
  await killDuring(app, folder, count, () => app.button('Save 6 sprites').click())

  app = await launch()
  await expect(app.problems).toHaveText([/had been interrupted/])
  expect(documentsIn(folder)).toEqual(['dog', 'elf', 'fox', 'imp', 'lynx', 'orc'].map((name) => `${name}.sprite.json`))
  expect(existsSync(kept)).toBe(false)
})

testKills('a move is finished, and unsaved work follows it', 3, async ({ launch, folder, scratch }, count) => {
  let app = await openGame(launch, folder, scratch)
  await app.type('Default duration', 250)
  await expect.poll(async () => (await keptIn(scratch)).actor0?.animations[0].defaultDurationMs).toBe(250)
  await app.file('sprites').click()
  await app.press('F2')
  await killDuring(app, folder, count, () => app.type('File name', 'cast'))

  app = await launch()
  const file = `${folder}/cast/actor0.sprite.json`
  await expect(app.page.getByRole('dialog').getByRole('listitem')).toHaveAttribute('title', file)
  await app.button('Keep working').click()
  await app.save()
  expect([readJson(file).animations[0].defaultDurationMs, existsSync(`${folder}/sprites`)]).toEqual([250, false])
  expect(textOf(`${folder}/cave.map.json`)).toContain('cast/actor0.sprite.json')
})

testKills('a world’s save loses no room', 2, async ({ launch, folder, scratch }, count) => {
  cpSync(`${FIXTURES}/v2/world`, folder, { recursive: true })
  let app = await open(launch, folder, 'castle.world.json', scratch)
  await app.button('tower', app.page.getByRole('navigation', { name: 'The world’s rooms' })).click()
  // The rooms are read after the world shows.
  await expect(app.button('Play the world from its start')).toBeEnabled()
  await app.press('Mod+D')
  await expect.poll(async () => Object.keys(await keptIn(scratch)).sort()).toEqual(['castle', 'tower 2'])
  await killDuring(app, folder, count, () => app.press('Mod+S'))

  app = await launch()
  await app.button('Keep working').click()
  await app.save()
  expect(textOf(`${folder}/castle.world.json`)).toContain('tower 2.map.json')
  expect(documentsIn(folder).filter((name) => name.startsWith('tower'))).toEqual(['tower 2.map.json', 'tower.map.json'])
})

testKills('the next export of a workspace makes it whole', 11, async ({ launch, folder, scratch }, count) => {
  let app = await openGame(launch, folder, scratch)
  await app.press('F7')
  await app.type('Folder', 'web')
  await killDuring(app, `${folder}/web`, count, () => app.button('Export all').click())

  app = await launch()
  await expect(app.tab('actor0')).toBeVisible()
  await app.press('F7')
  await expect(app.status).toContainText('Exported to web')
  await app.press('F7')
  await expect(app.status).toHaveText('Exported to web: 0 written, 10 unchanged.')
  await expect(app.problems).toHaveCount(0)
  expect(readdirSync(`${folder}/web`).filter((name) => name.endsWith('.tmp'))).toEqual([])
})
