import { readFileSync } from 'node:fs'
import { allObjects } from '#shared/map/layers'
import { readSaved } from '#testing/maps/castle'
import { mapOf } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { CANVAS, flatRock, MapCanvas } from './mapCanvas'

const palette = (app: Framefall) => app.page.getByRole('region', { name: 'Type palette' })

async function openHall(launch, folder: string) {
  const map = mapOf([...Array(11).fill('.'.repeat(20)), 'a'.repeat(20)], {}, flatRock(folder))
  return (await MapCanvas.open((file) => launch(folder, file), `${folder}/hall.map.json`, map)).app
}

/** Makes a ready-made type, and puts one of it in a cell. */
async function place(app: Framefall, label: string, column: number, row: number) {
  await app.button(label, palette(app)).click()
  await expect(app.button(label.toLowerCase(), palette(app))).toHaveAttribute('aria-current', 'true')
  await app.stroke(CANVAS, [[16 * column + 8, 16 * row + 8]])
}

test('a map with no types gets objects that act, from the palette and the canvas', async ({ launch, folder }) => {
  const app = await openHall(launch, folder)
  await app.press('N')
  await place(app, 'Key', 1, 10)
  await place(app, 'Lock', 3, 10)
  await app.page.getByRole('switch', { name: 'Uses it up' }).click()
  await place(app, 'Boots', 5, 10)
  await app.button('Dash').click()
  await app.button('Use for every “boots”').click()
  await expect(app.page.getByRole('heading', { name: 'Pickup', exact: true })).toBeVisible()
  await expect(app.button('Goal', palette(app))).toHaveCount(0)
  await app.button('Place a goal').click()
  await app.stroke(CANVAS, [[296, 168]])
  await app.field('Add an item').click()
  await app.page.getByRole('option', { name: 'boots' }).click()
  await app.button('Place a type').click()
  await place(app, 'Spring', 7, 10)
  await app.press('S')
  await app.stroke(CANVAS, [
    [120, 72],
    [120, 105],
  ])
  await app.press('N')
  await place(app, 'Platform', 10, 6)
  await app.press('S')
  await app.stroke(CANVAS, [
    [248, 100],
    [233, 51],
  ])
  await app.press('N')
  await place(app, 'Door', 12, 10)
  await app.stroke(CANVAS, [[248, 168]])
  await app.button('Leads to').click()
  const offered = [/None/, /door192, 144/, /key/, /lock/, /boots/, /goal/, /spring/, /platform/]
  await expect(app.page.getByRole('option')).toHaveText(offered)
  await app.press('Escape')
  await app.button('Pick “Leads to” on the map').click()
  await app.stroke(CANVAS, [[200, 168]])
  await expect(app.status).toContainText('lead to each other')

  await app.save()
  await app.export(`${folder}/out`)
  const { version, layers } = JSON.parse(readFileSync(`${folder}/out/hall.json`, 'utf8'))
  const { objects } = layers.at(-1)
  const boots = { kind: 'pickup', gives: 'boots', body: { airJumps: 1, dashSpeed: 360, dashMs: 160 } }
  expect([version, ...objects.map(({ behavior }) => behavior)]).toEqual([
    2,
    { kind: 'pickup', gives: 'key' },
    { kind: 'lock', needs: 'key', consumes: false },
    boots,
    { kind: 'goal', after: ['boots'] },
    { kind: 'spring', height: 64 },
    { kind: 'mover', acts: 'oneWay', path: [[64, -48]], periodMs: 4000 },
    { kind: 'door', to: objects[7].id },
    { kind: 'door', to: objects[6].id },
  ])
  await expect.poll(() => readSaved(`${folder}/project.types.json`).types[2]?.behavior).toEqual(boots)

  await app.stroke(CANVAS, [[24, 168]])
  await app.button('Find uses of “key”').click()
  await expect(app.page.getByRole('region', { name: 'Uses of the item “key”' })).toContainText('needs it')
})

test('doors lead between rooms, and follow one that is cut into another room', async ({ launch, folder }) => {
  const app = await openHall(launch, folder)
  const doorsIn = (name: string) => allObjects(readSaved(`${folder}/${name}.map.json`))
  await app.press('N')
  await place(app, 'Door', 16, 10)
  await app.stroke(CANVAS, [[296, 168]])
  await app.button('Pick “Leads to” on the map').click()
  await app.stroke(CANVAS, [[264, 168]])
  await app.save()
  const [left, right] = doorsIn('hall').map(({ id }) => id)

  await app.menu('Map', 'New world from this map…')
  await app.button('Create world').click()
  await expect(app.viewport('World canvas')).toHaveAttribute('data-camera')
  await app.press('N')
  await expect(app.page.getByRole('navigation', { name: 'The world’s rooms' }).getByRole('button')).toHaveCount(2)
  await app.save()
  await app.open('hall.map.json')
  await app.stroke(CANVAS, [[296, 168]])
  await app.press('Mod+X')
  await app.open('room.map.json')
  await app.stroke(CANVAS, [[24, 168]])
  await app.press('Mod+V')
  await app.save()
  const targets = () => ['hall', 'room'].map((name) => doorsIn(name).map(({ behavior }) => behavior))
  await expect
    .poll(targets)
    .toEqual([[{ to: right, room: `${folder}/room.map.json` }], [{ to: left, room: `${folder}/hall.map.json` }]])

  await app.press('Mod+Z')
  await app.save()
  await expect.poll(targets).toEqual([[{ to: right }], []])

  await app.press('N')
  await app.stroke(CANVAS, [[24, 168]])
  await app.button('Zoom out').click()
  await app.button('Pick “Leads to” on the map').click()
  await app.stroke(CANVAS, [[264 - 320, 160]])
  await app.save()
  await expect.poll(() => targets()[1]).toEqual([{ to: left, room: `${folder}/hall.map.json` }])
})
