import { AxeBuilder } from '@axe-core/playwright'
import { mergeTests } from '@playwright/test'
import { KEYS } from '#shared/adapters/controls'
import { PLAYER_BOX, STAND_INS } from '#shared/adapters/standInLooks'
import type { RgbaImage } from '#shared/imaging/image'
import { GRIDS } from '#shared/map/layouts/orders'
import { png } from '#testing/images'
import { sheetOf } from '#testing/maps/paintedLayouts'
import { test as appTest } from '../app'
import { readJson, writeFile } from '../art'
import { framefall } from '../cli'
import { expect, test as gameTest } from '../engines/game'
import { CANVAS, MapCanvas } from '../mapCanvas'

const test = mergeTests(appTest, gameTest)

const [WIDTH, HEIGHT, FLOOR] = [20, 14, 8]
const [RIGHT, BOTTOM] = [WIDTH - 1, HEIGHT - 1]

function hasColor({ data }: RgbaImage, { color }: { color: string }) {
  return Buffer.from(data).includes(Buffer.from(`${color.slice(1)}ff`, 'hex'))
}

test('a bare tileset becomes three rooms with a key, a double jump and no soft lock, and is won in Phaser', async ({
  launch,
  folder,
  game,
}) => {
  // It takes the window, the command line and a browser.
  test.slow()
  const { rows } = GRIDS.find(({ kind, order }) => kind === 'blob' && order === 'godot')!
  const app = await launch()
  const { page } = app
  const canvas = new MapCanvas(app, `${folder}/level.map.json`)
  const rooms = page.getByRole('navigation', { name: 'The world’s rooms' })
  const palette = page.getByRole('region', { name: 'Type palette' })
  const legend = page.getByRole('region', { name: 'Reach' })
  const line = (name: RegExp) => legend.getByRole('button', { name })
  const out = `${game.folder}/art`
  const check = () => framefall('check', folder)

  async function fill(...areas: [left: number, top: number, right: number, bottom: number][]) {
    await app.button('Rectangle fill').click()
    for (const [left, top, right, bottom] of areas)
      await canvas.drag([
        [left, top],
        [right, bottom],
      ])
  }

  async function place(label: string, column: number, row: number) {
    await app.button(label, palette).click()
    await expect(app.button(label.toLowerCase(), palette)).toHaveAttribute('aria-current', 'true')
    await canvas.drag([[column, row]])
  }

  async function expectRoom(name: string) {
    await expect(app.tab(`${name} (unsaved)`)).toHaveAttribute('aria-current', 'true')
    await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  }

  async function saveWorld() {
    await app.button('Show the world').click()
    await expect(app.viewport('World canvas')).toHaveAttribute('data-camera')
    await app.save()
    await expect(page.getByRole('button', { name: /\(unsaved\)$/ })).toHaveCount(0)
  }

  await test.step('the first room has its rules from one drag, the spawn and the key', async () => {
    await app.button('New map…').click()
    await expect(page.getByRole('dialog')).toBeVisible()
    await app.drop(writeFile(`${folder}/earth.png`, png(sheetOf(rows))))
    await expect(page.getByRole('dialog')).toContainText('48 tiles')
    await app.field('Map size width').fill(String(WIDTH))
    await app.field('Map size height').fill(String(HEIGHT))
    await app.button('Create map').click()
    await app.button('Rules from a tile layout…').click()
    await app.stroke('Tileset to drag over', [
      [8, 8],
      [11 * 16 + 8, 3 * 16 + 8],
    ])
    await app.button('Make the rules').click()
    await fill([2, FLOOR, RIGHT, BOTTOM])
    await app.button('Place the spawn').click()
    await canvas.drag([[12, FLOOR - 1]])
    await app.button('Place a type').click()
    await place('Key', 6, FLOOR - 1)
  })

  await test.step('the yard has a deep pit, and the boots behind a lock', async () => {
    await app.willChoose(`${folder}/level.map.json`)
    await app.menu('Map', 'New world from this map…')
    await app.button('Create world').click()
    for (const name of ['yard', 'tower']) {
      await app.button('Add room').click()
      await app.press('F2')
      await app.type('Room name', name, rooms)
      await expect(app.button(name, rooms)).toBeVisible()
    }
    await app.button('yard', rooms).dblclick()
    await expectRoom('yard')
    // The types are still in hand.
    await place('Lock', 14, FLOOR - 1)
    await place('Boots', 17, FLOOR - 1)
    await fill([0, FLOOR, 7, BOTTOM], [8, BOTTOM, 9, BOTTOM], [10, FLOOR, RIGHT, BOTTOM], [14, 0, 14, FLOOR - 3])
  })

  await test.step('a click on the tower shows all of it, and its goal is too high for one jump', async () => {
    await canvas.drag([[WIDTH, 2]])
    await expectRoom('tower')
    await fill([0, FLOOR, 17, BOTTOM], [12, 3, 17, FLOOR])
    await app.button('Place a goal').click()
    await canvas.drag([[15, 2]])
    await app.button('Show the world').click()
    await app.button('level', rooms).dblclick()
    await expectRoom('level')
    await saveWorld()
    await expect(app.field('Room name')).toHaveValue('level')
  })

  await test.step('the world shows what each place takes, and the soft lock', async () => {
    await app.button('Show reach').click()
    await expect(line(/^Goal.* in “tower”: reached in .*, after “key”, “boots”/)).toBeVisible()
    await expect(line(/^(Easy|Fair): /)).toBeVisible()
    await expect(line(/^After /)).toHaveText([/“key”\d+$/, /“key”, “boots”\d+$/])
    await expect(line(/^Item /)).toHaveText([/^1Item “key” .* in “level”/, /^2Item “boots” .* in “yard”.* after “key”/])
    await expect(line(/^Soft lock/)).toHaveText([/ 208\) in “yard”$/])
    await expect(legend).not.toContainText('No soft lock')
    expect(check()).toEqual({ status: 0, output: expect.stringContaining('yard.map.json: There is a soft lock') })
  })

  await test.step('its route leads into the pit, and a step there mends it', async () => {
    await line(/^Soft lock/).click()
    await expect(app.status).toHaveText(/^The route ended with the feet at \(1\d\d, 208\)/)
    await expect(page.getByLabel('Room being played')).toHaveText('yard')
    await app.button('Edit this room').click()
    await expect(page.getByLabel('Room being played')).toBeHidden()
    await expect(app.tab('yard')).toHaveAttribute('aria-current', 'true')
    await expect(line(/^Soft lock/)).toBeVisible()
    await fill([9, BOTTOM - 2, 9, BOTTOM - 1])
    await expect(legend).toHaveText(/Goal.*: reached in.*No soft lock found/)
    expect((await new AxeBuilder({ page }).setLegacyMode().include('main').analyze()).violations).toEqual([])
    await saveWorld()
    expect(check()).toEqual({ status: 0, output: expect.stringMatching(/^Documents checked.* Goals reached: 1.\s*$/) })
  })

  await test.step('the export has one floor through its rooms, without a seam', async () => {
    const dialog = page.getByRole('dialog')
    await app.willChoose(out)
    await app.tab('yard').click()
    await app.button('Export…').click()
    await app.button('Export the whole world…', dialog).click()
    await expect(dialog).toHaveAccessibleName('Export world')
    await app.select('Format', 'Phaser', dialog)
    await expect(dialog).toContainText('choose the runtime “Phaser”')
    await app.select('Runtime', 'Phaser', dialog)
    await app.button('Choose…', dialog).click()
    await expect(dialog.getByTitle(out)).toBeVisible()
    await app.button('Export', dialog).click()
    await expect(app.status).toContainText('Exported')
    await app.tab('yard').click()
    await app.press('Mod+E')
    await expect(app.status).toContainText(': 0 written')
    await expect(app.problems).toHaveCount(0)

    const [level, yard] = ['level', 'yard'].map((name) => readJson(`${out}/${name}.json`))
    const floorOf = ({ layers }) => layers.findLast(({ data }) => data).data.slice(FLOOR * WIDTH, (FLOOR + 1) * WIDTH)
    const floor = [...floorOf(level).slice(2), ...floorOf(yard).slice(0, 8)]
    // A corner at each end, and one tile all the way between.
    expect([new Set(floor).size, new Set(floor.slice(1, -1)).size, floor.includes(0)]).toEqual([3, 1, false])
  })

  await test.step('the prover’s route, pressed on the keyboard, wins the exported page', async () => {
    const [{ route }] = JSON.parse(framefall('reach', `${out}/world.json`, '--json').output).goals
    const message = game.page.getByRole('status')
    await game.visit('art/index.html')
    const hint = game.page.locator('#keys')
    await expect.poll(() => game.advance(0).then(() => hint.textContent()), { intervals: [20] }).toMatch(/^Arrows/)
    const start = await game.advance(0)
    expect([start.width, hasColor(start, PLAYER_BOX), hasColor(start, STAND_INS.pickup)]).toEqual([320, true, true])

    const said = new Set<string | null>()
    for (const { ms, move, jump } of route) {
      for (const [button, isDown] of Object.entries({ left: move < 0, right: move > 0, jump }))
        await game.page.keyboard[isDown ? 'down' : 'up'](KEYS[button][0])
      const screen = await game.advance(ms)
      const text = await message.textContent()
      said.add(text)
      if (text === 'key') expect(hasColor(screen, STAND_INS.pickup)).toBe(false)
    }
    expect([...said].filter(Boolean).slice(-3)).toEqual(['key', 'boots', 'You reached the goal!'])
  })
})
