import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { createMap } from '#shared/map/create'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { lettersOf, mapOf } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { keptIn, kill, processIdOf } from './crash'
import { flatRock, MapCanvas } from './mapCanvas'

const offerOf = (app: Framefall) => app.page.getByRole('dialog', { name: 'Your unsaved work is back' })

const keptMs = async (scratch: string) => (await keptIn(scratch)).hero?.animations[0].defaultDurationMs
const keptRows = async (scratch: string) => keptIn(scratch).then(({ cave }) => cave && lettersOf(cave))

async function slowDown(app: Framefall, ms: number) {
  await app.button('Frame 0').click()
  await app.type('Default duration', ms)
}

test('five kills lose nothing, until the work is saved or discarded', async ({ launch, folder, scratch }) => {
  const [file, shared] = [`${folder}/cave.map.json`, `${folder}/rock.tileset.json`]
  const rock = flatRock(folder)
  const caveOf = (row: string) => mapOf([row], { tilesets: createMap(rock, {}, shared).tilesets })
  writeFile(shared, serializeDocument(rock, shared))
  let { app } = await MapCanvas.open(launch, file, caveOf('c....'))
  const canvas = () => new MapCanvas(app, file)
  async function killAndLaunch() {
    await kill(app)
    app = await launch()
  }

  await test.step('in the middle of a stroke, with an untitled sprite and an edit to a shared tileset', async () => {
    await app.drop(writeFile(`${folder}/hero.png`, blockSheet(4)))
    await slowDown(app, 250)
    await app.tab('cave').click()
    await canvas().pick([0, 0])
    await app.button('These tiles are blocked').click()
    await canvas().hover(1, 0)
    await app.page.mouse.down()
    await canvas().hover(2, 0)
    await expect.poll(() => Promise.all([keptRows(scratch), keptMs(scratch)])).toEqual([['ccc..'], 250])
    // Each copy has its own timer.
    await expect.poll(() => keptIn(scratch)).toHaveProperty('rock')
    await killAndLaunch()
  })

  await test.step('with the offer unanswered', async () => {
    await expect(offerOf(app).getByRole('listitem')).toHaveText([/^rock/, /^cave/, /^hero/])
    await killAndLaunch()
  })

  await test.step('after Escape and more work, beside a damaged copy, and with the file then changed', async () => {
    await offerOf(app).press('Escape')
    await canvas().expectTile(2, 0, 'c')
    await canvas().pick([0, 0])
    await canvas().drag([[4, 0]])
    await expect.poll(() => keptRows(scratch)).toEqual(['ccc.c'])
    writeFile(`${scratch}/user-data/recovery/other.journal`, 'not a journal')
    await kill(app)
    writeFile(file, serializeDocument(caveOf('c..dd'), file))
    app = await launch()
  })

  await test.step('after merging the changed file, in which one cell conflicts', async () => {
    await app.button('Keep working').click()
    await expect(app.problems).toHaveText([/^other\.damaged This recovery copy is damaged/])
    await expect(app.page.getByRole('region', { name: 'Merge conflicts' })).toContainText('cells 4,0')
    await app.button('Take all ours').click()
    await app.press('Mod+S')
    await expect(app.tab('cave')).toBeVisible()
    expect(lettersOf(parseDocument('map', readFileSync(file, 'utf8'), file))).toEqual(['cccdc'])
    expect(parseDocument('tileset', readFileSync(shared, 'utf8'), shared).tiles.get(2)).toEqual({
      collision: 'blocked',
    })
    await expect.poll(() => keptRows(scratch)).toBeUndefined()
    await killAndLaunch()
  })

  await test.step('after saving the sprite and editing the map again', async () => {
    await expect(offerOf(app).getByRole('listitem')).toHaveText([/^hero/])
    await app.press('Enter')
    await app.tab('hero (unsaved)').click()
    await app.save(`${folder}/hero.sprite.json`)
    expect(readJson(`${folder}/hero.sprite.json`).animations[0].defaultDurationMs).toBe(250)
    await app.tab('cave').click()
    await canvas().pick([0, 0])
    await canvas().drag([[3, 0]])
    await expect.poll(() => keptRows(scratch)).toEqual(['ccccc'])
    await killAndLaunch()
  })

  await app.button('Discard the changes').click()
  await expect(app.tab('cave')).toBeVisible()
  await expect(app.tab('hero')).toBeVisible()
  await expect.poll(() => keptIn(scratch)).toEqual({})
  await app.press('Mod+Z')
  await canvas().expectTile(3, 0, 'c')
  await expect(app.problems).toHaveCount(0)
})

test('a crashed page comes back with its work, and holds it back if it keeps crashing', async ({
  launch,
  folder,
  scratch,
}) => {
  const app = await launch(
    writeFile(`${folder}/slime.png`, blockSheet(2)),
    writeFile(`${folder}/hero.png`, blockSheet(4)),
  )
  await expect(app.tab('hero')).toBeVisible()
  await slowDown(app, 100)
  // Edits that never pause are kept all the same.
  const keptWhileEditing = () =>
    app
      .field('Default duration')
      .press('ArrowUp')
      .then(() => keptMs(scratch))
  await expect.poll(keptWhileEditing, { intervals: [100] }).toBeGreaterThan(100)
  await app.type('Default duration', 250)
  await expect.poll(() => keptMs(scratch)).toBe(250)

  // Playwright gives a crashed page up for good, so the main process does the looking.
  const inPage = (code: string) =>
    app.electron.evaluate(
      ({ webContents }, source) => webContents.getAllWebContents()[0].executeJavaScript(source),
      code,
    )
  const text = () => inPage('document.body.innerText')
  const tabs = () => inPage(`Array.from(document.querySelectorAll('nav [aria-current]'), (tab) => tab.ariaLabel)`)
  const crash = () =>
    app.electron.evaluate(async ({ webContents }) => {
      const [page] = webContents.getAllWebContents()
      process.kill(page.getOSProcessId(), 'SIGKILL')
      await new Promise((resolve) => page.once('did-finish-load', resolve))
    })

  for (let crashes = 1; crashes < 3; crashes++) {
    await crash()
    await expect.poll(tabs).toEqual(['slime', 'hero (unsaved)'])
    await expect.poll(text).toMatch(/250[^]*Your unsaved work is back/)
  }
  await crash()
  await expect.poll(text).toMatch(/crashed several times[^]*hero Its unsaved work is kept/)
  expect(await tabs()).toEqual([])
  await inPage(`Array.from(document.querySelectorAll('li button')).find((each) => each.innerText === 'Open').click()`)
  await expect.poll(tabs).toEqual(['hero (unsaved)'])
  await expect.poll(text).toContain('250')
})

test('a disk that refuses leaves the work open and says why', async ({ launch, folder, scratch }) => {
  test.skip(spawnSync('prlimit', ['--version']).status !== 0, 'needs prlimit')
  const app = await launch(writeFile(`${folder}/hero.png`, blockSheet(4)))
  const file = `${folder}/hero.sprite.json`
  await expect(app.tab('hero')).toBeVisible()
  await app.save(file)
  const before = readFileSync(file, 'utf8')
  const id = await processIdOf(app)
  // Unheard, the signal that comes with the refusal would end the app.
  await app.electron.evaluate(() => void process.on('SIGXFSZ', () => {}))
  const limitFilesTo = (bytes: string) => execFileSync('prlimit', [`--pid=${id}`, `--fsize=${bytes}:`])

  await slowDown(app, 200)
  await expect.poll(() => keptMs(scratch)).toBe(200)
  limitFilesTo('300')
  await app.type('Default duration', 250)
  await app.press('Mod+S')
  await expect(app.problems).toContainText([/^hero\.sprite\.json It is larger than this disk/, /recovery copy cannot/])
  await expect(app.tab('hero (unsaved)')).toBeVisible()
  expect([readFileSync(file, 'utf8'), await keptMs(scratch)]).toEqual([before, 200])
  expect(readdirSync(folder).sort()).toEqual(['hero.png', 'hero.sprite.json'])

  limitFilesTo('unlimited')
  await app.save()
  await expect(app.problems).toHaveCount(0)
  await app.type('Default duration', 300)
  writeFile(file, before)
  await app.button('Take all theirs').click()
  await expect(app.field('Default duration')).toHaveValue('100')
  await expect(app.problems).toHaveCount(0)
})

test('the tabs of rooms come back after a kill, though a room has no file yet', async ({ launch, folder, scratch }) => {
  const map = mapOf(['aaaa'], {}, flatRock(folder))
  let { app } = await MapCanvas.open((file) => launch(folder, file), `${folder}/hall.map.json`, map)
  await app.menu('Map', 'New world from this map…')
  await app.type('World name', 'keep')
  await expect(app.button('Close keep')).toBeAttached()
  await app.press('N')
  await app.button('room', app.control('navigation', 'The world’s rooms')).dblclick()
  await expect(app.button('Close room')).toBeAttached()
  await app.press('N')
  await app.button('Key', app.control('region', 'Type palette')).click()
  await expect.poll(() => keptIn(scratch)).toMatchObject({ keep: {}, room: {}, project: { types: [{}] } })
  await expect.poll(() => readJson(`${scratch}/user-data/session.json`).tabs).toHaveLength(3)
  await kill(app)

  app = await launch()
  await app.button('Keep working').click()
  const tabs = app.control('navigation', 'Open documents')
  // The unsaved types get a tab to be saved from, behind the one that was in front.
  await expect(tabs.locator('[aria-current]')).toContainText(['hall', 'keep', 'room', 'project'])
  await expect(tabs.locator('[aria-current=true]')).toContainText('room')
  await app.save()
  expect(readJson(`${folder}/room.map.json`).format).toBe('framefall.map-document')
})
