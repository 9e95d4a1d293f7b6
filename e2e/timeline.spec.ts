import { readFileSync } from 'node:fs'
import { parseDocument } from '#shared/project/documents'
import { compileSprite } from '#shared/sprite/compile'
import { expect, test, type Framefall } from './app'
import { blockSheet, writeFile } from './art'
import { previewPixels } from './preview'
import { undoChecker } from './savedDocument'

async function openStrip(launch, folder) {
  const app: Framefall = await launch(writeFile(`${folder}/hero (16x16).png`, blockSheet(4)))
  const file = `${folder}/hero.sprite.json`
  const frame = (index) => app.button(`Frame ${index}`)
  await frame(0).click()
  await app.save(file)

  /** The animation as it is saved, with its frames as slice numbers. */
  async function saved() {
    await app.save()
    const sprite = parseDocument('sprite', readFileSync(file, 'utf8'), file)
    const { slices, animations } = compileSprite(sprite)
    const order = animations[0].directions[0].frames.map(({ image }) => sprite.slices.indexOf(slices[image]))
    return { ...animations[0], order }
  }

  /** Drags from a place in one element to a place in another, each a fraction of its width. */
  async function drag(from, fromAt, to, toAt, beforeRelease = async () => {}) {
    const [start, end] = [await from.boundingBox(), await to.boundingBox()]
    await app.page.mouse.move(start.x + start.width * fromAt, start.y + start.height / 2)
    await app.page.mouse.down()
    await app.page.mouse.move(end.x + end.width * toAt, start.y + start.height / 2, { steps: 4 })
    await beforeRelease()
    await app.page.mouse.up()
  }
  return { app, frame, saved, check: undoChecker(app, saved), drag }
}

test('frames are retimed, reordered, duplicated and pasted', async ({ launch, folder }) => {
  const { app, frame, saved, check, drag } = await openStrip(launch, folder)

  await drag(frame(0), 1, frame(2), 0.5, () => app.press('Escape'))
  expect((await saved()).durations).toEqual([100, 100, 100, 100])
  await check(() => drag(frame(0), 1, frame(1), 0.5), { durations: [150, 100, 100, 100] })
  await check(() => app.type('Default duration', 50), { durations: [150, 50, 50, 50] })
  await check(() => app.type('Total time', 600), { durations: [300, 100, 100, 100] })

  await frame(1).click()
  await frame(2).click({ modifiers: ['Shift'] })
  await app.select('Duration unit', 'fps')
  await check(() => app.type('Duration', 25), { durations: [300, 40, 40, 100] })
  await app.select('Duration unit', 'ticks')
  await check(() => app.type('Duration', 3), { durations: [300, 50, 50, 100] })

  await check(() => drag(frame(1), 0.5, frame(3), 0.9), { order: [0, 3, 1, 2], durations: [300, 100, 50, 50] })
  await check(() => app.press('Alt+ArrowLeft'), { order: [0, 1, 2, 3] })
  await frame(3).click()
  await frame(1).click({ modifiers: ['ControlOrMeta'] })
  await check(() => app.press('Mod+D'), { order: [0, 1, 2, 3, 1, 3] })
  await check(() => app.press('Mod+X'), { order: [0, 1, 2, 3] })
  await frame(0).click()
  await check(() => app.press('Mod+V'), { order: [0, 1, 3, 1, 2, 3] })
  await check(() => app.press('Delete'), { order: [0, 1, 2, 3] })

  await check(() => app.page.getByRole('radio', { name: 'Ping-pong' }).click(), { mode: 'pingpong' })
  await check(() => app.page.getByRole('switch', { name: 'Reverse' }).click(), { reverse: true })
  await check(() => app.type('Speed', 0.5), { speed: 0.5 })

  const width = async () => (await frame(0).boundingBox()).width
  const before = await width()
  await app.button('Zoom the timeline in').click()
  await expect.poll(width).toBeGreaterThan(before * 1.4)
})

test('notifies are added, moved, stretched, renamed and given payloads', async ({ launch, folder }) => {
  const { app, frame, check, drag } = await openStrip(launch, folder)

  await frame(1).click()
  await check(() => app.press('n'), { notifies: [{ name: 'notify', frame: 1 }] })
  await check(() => app.type('Notify name', '발소리'), { notifies: [{ name: '발소리' }] })
  await check(() => drag(app.button('발소리 on frame 1'), 0.5, frame(3), 0.5), { notifies: [{ frame: 3 }] })
  await check(() => app.press('ArrowLeft'), { notifies: [{ frame: 2 }] })

  await app.button('Add a key').click()
  await app.type('Key', 'volume')
  await app.select('Type', 'Number')
  await check(() => app.type('Value', 0.5), { notifies: [{ payload: { volume: 0.5 } }] })
  await app.type('Value', 0.0004)
  await expect(app.field('Value')).toHaveValue('0.0004')

  // Passing through a field is no edit, even where its text has a line break.
  await app.select('Type', 'JSON')
  await app.type('Value', JSON.stringify('one\ntwo'))
  await app.field('Value').press('Tab')
  await check(() => app.type('Key', 'say'), { notifies: [{ payload: { say: 'one\ntwo' } }] })

  await frame(0).click()
  await app.press('Shift+N')
  await app.field('Notify name').fill('발')
  await expect(app.page.getByRole('option')).toHaveText(['발소리'])
  await app.press('ArrowDown')
  await app.press('Enter')
  const range = app.button('발소리 on frames 0 to 0')
  await check(() => drag(range, 0.98, frame(1), 0.5), { notifies: [{ frame: 2 }, { frame: 0, lastFrame: 1 }] })

  await app.button('Rename everywhere').click()
  await check(() => app.type('Notify name', 'step'), { notifies: [{ name: 'step' }, { name: 'step' }] })
  await check(() => app.press('Delete'), { notifies: [{ frame: 2 }] })

  const position = { x: (await frame(0).boundingBox()).width * 3.5, y: 12 }
  await check(() => app.page.locator('[data-lane=step]').dblclick({ position }), {
    notifies: [{ frame: 2 }, { name: 'step', frame: 3 }],
  })
})

test('the preview steps, scrubs, and loses nothing in a lag spike', async ({ launch, folder }) => {
  const { app, frame, drag } = await openStrip(launch, folder)
  const events = app.page.getByRole('region', { name: 'Events' }).getByRole('listitem')
  const colors = async () => [...new Set(Object.values((await previewPixels(app))?.pixels ?? {}))]
  const [first, second] = ['128,32,64,255', '135,53,75,255']

  await app.press('.')
  await expect(frame(1)).toHaveAttribute('aria-pressed', 'true')
  await app.press('n')
  await app.type('Notify name', 'shell')
  await expect.poll(colors).toEqual([second])
  await app.press(',')
  await expect.poll(colors).toEqual([first])
  await drag(app.page.getByTitle('Drag to scrub'), 0.01, frame(1), 0.5)
  await expect.poll(colors).toEqual([second])

  await app.page.getByRole('radio', { name: 'Once' }).click()
  await app.press('Home')
  await app.button('Clear the log').click()
  await app.button('1 s spike').click()
  await expect(events).toHaveText([/1 s lag spike/, /^100 msshellnever drawn900 ms late$/, /^400 msend of all/])

  await app.button('Clear the log').click()
  await app.select('Frame rate', '1 fps')
  await app.press('Space')
  await expect(events).toHaveText([/^100 msshellnever drawn/, /^400 msend of all/])

  await frame(1).click()
  await app.button('Clear the log').click()
  await app.press('Enter')
  await expect(events).toHaveText([/^100 msshell/, /^400 msend of all/])
})

test('the wheel zooms the timeline, and the middle button or Space pans it', async ({ launch, folder }) => {
  const { app, frame } = await openStrip(launch, folder)
  const { mouse, keyboard } = app.page
  const fitted = await frame(1).boundingBox()
  await mouse.move(fitted.x + 10, fitted.y + 10)
  await mouse.wheel(0, -600)
  await expect.poll(async () => (await frame(1).boundingBox()).width).toBeGreaterThan(2 * fitted.width)
  const zoomed = await frame(1).boundingBox()
  await mouse.down({ button: 'middle' })
  await mouse.move(fitted.x + 50, fitted.y + 10)
  await mouse.up({ button: 'middle' })
  await expect.poll(async () => Math.round((await frame(1).boundingBox()).x - zoomed.x)).toBe(40)
  await keyboard.down('Space')
  await mouse.down()
  await mouse.move(fitted.x + 30, fitted.y + 10)
  await mouse.up()
  await keyboard.up('Space')
  await expect.poll(async () => Math.round((await frame(1).boundingBox()).x - zoomed.x)).toBe(20)

  // At the limit, the wheel leaves the view where it is.
  const left = async () => (await frame(1).boundingBox()).x
  await mouse.wheel(0, -3000)
  await expect.poll(async () => (await frame(1).boundingBox()).width).toBeGreaterThan(9_990)
  const atLimit = await left()
  await mouse.wheel(0, -120)
  await mouse.wheel(30, 0)
  await expect.poll(left).toBe(atLimit - 30)
})

test('what is being typed goes to its own animation when a click leads elsewhere', async ({ launch, folder }) => {
  const { app, saved } = await openStrip(launch, folder)
  await app.field('Default duration').fill('40')
  await app.stroke('Sheet', [[8, 8]])
  expect((await saved()).durations).toEqual([40, 40, 40, 40])

  await app.button('Duplicate animation').click()
  await app.button('all').click()
  await app.field('Default duration').fill('70')
  await app.button('all 2').click({ button: 'right' })
  await app.press('Escape')
  expect((await saved()).durations).toEqual([70, 70, 70, 70])
})

test('an empty animation offers to take slices, and all the room under a frame adds a notify', async ({
  launch,
  folder,
}) => {
  const { app, frame } = await openStrip(launch, folder)
  const events = app.page.getByRole('region', { name: 'Events' }).getByRole('listitem')
  const timeline = app.page.getByRole('region', { name: 'Timeline' })
  await app.press('Enter')
  await expect(events.first()).toBeVisible()
  await app.button('New animation').click()
  await app.type('Animation name', 'jump')
  await expect(events).toHaveCount(0)

  await app.stroke('Sheet', [[24, 8]])
  await app.button('Append to the animation', timeline).click()
  const [first, panel] = [await frame(0).boundingBox(), await timeline.boundingBox()]
  await app.page.mouse.dblclick(first.x + first.width / 2, panel.y + panel.height - 20)
  await expect(app.button('notify on frame 0')).toBeVisible()
})
