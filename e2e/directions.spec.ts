import { execFileSync } from 'node:child_process'
import { expect, test, type Framefall } from './app'
import { blockSheet, writeFile } from './art'
import { previewPixels, showPosePage } from './preview'
import { showSlicesPage, watchSprite } from './savedSprite'

const compass = (app: Framefall) => app.page.getByRole('group', { name: 'Compass' })
const row = (app: Framefall, name: string) => app.button(name, app.page.getByRole('region', { name: 'Directions' }))

test('directions are added, named, angled, mirrored, given frames, reordered and removed', async ({
  launch,
  folder,
}) => {
  const app: Framefall = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(3)))
  await app.button('Frame 0').click()
  await showPosePage(app)
  const watched = await watchSprite(app, `${folder}/hero.sprite.json`)
  const check = (gesture, ...directions) => watched.check(gesture, { played: { all: { directions } } })
  const note = app.page.getByRole('note')
  const flipped = [{ flipX: true }, { flipX: true }, { flipX: true }]

  await check(() => app.select('Faces', 'Left'), { angle: 180 })
  await check(
    () => app.button('Add the mirrored direction').click(),
    { name: 'left' },
    { name: 'right', angle: 0, frames: flipped },
  )
  await check(() => app.type('Direction name', '오른쪽'), {}, { name: '오른쪽' })
  await check(() => app.button('Move the direction up').click(), { name: '오른쪽' }, { name: 'left' })

  await app.button('Add directions').click()
  await app.page.getByRole('menuitem', { name: 'Fill up to 4 directions' }).click()
  await expect(compass(app).getByRole('button')).toHaveCount(4)
  await app.press(']')
  await expect(note).toHaveText('No frames face “down”, so “오른쪽” is shown.')
  await showSlicesPage(app)
  await app.type('Selected slices', '2, 1')
  await showPosePage(app)
  await watched.check(() => app.button('Use the selected slices').click(), {
    frames: { all: '0 1 2 | 0 1 2 | 2 1 1' },
  })
  await expect(note).toHaveText('“down” has 2 of 3 frames. The rest repeat its last.')

  await row(app, 'up').click()
  await check(() => app.select('Mirror of', 'down'), {}, {}, {}, { name: 'up', frames: flipped })
  await check(() => app.type('Direction angle', -45), {}, {}, {}, { angle: 315 })
  const angles = (...degrees) => degrees.map((angle) => ({ angle }))
  await check(() => app.select('Angle preset', 'down, left, right, up'), ...angles(90, 180, 0, 270))
  await check(() => app.select('Angle preset', 'Anticlockwise from ↘ 45°'), ...angles(45, 315, 225, 135))

  await row(app, 'left').click()
  await check(() => app.button('Remove the direction').click(), { name: '오른쪽', frames: flipped }, {}, {})
})

test('a roster of 4,000 frames opens as 10 sprites of 5 animations in 8 directions', async ({ launch, folder }) => {
  execFileSync(process.execPath, [`${import.meta.dirname}/../scripts/make-workloads.mjs`, 'roster', folder])
  const app: Framefall = await launch(folder)
  const animations = app.page.getByRole('region', { name: 'Animations' })
  await app.button('Save 10 sprites').click({ timeout: 90_000 })
  await expect(app.status).toHaveText('Saved 10 sprites.', { timeout: 90_000 })
  for (let hero = 9; hero >= 0; hero--) {
    await app.open(`hero${hero}.sprite.json`)
    await expect(app.tab(`hero${hero}`)).toHaveAttribute('aria-current', 'true')
    await expect(animations.getByRole('button', { name: /^(idle|move|attack|hurt|die)$/ })).toHaveCount(5)
    await expect(compass(app).getByRole('button')).toHaveCount(8)
  }

  await app.button('idle', animations).click()
  await app.press('[')
  await expect(app.button('7', compass(app))).toHaveAttribute('aria-pressed', 'true')
  await expect(app.button('Pause')).toBeVisible()
  await app.button('Frame 0').click()
  const area = async () => (await previewPixels(app))?.area ?? 0
  await expect.poll(area).toBeGreaterThan(0)
  const one = await area()
  await app.press('D')
  await expect.poll(area).toBeGreaterThan(4 * one)
  await app.stroke('Preview', [[0, -48]])
  await expect(row(app, '0')).toHaveAttribute('aria-current', 'true')
})
