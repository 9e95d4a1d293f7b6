import { readFileSync } from 'node:fs'
import iconv from 'iconv-lite'
import * as ase from '#testing/formats/aseprite'
import { zipOf } from '#testing/formats/zip'
import { png } from '#testing/images'
import { copySample } from '#testing/sample'
import { expect } from '../app'
import { writeFile } from '../art'
import { keptIn, kill } from '../crash'
import { CANVAS } from '../mapCanvas'
import { knightRows } from './art'
import type { Scene } from './Studio'

export const welcome: Scene = async ({ launch }) => {
  const app = await launch()
  await app.show('welcome')
  await app.showPopup('help', () => app.press('F1'))
  await app.showPopup('about', () => app.menu('Help', 'About Framefall'))
  await app.showPopup('file-menu', () => app.control('menuitem', 'File').click())
}

export const workspace: Scene = async ({ launch }) => {
  const app = await launch()
  await app.openSample()
  await app.open('project.types.json')
  await app.button('boots').first().click()
  for (const [name, kind] of Object.entries({ price: 'Number', title: 'Text', glow: 'Colour', secret: 'On/off' })) {
    await app.button('Add a field').click()
    await expect(app.field('Field name').last()).toBeFocused()
    await app.page.keyboard.type(`${name}\n`)
    await app.select('Kind', kind, app.control('group', name))
  }
  await app.show('types')

  await app.open('knight.sprite.json')
  await app.dismissNote()
  await app.button('run', app.control('region', 'Animations')).click()
  await app.button('step on frame 0').click()
  await app.press('Shift+F12')
  await expect(app.control('navigation', 'Uses').getByRole('button').first()).toBeVisible()
  await app.show('uses')
  await app.file('quest').click()
  await app.press('Mod+B')
  await app.show('workspace')
  await app.button('Close the thumbnails').click()
  await app.showPopup('palette', () => app.press('Mod+K'))
  await app.showPopup('open-by-name', () => app.press('Mod+P'))
  await app.showPopup('export-all', () => app.menu('File', 'Export all…'))
}

export const mergeAndCrash: Scene = async ({ launch, folder, scratch }) => {
  const file = `${copySample(`${folder}/Sample`)}/quest/crypt.map.json`
  const app = await launch(`${folder}/Sample`)
  await app.open('crypt.map.json')
  await app.press('S')
  await app.stroke(CANVAS, [[400, 88]])
  await app.press('Shift+ArrowLeft')
  const theirs = readFileSync(file, 'utf8').replace('"x":392', '"x":424')
  writeFile(file, theirs)
  await expect(app.button('Take all ours')).toBeVisible()
  await app.show('merging')

  await app.press('Shift+ArrowLeft')
  await expect.poll(() => keptIn(scratch).then(Object.keys)).toContain('crypt')
  await kill(app)
  const again = await launch()
  await expect(again.control('dialog', 'Your unsaved work is back')).toBeVisible()
  await again.show('recovery')
}

export const oddFiles: Scene = async ({ launch, folder }) => {
  const [idle, run] = await knightRows()
  const app = await launch()
  const layers = ['body', 'guide', 'plume'].map((name) => ase.layer({ name }))
  const frames = idle.map((image, at) => [...(at === 0 ? layers : []), ase.cel(0, image)])
  await app.drop(writeFile(`${folder}/knight.aseprite`, ase.aseprite(frames, { width: 32, height: 32 })))
  await app.choose('Slices')
  await app.control('switch', 'Draw plume').scrollIntoViewIfNeeded()
  await app.show('import-options')

  const german = run.map((image, at) => ({ name: iconv.encode(`Tür/walk_${at}.png`, 'CP850'), content: png(image) }))
  await app.drop(writeFile(`${folder}/art.zip`, zipOf(german)))
  await expect(app.button('Other readings…')).toBeVisible()
  await app.drop(writeFile(`${folder}/cut.gif`, 'GIF8'))
  await expect(app.problems.filter({ hasText: 'cut.gif' })).toBeVisible()
  await app.show('problems')
  await app.showPopup('zip-names', () => app.button('Other readings…').click())
}
