import { readdirSync, readFileSync } from 'node:fs'
import { TILED_GAME } from '#testing/formats/tiledProject'
import { expect, test, type Framefall } from './app'
import { writeFile } from './art'
import { keptIn, kill } from './crash'

const documentsIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => /\.\w+\.json$/.test(name))
    .sort()
const jsonIn = (file: string) => JSON.parse(readFileSync(file, 'utf8'))
const openTabs = ({ page }: Framefall) =>
  page.getByRole('navigation', { name: 'Open documents' }).getByRole('button', { name: /^Close / })

function writeGame(folder: string) {
  for (const [name, content] of Object.entries(TILED_GAME)) writeFile(`${folder}/${name}`, content)
}

async function selectBat(app: Framefall) {
  await app.page.getByText('things', { exact: true }).click()
  await app.page.getByRole('radio', { name: 'Objects', exact: true }).click()
  await app.page.getByRole('button', { name: /^Bat/ }).click()
}

test('Tiled maps share one tileset and their project’s types, now and after a restart', async ({ launch, folder }) => {
  writeGame(folder)
  const maps = `${folder}/maps`
  let app = await launch(`${maps}/vault.tmx`)
  await app.button('Use these answers').click()
  await expect(app.tab('vault')).toBeVisible()
  // Looking is no work, though a tileset and types have come with it.
  await app.press('Mod+W')
  await expect(openTabs(app)).toHaveCount(0)
  expect(documentsIn(maps)).toEqual([])

  await app.drop(`${maps}/hall.tmx`)
  await expect(app.tab('hall')).toBeVisible()
  await selectBat(app)
  await expect(app.field('health')).toHaveValue('3')
  await app.button('immune').click()
  await app.page.getByRole('menuitemcheckbox', { name: 'ice' }).click()
  await app.press('Escape')
  await app.export(`${folder}/out`)
  expect(jsonIn(`${folder}/out/hall.json`).layers[1].objects[0].properties).toMatchObject({ health: 3, immune: 7 })
  await app.save(`${maps}/hall.map.json`)
  expect(documentsIn(maps)).toEqual(['game.types.json', 'hall.map.json', 'rock.tileset.json'])
  await app.electron.close()

  const tileset = jsonIn(`${maps}/rock.tileset.json`)
  tileset.tiles.push({ tile: [2, 0], collision: 'oneWay' })
  writeFile(`${maps}/rock.tileset.json`, JSON.stringify(tileset))
  writeFile(`${folder}/rock.tsx`, TILED_GAME['rock.tsx'].replace('</tileset>', '<tile id="3" type="Stone"/></tileset>'))
  app = await launch(`${maps}/vault.tmx`)
  await app.button('Use these answers').click()
  await expect(app.tab('vault')).toBeVisible()
  await expect(openTabs(app)).toHaveCount(2)
  await app.tab('vault').click()
  await app.save(`${maps}/vault.map.json`)
  expect(documentsIn(maps)).toEqual(['game.types.json', 'hall.map.json', 'rock.tileset.json', 'vault.map.json'])
  expect(jsonIn(`${maps}/rock.tileset.json`).tiles.map(({ collision }) => collision)).toEqual([
    'blocked',
    'oneWay',
    'blocked',
  ])
})

test('a Tiled project is saved with one question, and a world can be looked at first', async ({ launch, folder }) => {
  writeGame(folder)
  const all = ['castle.world.json', 'game.types.json', 'hall.map.json', 'rock.tileset.json', 'vault.map.json']
  const app = await launch(`${folder}/maps/castle.world`)
  await app.button('Open without saving').click()
  // Its rooms are asked about together, by what their tiles' class says too.
  const step = app.page.getByRole('dialog', { name: 'What collides in these 2 maps?' })
  await step.getByRole('radiogroup', { name: 'Properties: solid' }).getByRole('radio', { name: 'One-way' }).check()
  await app.button('Use these answers').click()
  await expect(app.button('Undo')).toBeEnabled()
  await expect(app.page.getByText('vault', { exact: true }).first()).toBeVisible()
  await expect(openTabs(app)).toHaveCount(1)
  expect(documentsIn(`${folder}/maps`)).toEqual([])
  await app.save()
  expect(documentsIn(`${folder}/maps`)).toEqual(all)
  expect(jsonIn(`${folder}/maps/rock.tileset.json`).tiles).toEqual([
    { tile: [0, 0], type: 'Stone', collision: 'oneWay' },
  ])

  await app.drop(`${folder}/game.tiled-project`)
  await app.button('Import').click()
  await expect(app.file('hall.map.json')).toBeVisible()
  await expect.poll(() => documentsIn(`${folder}/game-framefall`)).toEqual(all)
})

test('an unsaved Tiled map comes back from a crash with the work on its tileset', async ({
  launch,
  folder,
  scratch,
}) => {
  writeGame(folder)
  const maps = `${folder}/maps`
  let app = await launch(`${maps}/vault.tmx`)
  // The step is never later than its map, whose tab it hides.
  await app.page.getByRole('navigation', { name: 'Open documents', includeHidden: true }).getByText('vault').waitFor()
  expect(await app.page.getByRole('dialog').count()).toBe(1)
  await expect(app.button('Use these answers')).toBeFocused()
  await app.press('Enter')
  await expect(app.tab('vault')).toBeVisible()
  await app.press('Mod+T')
  await app.type('Tileset name', '바위')
  await expect.poll(async () => (await keptIn(scratch)).rock?.name).toBe('바위')
  await kill(app)

  app = await launch()
  await app.button('Keep working').click()
  await expect(app.viewport('Map canvas')).toBeVisible()
  await app.save(`${maps}/vault.map.json`)
  await expect.poll(() => documentsIn(maps)).toEqual(['game.types.json', 'rock.tileset.json', 'vault.map.json'])
  expect(jsonIn(`${maps}/rock.tileset.json`).name).toBe('바위')
})
