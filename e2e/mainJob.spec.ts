import { readdirSync, readFileSync } from 'node:fs'
import { cellRect } from '#shared/imaging/grid'
import { createImage, crop, pixelsOf, visibleBounds } from '#shared/imaging/image'
import { Animator, Body, TileMap } from '#shared/runtime/index'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { rebuildFrames } from '#testing/formats/playback'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'

const SHEETS = [
  { name: 'hero', bytes: () => blockSheet(6, 3), width: 16, height: 16, columns: 6 },
  { name: 'caveman', bytes: () => readFileSync(corpusPath('sheets/caveman.png')), width: 97, height: 71, columns: 6 },
]
const MAP = 'Map canvas'
const FLOOR_Y = 160

/** In 0.1.0: drop, double-click, name it, Export…, Export, pick the folder. */
const RELEASE_GESTURES = 6
/** The export option “Names as types” writes code, as it did in 0.1.0, and is not about the project's types. */
const ADVANCED = /\b(graph|transition|trigger|parameter|(?<!Names as )type|rule|world|room)s?\b/i

test('one sheet, one notify and one export take few gestures, and show nothing else', async ({ launch, folder }) => {
  const sheet = writeFile(`${folder}/tank.png`, readFileSync(`${import.meta.dirname}/../resources/sample/art/tank.png`))
  const app = await launch()
  const { page } = app
  const lane = page.getByText('Double-click under a frame to add a notify')
  const panel = page.getByRole('dialog')
  const question = page.getByRole('group', { name: 'Ways to cut this image' })
  await app.willChoose(`${folder}/export`)

  async function doubleClickUnder(frame: string) {
    const [{ x, width }, { y, height }] = [(await app.button(frame).boundingBox())!, (await lane.boundingBox())!]
    await page.mouse.dblclick(x + width / 2, y + height / 2)
  }
  const steps: [gesture: () => Promise<unknown>, outcome: () => Promise<unknown>][] = [
    [() => app.drop(sheet), () => expect(app.button('Frame 12')).toBeVisible()],
    [() => doubleClickUnder('Frame 2'), () => expect(app.field('Notify name')).toBeFocused()],
    [() => page.keyboard.type('shell\n'), () => expect(question).toBeHidden()],
    [() => app.button('Export…').click(), () => expect(panel.getByText('tank.json')).toBeVisible()],
    [() => app.button('Export', panel).click(), () => expect(app.status).toContainText('Exported')],
  ]
  // One more, in the system's folder picker.
  expect(steps.length + 1).toBeLessThanOrEqual(RELEASE_GESTURES)
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(ADVANCED)
  for (const [gesture, outcome] of steps) {
    await gesture()
    await outcome()
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(ADVANCED)
  }

  await expect(app.problems).toHaveCount(0)
  expect(readdirSync(`${folder}/export`).sort()).toEqual(['framefall.manifest.json', 'tank-0.png', 'tank.json'])
  expect(readJson(`${folder}/export/tank.json`).animations).toMatchObject([{ notifies: [{ name: 'shell', frame: 2 }] }])

  await test.step('“Exported” goes once it is no longer true', async () => {
    await app.type('Notify name', 'boom')
    await expect(app.status).toBeEmpty()
  })
})

for (const { name, bytes, width, height, columns } of SHEETS) {
  test(`the whole job, from the ${name} sheet to a game that plays it`, async ({ launch, folder }) => {
    test.skip(name === 'caveman' && !hasCorpus, 'needs the corpus')
    const sheet = writeFile(`${folder}/art/${name}.png`, bytes())
    const grid = { width, height, margin: { x: 0, y: 0 }, spacing: { x: 0, y: 0 } }
    const cell = (index) => cellRect(grid, index % columns, Math.floor(index / columns))
    const middleOf = (index): [number, number] => [cell(index).x + width / 2, cell(index).y + height / 2]

    const app = await launch(sheet)
    await app.stroke('Sheet', [middleOf(4)])
    await app.stroke('Sheet', [middleOf(7)], { holding: ['Shift'] })
    await app.button('Make animation').click()
    await app.page.keyboard.type('attack\n')
    await app.button('Frame 1').click()
    await app.type('Duration', 250)
    await app.button('Frame 2').click()
    await app.press('n')
    await app.type('Notify name', 'hit')
    await app.save(`${folder}/${name}.sprite.json`)

    await makeMap(app, folder)
    await app.press('D')
    await app.stroke(MAP, [[88, 60]])
    await expect(app.status).toContainText('Landed on tile (5, 10) after 100 px')
    await app.button('1 s spike').click()
    await expect(app.status).toHaveText(/^Landed on tile \(5, 10\) .* once a frame, it would have fallen through\.$/)
    await app.save(`${folder}/cave.map.json`)
    await Promise.all([app.electron.waitForEvent('close'), app.requestClose()])

    const again = await launch(folder)
    for (const [file, tab] of [
      [`${name}.sprite.json`, name],
      ['cave.map.json', 'cave'],
    ]) {
      await again.file(file).dblclick()
      await expect(again.tab(tab)).toHaveAttribute('aria-current', 'true')
      await again.export(`${folder}/export`)
    }
    await expect(again.problems).toHaveCount(0)

    const sprite = readJson(`${folder}/export/${name}.json`)
    const frames = await rebuildFrames(sprite, (page) => readFileSync(`${folder}/export/${page}`))
    const source = await host.decodeImage(readFileSync(sheet), sheet)
    const animator = new Animator(sprite)
    const heard = []
    animator.on('frame', (frame, lateMs) => {
      heard.push([frame, 1000 - lateMs])
      expect(visiblePixels(frames[animator.pose.image])).toEqual(visiblePixels(crop(source, cell(4 + frame))))
    })
    animator.on('notify', (notify, lateMs) => heard.push([notify.name, 1000 - lateMs]))
    animator.play('attack')
    animator.update(1000)
    expect(heard).toEqual([
      [0, 0],
      [1, 100],
      [2, 350],
      ['hit', 350],
      [3, 450],
    ])

    const map = readJson(`${folder}/export/cave.json`)
    expect(map.collision[10].slice(0, 12)).toBe('..#######...')
    expect(map.layers[0].data.slice(10 * map.width).slice(0, 12)).toEqual([0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0])
    const body = new Body(new TileMap(map), { x: 88, y: 60 })
    body.update(1000)
    expect([body.y, body.grounded]).toEqual([FLOOR_Y, true])
  })
}

/** Paints a floor of tiles and of blocked cells, one cell too long, and erases that cell from both. */
async function makeMap(app: Framefall, folder: string) {
  const tiles = createImage(32, 16)
  pixelsOf(tiles).forEach((_, index, pixels) => (pixels[index] = index % 32 < 16 ? 0xff406080 : 0xff50a050))
  await app.willChoose(writeFile(`${folder}/art/rock (16x16).png`, png(tiles)))
  await app.press('Mod+N')
  await app.page
    .getByRole('dialog')
    .getByRole('button', { name: /^Choose a tileset/ })
    .click()
  await expect(app.field('Tile size width')).toHaveValue('16')
  await app.button('Create map').click()
  for (const surface of ['Tiles', 'Collision']) {
    await app.page.getByRole('radio', { name: surface, exact: true }).click()
    await app.press('B')
    await app.stroke(MAP, [
      [40, FLOOR_Y + 8],
      [152, FLOOR_Y + 8],
    ])
    await app.press('E')
    await app.stroke(MAP, [[152, FLOOR_Y + 8]])
  }
}

/** Trimming may drop the colour that hides under full transparency. */
function visiblePixels(image) {
  return { bounds: visibleBounds(image), pixels: pixelsOf(image).map((pixel) => (pixel >>> 24 === 0 ? 0 : pixel)) }
}

test('the sample opens from the welcome screen, playing and with nothing wrong', async ({ launch }) => {
  const app = await launch()
  await app.button('Open the sample').click()
  await expect(app.viewport('World canvas')).toBeVisible()
  await app.tab('tank').click()
  await expect(app.page.getByRole('region', { name: 'Events' })).toContainText('shell')
  await app.tab('cave').click()
  await expect(app.viewport(MAP)).toBeVisible()
  await expect(app.problems).toHaveCount(0)
})
