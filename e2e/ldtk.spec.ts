import { existsSync, readdirSync, readFileSync } from 'node:fs'
import {
  castle,
  entity,
  grid,
  layer,
  layerDef,
  level,
  MOSS,
  project,
  ROCK,
  ROCK_IMAGE,
  THINGS,
  values,
  WALLS,
  wallsDef,
} from '#testing/formats/ldtk'
import { zipOf } from '#testing/formats/zip'
import { expect, test } from './app'
import { writeFile } from './art'

const FILES = { ...castle(), 'rock.png': ROCK_IMAGE }
const DOCUMENTS = ['Hall.map.json', 'Rock.tileset.json', 'Vault.map.json', 'castle.types.json', 'castle.world.json']

test('an LDtk project is saved with one question, opens as one tab, and is never imported over', async ({
  launch,
  folder,
}) => {
  for (const [name, content] of Object.entries({ ...FILES, ...castle('keep') })) writeFile(`${folder}/${name}`, content)
  const app = await launch()
  await app.drop(`${folder}/castle.ldtk`)
  await expect(app.button('Import')).toBeVisible()
  // A question that another takes the place of is cancelled, and can be asked again.
  await app.drop(`${folder}/keep.ldtk`)
  await expect(app.page.getByRole('dialog', { name: 'Import keep.ldtk' })).toBeVisible()
  await app.drop(`${folder}/castle.ldtk`)
  await expect(app.page.getByRole('dialog', { name: 'Import castle.ldtk' })).toBeVisible()
  await app.button('Import').click()
  // Its levels are saved and closed, and their values are asked about together.
  const step = app.page.getByRole('dialog', { name: 'What collides in these 2 maps?' })
  await step.getByRole('radiogroup', { name: 'Values: Collisions.rock' }).getByRole('radio', { name: 'Hazard' }).check()
  await app.button('Use these answers').click()
  await expect.poll(() => existsSync(`${folder}/castle-framefall/framefall.json`)).toBe(true)
  expect(readFileSync(`${folder}/castle-framefall/Rock.tileset.json`, 'utf8')).toContain('"hazard"')
  const tabs = app.page.getByRole('navigation', { name: 'Open documents' })
  await expect(tabs.getByRole('button', { name: /^Close / })).toHaveCount(1)
  await expect(app.tab('castle')).toBeVisible()
  await expect(app.problems).toHaveText([/are pinned/])
  const imported = `${folder}/castle-framefall`
  expect(
    readdirSync(imported)
      .filter((name) => name.endsWith('.json') && name !== 'framefall.json')
      .sort(),
  ).toEqual(DOCUMENTS)

  const edited = readFileSync(`${imported}/Vault.map.json`, 'utf8').replace('"Things"', '"Doors"')
  writeFile(`${imported}/Vault.map.json`, edited)
  await app.drop(`${folder}/castle/Vault.ldtkl`)
  await app.button('Open the earlier import').click()
  await expect(app.tab('Vault')).toBeVisible()
  await expect(app.page.getByText('Doors', { exact: true })).toBeVisible()

  await app.drop(`${folder}/castle.ldtk`)
  await app.button('Import again').click()
  await expect.poll(() => readdirSync(folder)).toContain('castle-framefall 2')
  expect(readFileSync(`${imported}/Vault.map.json`, 'utf8')).toBe(edited)
})

test('an LDtk project can be looked at without a file being written, and one save keeps it all', async ({
  launch,
  folder,
}) => {
  for (const [name, content] of Object.entries(FILES)) writeFile(`${folder}/${name}`, content)
  const app = await launch(`${folder}/castle/Vault.ldtkl`)
  await app.button('Open without saving').click()
  await app.button('Use these answers').click()
  await expect(app.problems).toHaveText([/are pinned/])
  const documents = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.json'))
      .sort()
  expect(documents()).toEqual([])
  await app.press('Mod+S')
  await expect.poll(documents).toHaveLength(DOCUMENTS.length)
})

test('an LDtk project opens from a ZIP, and a damaged one is refused before any question', async ({
  launch,
  folder,
}) => {
  writeFile(`${folder}/cut.ldtk`, castle()['castle.ldtk'].slice(0, 500))
  writeFile(`${folder}/game.zip`, zipOf(FILES))
  const app = await launch(`${folder}/cut.ldtk`)
  await expect(app.problems).toHaveText([/^cut\.ldtk .*cut short/])
  await app.drop(`${folder}/game.zip`)
  await app.button('Import').click()
  await app.button('Cancel', app.page.getByRole('dialog', { name: /^What collides/ })).click()
  await expect(app.tab('castle')).toBeVisible()
  await expect.poll(() => readdirSync(`${folder}/game/castle-framefall`).sort()).toEqual(DOCUMENTS)
})

test('a spike that is placed in an imported level hurts, and the game can have its tags and its picture', async ({
  launch,
  folder,
}) => {
  const art = { tileRect: { tilesetUid: ROCK, x: 8, y: 0, w: 8, h: 8 }, width: 8, height: 8 }
  const defs = {
    entities: [{ uid: 20, identifier: 'Spike', color: '#FF0000', tags: ['sharp'], ...art }],
    layers: [
      layerDef(THINGS, 'Things', 'Entities'),
      layerDef(MOSS, 'Oil', 'IntGrid', { intGridValues: values('oil') }),
      wallsDef(),
    ],
  }
  const layers = (...entityInstances) => [
    layer(THINGS, { entityInstances }),
    layer(MOSS, grid('....', '....')),
    layer(WALLS, grid('....', '1111')),
  ]
  const levels = [level('Title', layers()), level('Pit', layers(entity('Spike', 'first')), { uid: 1 })]
  const pits = JSON.stringify(project(defs, levels, { worldLayout: 'LinearHorizontal' }))
  for (const [name, content] of Object.entries({ ...FILES, 'pits.ldtk': pits })) writeFile(`${folder}/${name}`, content)
  const app = await launch(`${folder}/castle.ldtk`)
  await app.button('Import').click()
  await app.button('Use these answers').click()
  await expect.poll(() => existsSync(`${folder}/castle-framefall/framefall.json`)).toBe(true)
  await expect(app.problems).toHaveText([/are pinned/])

  await app.drop(`${folder}/pits.ldtk`)
  await app.button('Import').click()
  await expect(app.control('combobox', 'Map to show')).toHaveText('Pit')
  await app.button('Use these answers').click()
  await expect.poll(() => existsSync(`${folder}/pits-framefall/framefall.json`)).toBe(true)
  await expect(app.problems).toHaveCount(0)

  await app.button('Title').dblclick()
  await expect(app.button('rock')).toBeVisible()
  for (const [layerName, tool] of [
    ['Things', 'Select objects'],
    ['Oil', 'Brush'],
  ]) {
    await app.button(layerName).click()
    await expect(app.button(tool)).toHaveAttribute('aria-pressed', 'true')
  }
  // The layer that is current already gives the brush back too.
  await app.button('Select objects').click()
  await app.button('Oil').click()
  await expect(app.button('Brush')).toHaveAttribute('aria-pressed', 'true')
  await app.button('Place a type').click()
  await expect(app.button('Spike')).toBeVisible()
  await app.type('Find a type', 'sharp')
  await app.stroke('Map canvas', [[20, 4]])

  await app.button('Export…').click()
  await app.button('Export').click()
  await expect(app.status).toContainText('Exported')
  const exported = JSON.parse(readFileSync(`${folder}/pits-framefall/export/Title.json`, 'utf8'))
  expect(exported.layers.flatMap(({ objects = [] }) => objects)).toMatchObject([
    { type: 'Spike', x: 16, y: 0, shape: 'tile', collision: 'hazard', tags: ['sharp'] },
  ])
})
