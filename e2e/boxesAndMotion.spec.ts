import { expect, test, type Framefall } from './app'
import { blockSheet, writeFile } from './art'
import { previewPixels } from './preview'
import { undoChecker } from './savedDocument'
import { watchSprite } from './savedSprite'

/** A strip of six frames. `read` says what to compare of its saved animations. */
async function openStrip(launch, folder, read) {
  const app: Framefall = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(6)))
  const frame = (index) => app.button(`Frame ${index}`)
  await frame(0).click()
  const { saved } = await watchSprite(app, `${folder}/hero.sprite.json`)
  const check = undoChecker(app, async () => read(Object.values((await saved()).played)))
  const row = (name) => app.button(name, app.page.getByRole('region', { name: 'Animations' }))
  return { app, frame, row, check }
}

test('boxes are dragged in their lanes, pasted into several animations, and their holes filled', async ({
  launch,
  folder,
}) => {
  const pattern = ({ frames }) => frames.map(({ boxes }) => (boxes ? '#' : '.')).join('')
  const { app, frame, row, check } = await openStrip(launch, folder, (animations) => ({
    boxes: animations.map(({ directions }) => pattern(directions[0])),
  }))
  const bar = app.page.locator('[data-box-lane=shield]').getByRole('button').first()
  async function drag(share: number, to: number) {
    const [from, end] = [await bar.boundingBox(), await frame(to).boundingBox()]
    await bar.hover({ position: { x: 3 + (from.width - 8) * share, y: 6 } })
    await app.page.mouse.down()
    await app.page.mouse.move(end.x + end.width / 2, from.y, { steps: 4 })
    await app.page.mouse.up()
  }

  await row('all').click()
  await app.press('Mod+D')
  await app.press('Mod+D')
  await row('all').click()
  await frame(0).click()
  await app.menu('Sprite', 'Add a box around the art')
  await app.type('Box name', 'shield')
  await check(() => drag(1, 2), { boxes: ['###...', '......', '......'] })
  await check(() => drag(0.5, 3), { boxes: ['..###.', '......', '......'] })
  await check(() => app.press('ArrowLeft'), { boxes: ['.###..', '......', '......'] })
  await check(() => app.press('Shift+ArrowLeft'), { boxes: ['.##...', '......', '......'] })
  await check(() => app.press('Alt+ArrowLeft'), { boxes: ['###...', '......', '......'] })

  await app.press('Mod+C')
  await row('all 2').click({ modifiers: ['ControlOrMeta'] })
  await check(() => app.press('Mod+V'), { boxes: ['###...', '###...', '......'] })
  await row('all 2 2').click({ modifiers: ['Shift'] })
  await check(() => app.press('g'), { boxes: ['######', '######', '######'] })
  await expect(app.problems).toHaveCount(0)

  await frame(2).click()
  await check(() => app.button('Delete the box or socket').click(), { boxes: ['##.###', '######', '######'] })
  await expect(app.problems).toContainText(['“shield” is missing only on frame 2'])
  await check(() => app.button('Fill', app.problems).click(), { boxes: ['######', '######', '######'] })
  await expect(app.problems).toHaveCount(0)
  await bar.click()
  await check(() => app.press('Delete'), { boxes: ['......', '######', '######'] })
})

test('several animations are retimed in whole ticks, and a frame is split', async ({ launch, folder }) => {
  const { app, frame, row, check } = await openStrip(launch, folder, (animations) => ({
    ticks: animations.map(({ durations }) => durations.map((ms) => Number((ms * 0.06).toFixed(3))).join(' ')),
    modes: animations.map(({ mode }) => mode),
  }))
  await row('all').click()
  await app.press('Mod+D')
  await app.press('Shift+ArrowUp')
  await check(() => app.page.getByRole('radio', { name: 'Once' }).click(), { modes: ['once', 'once'] })
  await app.type('Default duration', 80)
  await app.select('Duration unit', 'ticks')
  await check(() => app.button('Round to whole ticks').click(), { ticks: ['5 5 5 4 5 5', '5 5 5 4 5 5'] })
  await check(() => app.type('Total time', 18), { ticks: ['3 3 3 3 3 3', '3 3 3 3 3 3'] })
  await frame(1).click()
  await check(() => app.press('Shift+S'), { ticks: ['3 3 3 3 3 3', '3 2 1 3 3 3 3'] })

  await app.select('Slow motion', '1/4×')
  await app.button('Play').click()
  await expect(app.page.getByRole('region', { name: 'Events' })).toContainText('18 ticks')

  await row('all').click()
  await app.press('Mod+A')
  await check(() => app.press('Mod+D'), { modes: ['once', 'once', 'once', 'once'] })
  await check(() => app.press('Delete'), { modes: ['once', 'once'] })
})

test('root motion is dragged, typed and mirrored', async ({ launch, folder }) => {
  const { app, frame, check } = await openStrip(launch, folder, ([{ directions }]) => ({
    motion: directions.map(({ frames }) => frames.map(({ motion }) => motion?.join() ?? '.').join(' ')),
  }))
  const dragBy = (from: [number, number], x: number) => app.stroke('Preview', [from, [from[0] + x, from[1]]])
  const leftOfArt = async () =>
    Math.min(...Object.keys((await previewPixels(app))?.pixels ?? {}).map((place) => Number.parseFloat(place)))
  await expect.poll(leftOfArt).toBeLessThan(0)
  const standing = await leftOfArt()
  await expect(app.button('Edit root motion')).toBeHidden()
  await app.press('Shift+M')
  await frame(1).click({ modifiers: ['Shift'] })
  await check(() => dragBy([0, -8], 8), { motion: ['4,0 4,0 . . . .'] })
  // The first frame's dot.
  await check(() => dragBy([4, 0], 2), { motion: ['6,0 4,0 . . . .'] })
  await frame(5).click()
  await expect.poll(leftOfArt).toBe(standing + 10)
  await check(() => app.press('ArrowUp'), { motion: ['6,0 4,0 . . . 0,-1'] })

  await app.button('Add the mirrored direction').click()
  await check(() => app.type('Total motion X', -12), {
    motion: ['2,0 2,0 2,0 2,0 2,0 2,-1', '-2,0 -2,0 -2,0 -2,0 -2,0 -2,-1'],
  })
  await check(() => app.button('Clear the motion').click(), { motion: ['. . . . . .', '. . . . . .'] })
})
