import { existsSync } from 'node:fs'
import { AxeBuilder } from '@axe-core/playwright'
import { serializeDocument } from '#shared/project/documents'
import { looksOfBehavior } from '#shared/types/readyMade'
import { framefall } from '#testing/cli/run'
import { roomOf } from '#testing/maps/courses'
import { groundOf, lettersOf, mapOf } from '#testing/maps/lettered'
import { actorsIn } from '#testing/maps/playables'
import { readSaved } from '#testing/maps/castle'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'
import { CANVAS, colorOf, flatRock, MapCanvas } from './mapCanvas'

const PLAYER = [0x5e, 0xb1, 0xff]
const save = (file, content) => writeFile(file, serializeDocument(content, file))

/** Walking right takes the key, opens the lock, crosses into the yard, and goes by its door to the cellar's wall. */
function writeManor(folder: string) {
  const world = `${folder}/manor.world.json`
  const room = (name, row, acts, parts = {}) => {
    const rows = [...Array(4).fill(row.replace(/[^a]/g, '.')), row, 'a'.repeat(row.length)]
    const map = mapOf(rows, { world, body: { runSpeed: 400, dashSpeed: 240, dashMs: 100 }, ...parts }, flatRock(folder))
    return save(`${folder}/${name}.map.json`, { ...map, layers: [...map.layers, actorsIn(rows, acts)] })
  }
  const key = { K: { kind: 'pickup', gives: 'key' }, L: { kind: 'lock', needs: 'key' } }
  const files = [
    room('hall', 'a....K.L..', key, { spawn: { x: 24, y: 80 } }),
    room('yard', '......D.', { D: { kind: 'door', to: 'E', room: `${folder}/cellar.map.json` } }),
    room('cellar', 'a.E....a', { E: { kind: 'checkpoint' } }),
  ]
  const rooms = files.map((file, index) => ({ id: `r${index}`, file, x: [0, 160, 0][index], y: [0, 0, 320][index] }))
  return save(world, { kind: 'world', rooms })
}

/** As `#rrggbb`. */
function colorsOn(app: Framefall, viewport: string) {
  const canvas = app.viewport(viewport).locator('canvas').first()
  return canvas.evaluate((element: HTMLCanvasElement) => {
    const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height)
    const pixels = Uint32Array.from(new Set(new Uint32Array(data.buffer)))
    const hexOf = (bytes: Uint8Array) => [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('')
    return [...pixels].map((_, at) => `#${hexOf(new Uint8Array(pixels.buffer, 4 * at, 3))}`)
  })
}

function playing(app: Framefall) {
  const { page } = app
  const position = page.getByLabel('Player position')
  const room = page.getByLabel('Room being played')
  async function walkToTheEnd() {
    await page.keyboard.down('ArrowRight')
    await expect(room).toHaveText('cellar')
    await expect(position).toHaveText('106, 80')
    await page.keyboard.up('ArrowRight')
  }
  const items = page.getByRole('list', { name: 'Items held' })
  return { position, room, items, walkToTheEnd, activeTab: page.locator('nav [aria-current=true][title]').first() }
}

test('a world is played across its rooms, painted on the way, and kept as a test', async ({ launch, folder }) => {
  writeManor(folder)
  const app: Framefall = await launch(`${folder}/hall.map.json`)
  const canvas = new MapCanvas(app, `${folder}/hall.map.json`)
  const { position, room, items, walkToTheEnd, activeTab } = playing(app)
  await expect(app.button('Show the world')).toBeVisible()
  await app.page.getByRole('radio', { name: 'Playtest' }).click()
  await expect(app.page.getByLabel('Start with')).toBeVisible()
  await app.press('Enter')
  await expect(position).toHaveText('24, 80')
  await expect.poll(async () => (await canvas.colorsIn({ x: 0, y: 0, width: 160, height: 96 }, 'guides')).size).toBe(1)
  await expect.poll(() => canvas.colorAt(82, 66)).not.toEqual([0, 0, 0])

  await walkToTheEnd()
  await expect(items).toHaveText('key')
  await expect(app.page.getByRole('list', { name: 'Play events' })).toContainText('Entered “cellar”')
  await expect(activeTab).toContainText('hall')
  await canvas.expectTile(7, 0, 'a')
  await app.press('Escape')
  await expect(activeTab).toContainText('cellar')
  await expect(app.status).toHaveText('Stopped in “cellar”.')

  await app.button('Keep the last run as a test').click()
  await expect(activeTab).toContainText('hall')
  await expect(app.button('run: passes')).toBeVisible()
  expect((await canvas.saved()).tests).toMatchObject([{ endsIn: 'r2', endsWith: ['key'], ends: { x: 106, y: 80 } }])
  expect((await framefall(folder, 'check ./hall.map.json')).stdout).toContain('Landing tests passed: 1 of 1')

  await app.press('Enter')
  await walkToTheEnd()
  await canvas.drag([
    [4, 3],
    [4, 4],
  ])
  await expect(activeTab).toContainText('cellar')
  await expect(room).toHaveText('cellar')
  await expect(items).toHaveText('key')
  await app.page.keyboard.down('ArrowLeft')
  await expect(position).toHaveText('86, 80')
  await app.page.keyboard.up('ArrowLeft')
  await app.save()
  expect(lettersOf(readSaved(`${folder}/cellar.map.json`)).slice(2, 5)).toEqual(['a......a', 'a...a..a', 'a...a..a'])
  expect((await framefall(folder, 'check ./hall.map.json')).stderr).toContain('ends at (58, 80) in “cellar” instead')
})

test('a world’s tab plays it, with items from the start, a dash and the project’s view', async ({ launch, folder }) => {
  const app: Framefall = await launch(folder, writeManor(folder))
  const canvas = new MapCanvas(app, `${folder}/hall.map.json`)
  const { position, items, walkToTheEnd } = playing(app)
  await expect(app.page.getByRole('navigation', { name: 'The world’s rooms' }).getByRole('button')).toHaveCount(3)
  const lockColor = looksOfBehavior({ kind: 'lock', needs: 'key' }).color
  await expect.poll(() => colorsOn(app, 'World canvas')).toContain(lockColor)
  await app.button('Play the world from its start').click()
  await expect(position).toHaveText('24, 80')
  await app.press('Shift')
  await expect(position).toHaveText('48, 80')

  await app.page.getByLabel('Start with').click()
  await app.page.getByRole('menuitemcheckbox', { name: 'key' }).click()
  await app.press('Escape')
  await expect(items).toHaveText('key')
  await expect(position).toHaveText('24, 80')
  await expect.poll(() => canvas.colorAt(82, 66)).toEqual([0, 0, 0])
  const audited = await new AxeBuilder({ page: app.page }).setLegacyMode().include('main').analyze()
  expect(audited.violations).toEqual([])

  const { zoom } = await canvas.camera()
  await app.page.getByRole('radio', { name: 'Playtest' }).click()
  await app.type('View size width', 160)
  await expect(app.button('Reset View size')).toBeVisible()
  await app.type('View size height', 90)
  await expect.poll(async () => (await canvas.camera()).zoom).toBeGreaterThan(zoom)
  await expect.poll(() => existsSync(`${folder}/framefall.json`)).toBe(true)
  await expect.poll(() => readJson(`${folder}/framefall.json`).view).toEqual({ width: 160, height: 90 })
  await app.field('View size height').press('Escape')

  await walkToTheEnd()
  await app.press('Escape')
  await expect(app.viewport('World canvas')).toBeVisible()
  await expect(app.status).toHaveText('Stopped in “cellar”.')
})

test('a room that is only collision shows that in play', async ({ launch, folder }) => {
  const file = writeFile(`${folder}/bare.json`, JSON.stringify(roomOf(['....', '.S..', '####'])))
  const app: Framefall = await launch(file)
  const canvas = new MapCanvas(app, file)
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  await app.press('Enter')
  await expect(playing(app).position).toHaveText('24, 32')
  const floor = { x: 2, y: 34, width: 60, height: 12 }
  await expect.poll(async () => (await canvas.colorsIn(floor, 'guides')).size).toBeGreaterThan(1)
})

test('seen from above, the player walks behind a tree and in front of it', async ({ launch, folder }) => {
  const grass = ['aaaaa', 'ahhha', 'ahhha', 'ahhha', 'ahhha', 'aaaaa']
  const tree = groundOf(mapOf(['.....', '.....', '..c..', '..g..', '.....', '.....']))
  const map = mapOf(grass, { spawn: { x: 40, y: 44 }, body: { topDown: true, height: 8 } }, flatRock(folder))
  const layers = [...map.layers, { ...tree, id: 'trees', name: 'trees' }]
  const { app } = await MapCanvas.open(launch, `${folder}/wood.map.json`, { ...map, layers })
  /** Through all the canvases. */
  async function seenAt(x: number, y: number) {
    const point = await app.pointIn(CANVAS, x, y)
    return app.viewport(CANVAS).evaluate((element, at) => {
      const flat = new OffscreenCanvas(1, 1).getContext('2d')
      const box = element.getBoundingClientRect()
      for (const each of element.querySelectorAll('canvas'))
        flat.drawImage(each, Math.round(box.x - at.x), Math.round(box.y - at.y))
      return [...flat.getImageData(0, 0, 1, 1).data].slice(0, 3)
    }, point)
  }
  const { position } = playing(app)
  await app.press('Enter')
  await expect(position).toHaveText('40, 44')
  await expect.poll(() => seenAt(40, 40)).toEqual(colorOf('c'))
  await app.page.keyboard.down('ArrowDown')
  await expect(position).toHaveText('40, 80')
  await expect.poll(() => seenAt(40, 76)).toEqual(PLAYER)
})
