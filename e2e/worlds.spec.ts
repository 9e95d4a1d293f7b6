import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { allObjects } from '#shared/map/layers'
import { addressOf } from '#shared/types/links'
import { CASTLE, readSaved } from '#testing/maps/castle'
import { mapOf } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { keptIn, kill } from './crash'
import { CANVAS, colorOf, flatRock, MapCanvas } from './mapCanvas'

const WORLD = 'World canvas'

const roomList = (app: Framefall) => app.page.getByRole('navigation', { name: 'The world’s rooms' })
const rooms = (app: Framefall) => roomList(app).getByRole('button')
const documentsIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
const placesIn = (file: string) => readSaved(file).rooms.map((room) => [room.file.split('/').at(-1), room.x, room.y])

/** The red, green and blue that a canvas shows at a world point. */
async function colorAt(app: Framefall, name: string, x: number, y: number) {
  const point = await app.pointIn(name, x, y)
  return app
    .viewport(name)
    .locator('canvas')
    .first()
    .evaluate((canvas: HTMLCanvasElement, at) => {
      const box = canvas.getBoundingClientRect()
      const [left, top] = [(at.x - box.x) * devicePixelRatio, (at.y - box.y) * devicePixelRatio]
      return [...canvas.getContext('2d').getImageData(left, top, 1, 1).data].slice(0, 3)
    }, point)
}

test('a map becomes a world, whose rooms are added, dragged, resized, renamed and saved at once', async ({
  launch,
  folder,
}) => {
  const map = mapOf(['aaaa', 'bbbb'], {}, flatRock(folder))
  const { app } = await MapCanvas.open((file) => launch(folder, file), `${folder}/hall.map.json`, map)
  await app.menu('Map', 'New world from this map…')
  await app.type('World name', 'keep')
  await expect(app.button('Close keep')).toBeAttached()
  await expect.poll(() => colorAt(app, WORLD, 24, 24)).toEqual(colorOf('b'))

  await app.press('N')
  await expect(rooms(app)).toHaveText(['hall', 'room'])
  await app.press('Alt+ArrowDown')
  await expect(rooms(app)).toHaveCount(3)
  await app.press('F2')
  await app.type('Room name', 'cellar', roomList(app))
  await expect(rooms(app)).toHaveText(['cellar', 'hall', 'room'])
  // Let go a little off, it snaps to the hall's edges.
  await app.stroke(WORLD, [
    [90, 50],
    [27, 51],
  ])
  await app.stroke(WORLD, [
    [32, 64],
    [32, 81],
  ])
  await app.press('Shift+ArrowRight')
  const world = `${folder}/castle.world.json`
  await app.willChoose(world)
  await app.press('Mod+Shift+S')
  await expect(app.tab('castle')).toBeVisible()
  expect(documentsIn(folder)).toEqual([
    'castle.world.json',
    'cellar.map.json',
    'hall.map.json',
    'rock.tileset.json',
    'room.map.json',
  ])
  expect(placesIn(world)).toEqual([
    ['hall.map.json', 0, 0],
    ['room.map.json', 64, 0],
    ['cellar.map.json', 0, 32],
  ])
  expect(readSaved(`${folder}/cellar.map.json`)).toMatchObject({
    world,
    bounds: { width: 5, height: 3 },
    tilesets: [{ shared: { file: `${folder}/rock.tileset.json` } }],
  })

  await app.type('Room name', 'crypt')
  await expect.poll(() => documentsIn(folder)).toContain('crypt.map.json')
  await expect(rooms(app)).toHaveText(['crypt', 'hall', 'room'])
  await app.press('Mod+Z')
  await expect(rooms(app)).toHaveText(['cellar', 'hall', 'room'])
  await app.press('Mod+ArrowUp')
  await app.press('Mod+D')
  await expect(rooms(app)).toHaveText(['cellar', 'hall', 'hall 2', 'room'])
  await app.button('room', roomList(app)).click()
  await app.press('Delete')
  await expect(rooms(app)).toHaveCount(3)
  await app.save()
  expect(readSaved(`${folder}/room.map.json`).world).toBeUndefined()
  await app.press('Mod+Z')
  await app.export(`${folder}/out`)
  const exported = JSON.parse(readFileSync(`${folder}/out/castle.json`, 'utf8'))
  expect(exported.rooms.map(({ file, x }) => [file, x])).toEqual([
    ['hall.json', 0],
    ['room.json', 64],
    ['cellar.json', 0],
    ['hall 2.json', 128],
  ])
  await expect(app.problems).toHaveCount(0)

  await test.step('a size that cuts off painted cells is told, until it is undone', async () => {
    await app.button('hall', roomList(app)).click()
    await app.press('Shift+ArrowLeft')
    await expect(app.problems).toContainText('cuts off painted cells')
    await app.press('Mod+Z')
    await expect(app.problems).toHaveCount(0)
  })
})

test('a room’s rules follow a neighbour’s unsaved work, which outlives a crash, and a click goes there', async ({
  launch,
  folder,
  scratch,
}) => {
  cpSync(CASTLE, folder, { recursive: true })
  let app = await launch(folder, `${folder}/hall.map.json`)
  const floorAt = (x: number) => colorAt(app, CANVAS, x, 12)
  await expect(app.button('Show the world')).toBeEnabled()
  // The tower's floor begins a cell from the hall's, so the hall's ends in an edge.
  await expect.poll(async () => String(await floorAt(28)) === String(await floorAt(20))).toBe(false)

  await app.press('Shift+M')
  await app.button('tower', roomList(app)).click()
  await app.type('Position (px) X', 64)
  await app.tab('hall').click()
  await expect.poll(async () => String(await floorAt(28)) === String(await floorAt(20))).toBe(true)
  await app.tab('castle (unsaved)').click()
  await app.press('Mod+Z')
  await app.press('Alt+ArrowUp')
  await expect(rooms(app)).toHaveCount(4)

  await expect.poll(() => keptIn(scratch)).toMatchObject({ castle: { rooms: [{}, {}, {}, {}] }, room: {} })
  await kill(app)
  app = await launch()
  await app.button('Keep working').click()
  await expect(rooms(app)).toHaveCount(4)
  await app.save()
  expect(readSaved(`${folder}/room.map.json`).layers.map(({ kind }) => kind)).toEqual(['rules', 'objects'])

  await app.tab('hall').click()
  await app.stroke(CANVAS, [[34, 4]])
  await expect(app.tab('tower')).toHaveAttribute('aria-current', 'true')
  await expect(app.problems).toHaveCount(0)
})

test('a reference is picked in another room, and an exported world opens as a new one', async ({ launch, folder }) => {
  cpSync(CASTLE, folder, { recursive: true })
  const app = await launch(folder, `${folder}/hall.map.json`)
  await expect(app.button('Show the world')).toBeEnabled()
  await app.press('S')
  await app.stroke(CANVAS, [[28, 4]])
  await expect(app.button('Value')).toHaveText('tower › door')
  for (const [option, room] of [
    [/^door/, undefined],
    [/^tower › door/, `${folder}/tower.map.json`],
  ] as const) {
    await app.button('Value').click()
    await app.page.getByRole('option', { name: option }).click()
    await app.save()
    expect(readSaved(`${folder}/hall.map.json`).layers[1].objects[0].properties[0].room).toBe(room)
  }

  await app.button('Value').click()
  await app.page.getByRole('option', { name: 'None' }).click()
  await app.page.getByRole('button', { name: /^Pick/ }).click()
  await app.press('-')
  await app.stroke(CANVAS, [[36, 4]])
  await expect(app.button('Value')).toHaveText('tower › door')

  await app.drop(`${folder}/exported/castle.json`)
  await expect(rooms(app)).toHaveText([/^cellar 2/, 'hall 2', 'tower 2'])
  await app.save()
  expect(readSaved(`${folder}/exported/hall 2.map.json`).world).toBe(`${folder}/exported/castle 2.world.json`)
  await expect(app.problems).toHaveCount(0)
})

test('references stay whole through a paste, a duplicate of rooms and “Save as”', async ({ launch, folder }) => {
  cpSync(CASTLE, folder, { recursive: true, filter: (path) => !path.endsWith('exported') })
  const targetsIn = (name: string) =>
    allObjects(readSaved(`${folder}/${name}.map.json`)).flatMap(({ properties = [] }) => properties.map(addressOf))
  const app = await launch(folder, `${folder}/hall.map.json`)
  await expect(app.button('Show the world')).toBeEnabled()
  await app.press('S')
  await app.stroke(CANVAS, [[28, 4]])
  await app.press('Mod+C')
  // The other rooms are read after the world.
  await expect(app.button('Value')).toHaveText('tower › door')
  await app.press('Alt+ArrowRight')
  await expect(app.tab('tower')).toHaveAttribute('aria-current', 'true')
  await app.press('Mod+V')
  await app.save()
  expect(targetsIn('tower').at(-1)).toBe('door')

  await app.press('Shift+M')
  await app.press('Mod+A')
  await app.press('Mod+D')
  await expect(rooms(app)).toHaveCount(5)
  await app.save()
  expect(targetsIn('hall 2')).toEqual(['tower 2/door'])

  await app.press('Mod+Z')
  await app.willChoose(`${folder}/fort.world.json`)
  await app.press('Mod+Shift+S')
  await expect(app.tab('fort')).toBeVisible()
  await expect(rooms(app)).toHaveText([/^cellar 2/, 'hall 3', 'tower 3'])
  await expect(app.status).toContainText('Saved fort')
  const worldOf = (name: string) => readSaved(`${folder}/${name}.map.json`).world
  expect(['hall', 'hall 3'].map(worldOf)).toEqual([`${folder}/castle.world.json`, `${folder}/fort.world.json`])
  expect(['hall', 'hall 3'].flatMap(targetsIn)).toEqual(['tower/door', 'tower 3/door'])
  expect(placesIn(`${folder}/castle.world.json`)).toHaveLength(5)
  await expect(app.problems).toHaveCount(0)
})
