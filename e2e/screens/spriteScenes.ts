import { png } from '#testing/images'
import { sheetOf } from '#testing/sprites/artEdits'
import { expect } from '../app'
import { writeFile } from '../art'
import { knightRows, sampleImage, writePack } from './art'
import type { Scene, Studio } from './Studio'

const chooseAnimation = (app: Studio, name: string) => app.button(name, app.control('region', 'Animations')).click()

export const droppedSheets: Scene = async ({ launch, folder }) => {
  const app = await launch()
  const rows = await knightRows()
  await app.drop(
    writeFile(
      `${folder}/knight.png`,
      png(
        sheetOf(
          [1, 6, 7, 8].flatMap((row) => rows[row]),
          6,
        ),
      ),
    ),
  )
  await expect(app.button('Pause')).toBeVisible()
  await app.show('sheet')
  await app.press('Mod+A')
  await app.showPopup('naming-directions', () => app.menu('Sprite', 'Animate with rows as directions'))
  await app.button('Add notify').click()
  await app.type('Notify name', 'step')
  await app.showPopup('unsaved', () => app.button('Close knight').click())

  await app.drop(writeFile(`${folder}/things.png`, png(await sampleImage('quest/art/things.png'))))
  await expect(app.control('group', 'Ways to cut this image')).toBeVisible()
  await app.show('slicing')
}

export const pack: Scene = async ({ launch, folder }) => {
  const app = await launch()
  await app.drop(await writePack(`${folder}/castle pack`))
  await app.button('red knight').click()
  await expect(app.button('tank').locator('img')).toBeVisible()
  await app.show('pack')
}

export const tankAndHero: Scene = async ({ launch }) => {
  const app = await launch()
  const { clock } = app.page
  await clock.install()
  await app.openSample()
  await app.open('tank.sprite.json')
  await app.button('Pause').click()
  await app.show('sprite-note')
  await app.dismissNote()
  await app.button('reloading on frames 3 to 6').click()
  await app.show('timing')
  await app.button('Play').click()
  await app.withStillClock(async () => {
    await app.press('Home')
    await app.button('Clear the log').click()
    await app.button('1 s spike').click()
    await clock.runFor(1050)
    await app.button('Pause').click()
    await app.button('shell on frame 2').click()
    await clock.runFor(100)
  })
  await app.control('region', 'Events').getByText('shell', { exact: true }).scrollIntoViewIfNeeded()
  await app.show('spike')

  await app.open('hero.sprite.json')
  await app.dismissNote()
  await app.choose('Pose')
  await app.press('D')
  await app.button('Frame 1').click()
  await app.show('directions')
  await app.choose('Slices')
  await app.show('frame-folder')
}

export const knight: Scene = async ({ launch }) => {
  const app = await launch()
  await app.openSample()
  await app.open('knight.sprite.json')
  await app.dismissNote()
  await chooseAnimation(app, 'jump')
  await app.button('jump on frame 0').click()
  await app.show('sounds-and-effects')

  await chooseAnimation(app, 'attack1')
  await app.button('Frame 1').click()
  await app.choose('Pose')
  await app.button('Enlarge the preview').click()
  await app.page.getByRole('complementary').last().getByRole('button', { name: /^hit/ }).first().click()
  await app.show('boxes')
  await app.button('Enlarge the preview').click()

  await app.menu('Animation', 'Show the graph')
  await app.choose('Table')
  await app.show('transition-table')
  await app.choose('Diagram')
  await app.show('transitions')
  await app.button('Back to the sheet').click()

  await app.menu('View', 'Frame data')
  await app.button('Pause the combo').click()
  await app.show('frame-data')
  await app.button('Close the frame data').click()

  await app.showPopup('export', async () => {
    await app.press('Mod+Shift+E')
    await app.select('Format', 'Phaser')
    await expect(app.page.getByRole('dialog').getByText('knight.json')).toBeVisible()
  })
  await app.showPopup('sprite-menu', () => app.control('menuitem', 'Sprite').click())
  await app.showPopup('reskin', () => app.menu('Sprite', 'Apply another sprite’s work…'))
  await app.menu('Sprite', 'New variant')
  await expect(app.button('Follows knight')).toBeVisible()
  await app.show('variant')
}

export const changingArt: Scene = async ({ launch, folder }) => {
  const rows = await knightRows()
  const [attack, thrust] = [rows[6], rows[8]]
  const app = await launch()
  await app.drop(writeFile(`${folder}/attack 32x32.png`, png(sheetOf(attack))))
  await app.button('Frame 1').click()
  await app.type('Duration', 250)
  await app.press('N')
  await app.type('Notify name', 'hit')
  // The window keeps a picture of the drawing once the edits have paused, with no sign of it.
  await app.page.waitForTimeout(1500)
  const redrawn = [attack[0], thrust[0], rows[2][0], attack[3], thrust[3]]
  writeFile(`${folder}/attack 32x32.png`, png(sheetOf(redrawn)))
  await expect(app.button('Review…')).toBeVisible()
  await app.show('to-review')
  await app.showPopup('changing-art', () => app.button('Review…').click())
}
