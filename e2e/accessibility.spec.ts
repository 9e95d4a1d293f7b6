import { cpSync, readFileSync } from 'node:fs'
import { dirname } from 'pathe'
import { FIXTURES } from '#testing/fixtures'
import { castle } from '#testing/formats/ldtk'
import { copySample } from '#testing/sample'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { keptIn, kill } from './crash'
import { audit, POPUPS } from './screens/axe'

test('axe finds nothing serious on any screen, in either theme', async ({ launch, folder, scratch }) => {
  test.slow()
  copySample(folder)
  let app = await launch()
  const { page } = app
  async function auditPopup(name: string, open: () => Promise<unknown>) {
    await open()
    await expect(page.locator(POPUPS).first()).toBeVisible()
    await audit(page, name)
    await app.press('Escape')
    await expect(page.locator(POPUPS)).toHaveCount(0)
  }
  async function auditPages(...names: string[]) {
    for (const name of names) {
      await page.getByRole('radio', { name, exact: true }).click()
      await audit(page, name)
    }
  }

  await audit(page, 'welcome')
  await auditPopup('shortcuts', () => app.press('F1'))
  await auditPopup('about', () => app.menu('Help', 'About Framefall'))
  await auditPopup('new map', () => app.press('Mod+N'))

  await app.drop(folder)
  await app.file('hero.sprite.json').dblclick()
  await app.button('Pause').click()
  await app.file('tank.sprite.json').dblclick()
  await expect(page.getByRole('region', { name: 'Events' })).toContainText('shell')
  await app.button('Pause').click()
  await page.locator('[data-lane=shell]').getByRole('button').last().click()
  await app.button('Add a sound or an effect').click()
  await app.select('Sprite to play as an effect', 'hero')
  await auditPages('Timing', 'Pose', 'Slices')
  await app.button('Undo').click()
  await app.menu('Sprite', 'Add a box around the art')
  await app.type('Box name', 'hit')
  await app.press('Shift+M')
  await audit(page, 'a box’s lane, and root motion')
  await app.press('Escape')
  await app.menu('View', 'Frame data')
  await app.button('Pause the combo').click()
  await app.button('Keep as a test').click()
  await audit(page, 'frame data')
  await app.button('Close the frame data').click()
  for (let step = 0; step < 3; step++) await app.button('Undo').click()
  await page.getByRole('radio', { name: 'Slices' }).click()
  await app.menu('Animation', 'Make a top-down graph')
  await app.button('Add a transition').click()
  await auditPages('Diagram', 'Table')
  await auditPopup('sources', () => app.button('From').click())
  await app.press('Mod+Z')
  await app.press('Mod+Z')
  await app.button('Back to the sheet').click()
  await auditPopup('sprite menu', () => page.getByRole('menuitem', { name: 'Sprite' }).click())
  await auditPopup('list', () => page.getByRole('combobox', { name: 'Frame rate' }).click())
  await auditPopup('palette', () => app.press('Mod+K'))
  await auditPopup('reskin', () => app.menu('Sprite', 'Apply another sprite’s work…'))
  await auditPopup('export', async () => {
    await app.press('Mod+Shift+E')
    await expect(page.getByRole('dialog').getByText('tank.json')).toBeVisible()
  })

  await app.drop(writeFile(`${folder}/slime (16x16).png`, blockSheet(3, 2)), writeFile(`${folder}/cut.gif`, 'GIF8'))
  await expect(app.problems).toHaveCount(1)
  await app.press('Mod+A')
  await auditPopup('directions', () => app.menu('Sprite', 'Animate with rows as directions'))
  await app.tab('hero').click()
  await audit(page, 'a frame folder, and a problem')

  await app.file('cave.map.json').dblclick()
  await auditPages('Layer', 'Map', 'Terrains', 'Objects')
  await app.button('← Just out of reach').click()
  await app.button('Add a property').click()
  await page.getByRole('menuitem', { name: 'Object reference' }).click()
  await expect(app.field('Property name')).toBeFocused()
  await app.press('Enter')
  await auditPopup('object picker', () => app.button('Value').click())
  await app.press('B')
  await app.press('Shift+R')
  await expect(page.getByText('surfaces reachable')).toBeVisible()
  await auditPages('Playtest')
  await app.select('Feel', 'Metroidvania')
  await auditPages('Workspace')
  await app.press('Mod+Z')
  await auditPopup('view menu', () => page.getByRole('menuitem', { name: 'View' }).click())
  await auditPopup('resize', () => app.menu('Map', 'Resize map…'))
  await app.willChoose(`${folder}/art/tank.png`)
  await auditPopup('add tileset', () => app.menu('Tileset', 'Add a tileset image…'))
  await app.menu('Layer', 'Rules from a tile layout…')
  await app.stroke('Tileset to drag over', [
    [8, 8],
    [40, 24],
  ])
  await expect(app.button('Make the rules')).toBeEnabled()
  await audit(page, 'tile layout')
  await app.button('Make the rules').click()
  await app.press('U')
  await app.button('New rule').click()
  await app.button('More settings').click()
  await audit(page, 'rules')
  await app.button('Close the rule editor').click()
  await app.press('Enter')
  await expect(page.getByRole('list', { name: 'Keys' })).toBeVisible()
  await audit(page, 'play')
  await app.press('Escape')
  await app.press('Mod+T')
  await app.press('Mod+A')
  await app.select('Collision', 'Blocked, in part')
  await audit(page, 'tileset')
  await app.press('Mod+T')
  await app.menu('Layer', 'New rule layer')
  await auditPages('Layer', 'Pins')
  await auditPopup('unsaved work', () => app.button('Close cave').click())

  await expect.poll(() => keptIn(scratch).then(Object.keys)).toContain('cave')
  await kill(app)
  app = await launch()
  await expect(app.page.getByRole('dialog', { name: 'Your unsaved work is back' })).toBeVisible()
  await audit(app.page, 'recovery')
})

test('nor on the screens that are about a whole game', async ({ launch, folder }) => {
  cpSync(FIXTURES, folder, { recursive: true })
  const file = `${folder}/v2/typed/arena.map.json`
  const app = await launch(dirname(file))
  const { page } = app
  await app.open('project.types.json')
  await app.press('Shift+F12')
  await expect(app.button('arena')).toBeVisible()
  await audit(page, 'types, and their uses')
  await app.button('Choose a tile…').click()
  await expect(page.getByRole('dialog')).toBeVisible()
  await audit(page, 'a type’s tile')
  await app.press('Escape')

  await app.open('arena.map.json')
  await app.button('Place a type').click()
  await app.button('Boots').click()
  await expect(page.getByRole('button', { name: 'boots', exact: true })).toHaveAttribute('aria-current', 'true')
  await app.stroke('Map canvas', [[4, 4]])
  await expect(app.button('Double jump')).toBeVisible()
  await audit(page, 'the type palette, and a pickup')
  await page.getByRole('radio', { name: 'List', exact: true }).click()
  await page.getByRole('radio', { name: 'Objects', exact: true }).click()
  await app.button('boss').click()
  await app.type('hp', 60)
  writeFile(file, readFileSync(file, 'utf8').replace('"value":50', '"value":70'))
  await expect(app.button('Take all ours')).toBeVisible()
  await audit(page, 'fields, and a conflict')

  for (const [name, content] of Object.entries(castle())) writeFile(`${folder}/${name}`, content)
  await app.drop(`${folder}/castle.ldtk`)
  await expect(app.button('Import')).toBeVisible()
  await audit(page, 'importing from LDtk')
  await app.button('Import').click()
  // Its folder becomes the workspace, in place of the one with the conflict.
  await app.button('Don’t save').click()
  await expect(app.button('Use these answers')).toBeVisible()
  await audit(page, 'the collision step')
  await app.press('Escape')

  await app.drop(`${folder}/v2/tiled/game.types.json`)
  await app.button('Bat').click()
  await audit(page, 'a class from Tiled')
  await app.button('Immune').first().click()
  await audit(page, 'an enum of flags')

  for (const keys of ['Shift+F7', 'Mod+P', 'Mod+B']) {
    await app.press(keys)
    await expect(page.locator(POPUPS).first()).toBeVisible()
    await audit(page, keys)
    await app.press('Escape')
  }
})

test('nor in a world', async ({ launch, folder }) => {
  cpSync(`${FIXTURES}/v2/world`, folder, { recursive: true })
  const app = await launch(folder, `${folder}/castle.world.json`)
  await app.button('tower').click()
  await expect(app.field('Room name')).toHaveValue('tower')
  await audit(app.page, 'world')
})

test('nor in the settings of a hexagonal map', async ({ launch }) => {
  const app = await launch()
  await app.button('New map…').click()
  await app.select('Orientation', 'Hexagonal')
  await audit(app.page, 'new hexagonal map')
  await app.button('Create map').click()
  await app.page.getByRole('radio', { name: 'Map', exact: true }).click()
  await expect(app.field('Side length')).toBeVisible()
  await audit(app.page, 'hexagonal map')
})
