import { AxeBuilder } from '@axe-core/playwright'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from '../app'
import { framefall } from '../cli'
import { CANVAS, flatRock, MapCanvas } from '../mapCanvas'

const [WIDTH, HEIGHT, FLOOR] = [20, 14, 8]

test('a key, a lock and a double-jump gate over three rooms have a soft lock, which is mended', async ({
  launch,
  folder,
}) => {
  const empty = mapOf(Array(HEIGHT).fill('.'.repeat(WIDTH)), {}, flatRock(folder))
  const canvas = await MapCanvas.open((file) => launch(folder, file), `${folder}/hall.map.json`, empty)
  const { app } = canvas
  const { page } = app
  const rooms = page.getByRole('navigation', { name: 'The world’s rooms' })
  const palette = page.getByRole('region', { name: 'Type palette' })
  const legend = page.getByRole('region', { name: 'Reach' })
  const line = (name: RegExp) => legend.getByRole('button', { name })
  const check = () => framefall('check', folder)

  async function block(...strokes: [left: number, top: number, right: number, bottom: number][]) {
    await app.press('C')
    for (const [left, top, right, bottom] of strokes)
      await canvas.drag([
        [left, top],
        [right, bottom],
      ])
  }

  async function place(label: string, column: number, row: number) {
    await app.press('N')
    await app.button(label, palette).click()
    await expect(app.button(label.toLowerCase(), palette)).toHaveAttribute('aria-current', 'true')
    await canvas.drag([[column, row]])
  }

  async function addRoom(name: string) {
    await expect(app.viewport('World canvas')).toHaveAttribute('data-camera')
    await app.press('Alt+ArrowRight')
    await app.press('F2')
    await app.type('Room name', name, rooms)
    await expect(app.button(name, rooms)).toBeVisible()
    await app.menu('World', 'Enter room')
    await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  }

  async function saveWorld() {
    await app.press('Shift+M')
    await expect(app.viewport('World canvas')).toHaveAttribute('data-camera')
    await app.save()
    await expect(page.getByRole('button', { name: /\(unsaved\)$/ })).toHaveCount(0)
  }

  await test.step('the hall has the spawn and the key', async () => {
    await block([0, FLOOR, WIDTH - 1, FLOOR])
    await place('Key', 4, FLOOR - 1)
    await app.menu('Map', 'Place the spawn')
    await canvas.drag([[12, FLOOR - 1]])
    await app.save()
    await app.menu('Map', 'New world from this map')
  })

  await test.step('the yard has a deep pit, and the boots behind a lock', async () => {
    await addRoom('yard')
    const bottom = HEIGHT - 1
    await block([0, FLOOR, 7, FLOOR], [7, FLOOR, 7, bottom], [7, bottom, 10, bottom], [10, bottom, 10, FLOOR])
    await block([10, FLOOR, WIDTH - 1, FLOOR], [14, 0, 14, FLOOR - 3])
    await place('Lock', 14, FLOOR - 1)
    await place('Boots', 17, FLOOR - 1)
    await app.press('Shift+M')
  })

  await test.step('the tower’s goal is too high for one jump', async () => {
    await addRoom('tower')
    await block([0, FLOOR, 12, FLOOR], [12, FLOOR, 12, 3], [12, 3, 16, 3])
    await place('Goal', 15, 2)
    await saveWorld()
  })

  await test.step('the world shows what each place takes, and the soft lock', async () => {
    await app.button('Show reach').click()
    await expect(line(/^Goal.* in “tower”: reached in .*, after “key”, “boots”/)).toBeVisible()
    await expect(line(/^(Easy|Fair): /)).toBeVisible()
    await expect(line(/^After /)).toHaveText([/“key”\d+$/, /“key”, “boots”\d+$/])
    await expect(line(/^Item /)).toHaveText([/^1Item “key” .* in “hall”/, /^2Item “boots” .* in “yard”.* after “key”/])
    await expect(line(/^Soft lock/)).toHaveText([/ 208\) in “yard”$/])
    expect((await new AxeBuilder({ page }).setLegacyMode().include('main').analyze()).violations).toEqual([])
    expect(check()).toEqual({ status: 0, output: expect.stringContaining('yard.map.json: There is a soft lock') })
  })

  await test.step('its route leads from the hall into the pit', async () => {
    await line(/^Soft lock/).click()
    await expect(app.status).toHaveText(/^The route ended with the feet at \(1\d\d, 208\)/)
    await expect(page.getByLabel('Room being played')).toHaveText('yard')
    await app.button('Edit this room').click()
    await expect(page.getByLabel('Room being played')).toBeHidden()
    await expect(app.tab('yard')).toHaveAttribute('aria-current', 'true')
    await expect(line(/^Soft lock/)).toBeVisible()
  })

  await test.step('a step in the pit mends it', async () => {
    await block([9, HEIGHT - 2, 9, HEIGHT - 3])
    await expect(legend).toHaveText(/^(?!.*Soft lock).*Goal.*: reached in/)
    await saveWorld()
    expect(check()).toEqual({ status: 0, output: expect.stringMatching(/^Documents checked.* Goals reached: 1.\s*$/) })
    await expect(app.problems).toHaveCount(0)
  })
})
