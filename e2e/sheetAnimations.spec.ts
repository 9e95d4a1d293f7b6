import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { animate, named, showSlicesPage, watchSprite } from './savedSprite'

const middleOf = (cell: number): [number, number] => [(cell % 4) * 16 + 8, Math.floor(cell / 4) * 16 + 8]
const overCells = (app: Framefall, cells: number[], ...holding: string[]) =>
  app.stroke('Sheet', cells.map(middleOf), { holding })

test('slices are selected and made into animations', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(4, 3)))
  const selection = app.field('Selected slices')
  await overCells(app, [2])
  const { saved, check } = await watchSprite(app, `${folder}/hero.sprite.json`)

  await overCells(app, [9], 'Shift')
  await overCells(app, [5], 'Shift')
  await expect(selection).toHaveValue('2-5')
  await check(() => named(app, 'Walk', () => app.button('Make animation').click()), {
    frames: { Walk: '2 3 4 5' },
    played: { Walk: { mode: 'loop' } },
  })

  await overCells(app, [7])
  for (const cell of [0, 9, 3, 9]) await overCells(app, [cell], 'ControlOrMeta')
  await expect(selection).toHaveValue('7,0,3')
  await check(() => app.press('Shift+A'), { frames: { Walk: '2 3 4 5 7 0 3' } })
  await overCells(app, [10, 5])
  await expect(selection).toHaveValue('5,6,9,10')
  await check(() => app.button('Replace the animation’s frames').click(), { frames: { Walk: '5 6 9 10' } })

  await selection.fill('3-12')
  await expect(app.page.getByRole('alert')).toContainText('from 0 to 11')
  await check(() => animate(app, 'swing', '0-3,2,1'), {
    frames: { swing: '0 1 2 3 2 1' },
    played: { swing: { mode: 'once' } },
  })

  const animateRow = async () => {
    await app.stroke('Sheet', [middleOf(6)], { button: 'right' })
    await app.page.getByRole('menuitem', { name: 'Animate each whole row' }).click()
  }
  await check(() => named(app, 'jump', animateRow), { frames: { jump: '4 5 6 7' } })

  await overCells(app, [0, 7])
  await app.button('Animate with columns as directions').click()
  await app.select('Order', 'down, left, right, up')
  await named(app, 'run', () => app.button('Make animation', app.page.getByRole('dialog')).click())
  const { frames, played } = await saved()
  expect(frames.run).toBe('0 4 | 1 5 | 2 6 | 3 7')
  expect(played.run.directions.map(({ name, angle }) => `${name} ${angle}`)).toEqual([
    'down 90',
    'left 180',
    'right 0',
    'up 270',
  ])
  await overCells(app, [8, 11])
  await check(() => named(app, 'idle', () => app.button('Animate with columns as directions').click()), {
    frames: { idle: '8 | 9 | 10 | 11' },
  })
  await app.type('Selected slices', '1,0')
  await app.select('Direction for these slices', 'right')
  await check(() => app.button('Replace the animation’s frames').click(), {
    frames: { idle: '8 8 | 9 9 | 1 0 | 11 11' },
  })
  await overCells(app, [1, 6])
  const byRows = async () => {
    await app.button('Animate with rows as directions').click()
    await named(app, 'dash', () => app.press('Enter'))
  }
  await check(byRows, { frames: { dash: '5 6 | 1 2' } })
})

test('two directions’ names are swapped, and accepted without leaving the field', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(2, 2)))
  await app.type('Selected slices', '0-3')
  await app.button('Animate with rows as directions').click()
  const [first, second] = [app.field('Direction 1'), app.field('Direction 2')]
  const names = [await second.inputValue(), await first.inputValue()]
  await first.fill(names[0])
  await second.fill(names[1])
  await named(app, 'walk', () => app.button('Make animation', app.page.getByRole('dialog')).click())
  await app.save(`${folder}/hero.sprite.json`)
  expect(readJson(`${folder}/hero.sprite.json`).directions.map(({ name }) => name)).toEqual(names)
})

test('animations are renamed, duplicated, reordered, deleted and split off', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(4, 2)))
  const list = app.page.getByRole('region', { name: 'Animations' })
  const row = (name) => app.button(name, list)
  await expect(list).toContainText('press A')
  await animate(app, 'walk', '0-2')
  await animate(app, 'swing', '6,5')
  const { saved, check } = await watchSprite(app, `${folder}/hero.sprite.json`)

  await row('walk').dblclick()
  await app.type('Animation name', 'SWING')
  await expect(app.page.getByRole('alert')).toContainText('Another animation has that name')
  await app.press('Escape')
  await expect(row('walk')).toHaveAttribute('aria-current', 'true')
  await expect(row('walk')).toHaveAccessibleDescription('3 frames')
  await check(() => named(app, 'stroll', () => app.press('F2')), { played: { stroll: { mode: 'loop' } } })
  await check(() => row('Duplicate animation').click(), {
    names: ['stroll', 'stroll 2', 'swing'],
    frames: { 'stroll 2': '0 1 2' },
  })
  await check(() => app.press('Alt+ArrowDown'), { names: ['stroll', 'swing', 'stroll 2'] })
  await check(() => row('swing').dragTo(row('stroll'), { targetPosition: { x: 60, y: 4 } }), {
    names: ['swing', 'stroll', 'stroll 2'],
  })
  await row('stroll 2').click()
  await check(() => row('Delete animation').click(), { names: ['swing', 'stroll'] })

  const whole = await saved()
  await row('swing').click({ button: 'right' })
  await app.page.getByRole('menuitem', { name: 'Split animation off as a sprite' }).click()
  await expect(app.tab('hero-swing (unsaved)')).toBeVisible()
  const swing = await watchSprite(app, `${folder}/swing.sprite.json`)
  expect(await swing.saved()).toMatchObject({ rects: ['16,16,16,16', '32,16,16,16'], frames: { swing: '1 0' } })

  await app.tab('hero').click()
  expect(await saved()).toEqual(whole)
  await showSlicesPage(app)
  await app.type('Selected slices', '7,3')
  await app.button('Split slices off as a sprite').click()
  const part = await watchSprite(app, `${folder}/part.sprite.json`)
  expect(await part.saved()).toMatchObject({ rects: ['48,0,16,16', '48,16,16,16'], frames: { all: '1 0' } })
})
