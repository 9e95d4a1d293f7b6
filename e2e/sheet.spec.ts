import { drawn, png } from '#testing/images'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { animate, showSlicesPage, watchSprite, workOnFrame } from './savedSprite'

test('the grid is corrected without losing work', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(4, 2)))
  await animate(app, 'swing', '3,5')
  await workOnFrame(app, 1, 250)
  await showSlicesPage(app)
  const { saved, check } = await watchSprite(app, `${folder}/hero.sprite.json`)
  const bestGuess = app.button('16×16: 8 slices, margin 0,0, spacing 0,0')
  const work = { swing: { durations: [100, 250], notifies: [{ name: 'hit', frame: 1 }] } }

  const widen = async () => {
    await app.type('Cell width', 32)
    await expect(app.problems).toContainText(['very different from those of “swing”'])
  }
  await check(widen, { frames: { swing: '1 2' }, played: work })
  // The wrong grid on the way has cost nothing.
  await check(() => bestGuess.click(), { frames: { swing: '3 5' }, played: work })
  await expect(bestGuess).toHaveAttribute('aria-pressed', 'true')
  await expect(app.problems).toHaveCount(0)

  await app.type('Cell width', 14)
  await app.type('Horizontal spacing', 2)
  const stepMargin = async () => {
    await app.field('Left margin').press('ArrowUp')
    await app.field('Left margin').press('ArrowUp')
  }
  await check(stepMargin, { source: { grid: { margin: { x: 2 } } }, frames: { swing: '3 5' }, played: work })
  expect((await saved()).rects.slice(0, 2)).toEqual(['2,0,14,16', '18,0,14,16'])

  await app.type('Cell width', 500)
  await expect(app.page.getByRole('alert')).toContainText('No 500×16 cell fits')
  await expect(app.field('Cell width')).toHaveValue('14')

  await app.drop(writeFile(`${folder}/big (16x16).png`, blockSheet(12, 12)))
  await expect(app.field('Cell width')).toHaveValue('16')
  await app.type('Cell width', 1)
  await app.type('Cell height', 1)
  await expect(app.page.getByRole('alert')).toContainText('36864 cells, past the limit')

  await app.drop(writeFile(`${folder}/keyed (4x2).png`, png(drawn('mrrmmmmm.ggm', 'mrmmmmmm.gmm'))))
  await expect(app.field('Cell width')).toHaveValue('4')
  const keyed = await watchSprite(app, `${folder}/keyed.sprite.json`)
  await app.type('Horizontal spacing', 0)
  await app.type('Colour key', '')
  await app.button('Pick the colour key').click()
  await keyed.check(() => app.stroke('Sheet', [[5.5, 0.5]]), {
    source: { colorKey: '#ff00ff' },
    rects: ['0,0,4,2', '8,0,4,2'],
  })
  await keyed.check(() => app.type('Colour key', '0F0'), { source: { colorKey: '#00ff00' }, frames: { all: '0 1 2' } })
})

test('slices are drawn, moved, resized, nudged, typed, merged and deleted', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(3, 2)))
  await animate(app, 'swing', '0,3')
  await workOnFrame(app, 1, 250)
  await showSlicesPage(app)
  const { saved, check } = await watchSprite(app, `${folder}/hero.sprite.json`)
  const drag = (x, y, toX, toY) =>
    app.stroke('Sheet', [
      [x, y],
      [toX, toY],
    ])
  const second = (rect) => ({ rects: ['0,0,16,16', rect] })

  await app.type('Selected slices', '1-5')
  await check(() => app.press('Delete'), { rects: ['0,0,16,16'], frames: { swing: '0' } })
  await app.press('Mod+Z')
  await app.press('Delete')
  await expect(app.problems).toContainText(['“swing” lost 1 frame and the notifies on it (hit)'])

  await app.button('Draw slices').click()
  await check(() => drag(29.5, 13.5, 20.5, 2.5), { ...second('20,2,10,12'), frames: { swing: '0' } })
  await check(() => drag(30, 14, 34, 16), second('20,2,14,14'))
  await app.press('M')
  await check(() => drag(26, 8, 29, 7), second('23,1,14,14'))
  await check(() => drag(23, 8, 21, 12), second('21,1,16,14'))

  for (const [tool, x, y] of [
    ['M', 28, 8],
    ['M', 37, 15],
    ['C', 5, 22],
  ] as const) {
    const [from, to] = [await app.pointIn('Sheet', x, y), await app.pointIn('Sheet', x + 6, y + 6)]
    await app.press(tool)
    await app.page.mouse.move(from.x, from.y)
    await app.page.mouse.down()
    await app.page.mouse.move(to.x, to.y)
    await app.press('Escape')
    await app.page.mouse.up()
    expect(await saved()).toMatchObject(second('21,1,16,14'))
  }

  const nudge = async () => {
    for (const key of ['ArrowLeft', 'ArrowLeft', 'Shift+ArrowDown']) await app.press(key)
  }
  await check(nudge, second('19,11,16,14'))
  await check(() => app.type('Slice Y', 4), second('19,4,16,14'))
  await check(() => app.type('Slice width', 8), second('19,4,8,14'))
  await app.page.getByRole('radio', { name: 'Corners' }).click()
  await check(() => app.type('Left edge', 17), second('17,4,10,14'))
  await check(() => app.type('Bottom edge', 20), second('17,4,10,16'))
  await check(() => app.button('Add a slice').click(), { rects: ['0,0,16,16', '17,4,10,16', '27,4,10,16'] })
  await app.press('Mod+A')
  await check(() => app.button('Merge slices').click(), { rects: ['0,0,37,20'], frames: { swing: '0' } })
})
