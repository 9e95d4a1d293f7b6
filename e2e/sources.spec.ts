import { renameSync, rmSync } from 'node:fs'
import { expect, test, type Framefall } from './app'
import { blockSheet, writeFile } from './art'
import { animate, showSlicesPage, watchSprite, workOnFrame } from './savedSprite'

/** Writes the files 0.png, 1.png… with these looks. */
function writeFrames(folder: string, ...looks: number[]) {
  looks.forEach((look, index) => writeFile(`${folder}/${index}.png`, blockSheet(1, 1, look)))
}

const tiles = (app: Framefall) => app.page.getByRole('group', { name: 'Contact sheet' }).getByRole('button')
const thumbnail = (app: Framefall, number: number) =>
  app.button(`Slice ${number}`).locator('[data-thumbnail][style*=url]').getAttribute('style')

test('work follows its picture while the artist changes a frame folder', async ({ launch, folder }) => {
  const swing = `${folder}/hero/swing`
  writeFrames(swing, 0, 1, 2)
  writeFrames(`${folder}/hero/idle`, 8, 9)
  const app = await launch(`${folder}/hero`)
  await app.button('swing', app.page.getByRole('region', { name: 'Animations' })).click()
  await workOnFrame(app, 1, 250)
  const { saved, check } = await watchSprite(app, `${folder}/hero.sprite.json`)
  const expectSwing = async (durations, frame) => {
    await expect(tiles(app)).toHaveCount(2 + durations.length)
    expect((await saved()).played.swing).toMatchObject({ durations, notifies: [{ name: 'hit', frame }] })
  }

  writeFrames(swing, 0, 9, 2)
  await expect.poll(() => thumbnail(app, 3)).toBe(await thumbnail(app, 1))
  await expectSwing([100, 250, 100], 1)
  writeFrames(swing, 0, 9, 2, 3)
  await expectSwing([100, 250, 100, 100], 1)
  writeFrames(swing, 0, 5, 9, 2, 3)
  await expectSwing([100, 100, 250, 100, 100], 2)

  rmSync(`${swing}/2.png`)
  const strays = app.page.getByRole('region', { name: 'Set aside' })
  await expect(strays).toContainText('"hit", 250 ms')
  await check(() => app.button('Discard').click(), { strays: 0, played: { swing: { notifies: [] } } })
  await app.press('Mod+Z')
  await app.button('Frame 3').click()
  await check(() => app.button('Put on the selected frame').click(), { strays: 0 })
  await expectSwing([100, 100, 100, 250], 3)
  await expect(app.problems).toHaveCount(0)

  await app.button('Slice 1').click()
  await app.button('Slice 3').click({ modifiers: ['Shift'] })
  await app.button('Slice 0').click({ modifiers: ['ControlOrMeta'] })
  await expect(app.field('Selected slices')).toHaveValue('1-3,0')
  await app.button('Slice 2').dragTo(app.button('Slice 4'))
  await expect(app.field('Selected slices')).toHaveValue('2-4')

  renameSync(`${folder}/hero`, `${folder}/knight`)
  const sources = app.page.getByRole('region', { name: 'Sources' })
  await expect(sources).toContainText('knight6 slices')
  await expectSwing([100, 100, 100, 250], 3)
})

test('a sheet that cannot be found is relinked, and its work is applied to a reskin', async ({
  launch,
  folder,
  scratch,
}) => {
  const app = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(4)))
  await animate(app, 'swing', '2,1')
  await animate(app, 'fall', '3')
  await app.button('swing').click()
  await workOnFrame(app, 1, 250)
  await app.save(`${folder}/hero.sprite.json`)
  await app.press('Mod+W')
  renameSync(`${folder}/hero (16x16).png`, `${scratch}/moved.png`)

  await app.drop(`${folder}/hero.sprite.json`)
  const pane = app.page.getByRole('region', { name: 'Slices' })
  await expect(pane).toContainText('hero (16x16).png is missing')
  await app.willChoose(`${scratch}/moved.png`)
  await app.button('Relink…', pane).click()
  await expect(app.viewport('Sheet')).toBeVisible()
  await expect(app.problems).toHaveCount(0)
  await app.press('Mod+Z')
  await expect(pane).toContainText('is missing')
  await app.press('Mod+Shift+Z')
  await expect(app.viewport('Sheet')).toBeVisible()

  writeFile(`${scratch}/moved.png`, blockSheet(5))
  await showSlicesPage(app)
  await expect(app.button('16×16: 5 slices, margin 0,0, spacing 0,0')).toHaveAttribute('aria-pressed', 'true')

  await app.drop(writeFile(`${folder}/red (16x16).png`, blockSheet(3, 1, 10)))
  await expect(app.tab('red (16x16)')).toHaveAttribute('aria-current', 'true')
  const { check } = await watchSprite(app, `${folder}/red.sprite.json`)
  await showSlicesPage(app)
  const apply = async () => {
    await app.button('Apply another sprite’s work…').click()
    await app.button('Apply').click()
    await expect(app.problems).toContainText(['“fall” of hero is left out'])
  }
  await check(apply, {
    frames: { swing: '2 1' },
    played: { swing: { durations: [100, 250], notifies: [{ name: 'hit', frame: 1 }] } },
  })
})

test('an atlas whose folder was moved is relinked, though its files were renamed too', async ({ launch, folder }) => {
  const writeAtlas = (into: string, name: string) => {
    const frameAt = (x: number) => ({ frame: { x, y: 0, w: 16, h: 16 } })
    const atlas = { frames: { 'run_0.png': frameAt(0), 'run_1.png': frameAt(16) }, meta: { image: `${name}.png` } }
    writeFile(`${into}/${name}.png`, blockSheet(2))
    return writeFile(`${into}/${name}.json`, JSON.stringify(atlas))
  }
  const app = await launch(writeAtlas(`${folder}/old`, 'hero'))
  await app.button('Frame 1').click()
  await app.type('Duration', 250)
  renameSync(`${folder}/old`, `${folder}/attic`)
  await app.willChoose(writeAtlas(`${folder}/new`, 'knight'))
  await app.button('Relink…', app.page.getByRole('region', { name: 'Sources' })).click()
  await expect(app.problems).toHaveCount(0)
  await expect(app.button('Frame 1')).toContainText('250')

  const before = await thumbnail(app, 0)
  writeFile(`${folder}/new/knight.png`, blockSheet(2, 1, 7))
  await expect.poll(() => thumbnail(app, 0)).not.toBe(before)
})
