import { serializeDocument } from '#shared/project/documents'
import { mapOf, rock } from '#testing/maps/lettered'
import { copySample } from '#testing/sample'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'

const CANVAS = 'Map canvas'

function playing(app: Framefall) {
  const { page } = app
  const position = page.getByLabel('Player position')
  const animation = page.getByLabel('Playing animation')
  const events = page.getByRole('list', { name: 'Play events' })

  /** Holds keys until something has been seen. */
  async function hold(keys: string[], until: () => Promise<unknown>) {
    for (const key of keys) await page.keyboard.down(key)
    await until()
    for (const key of keys) await page.keyboard.up(key)
  }

  return {
    position,
    animation,
    events,
    hold,
    walk: (keys: string[], to: string) => hold(keys, () => expect(position).toHaveText(to)),
    openPage: () => page.getByRole('radio', { name: 'Playtest' }).click(),
  }
}

/** `a` is a wall. The spawn is over the second cell of the bottom row. */
async function openMap(launch, folder, rows, parts = {}): Promise<Framefall> {
  const image = { file: writeFile(`${folder}/rock.png`, blockSheet(4)), width: 64, height: 16 }
  const map = mapOf(rows, { spawn: { x: 24, y: (rows.length - 1) * 16 }, ...parts }, rock({ image }))
  const file = `${folder}/room.map.json`
  const app = await launch(writeFile(file, serializeDocument(map, file)))
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  return app
}

const ROOM = ['aaaaaaaaaaaa', ...Array(6).fill('a..........a'), 'aaaaaaaaaaaa']

test('is played, painted and tuned at once', async ({ launch, folder }) => {
  writeFile(`${folder}/framefall.json`, '{ "body": { "jumpHeight": 40 } }')
  const app = await openMap(launch, folder, ROOM)
  const { position, events, hold, walk, openPage } = playing(app)
  await app.press('Enter')
  await expect(position).toHaveText('24, 112')

  // D is also the drop tool's key, and the brush must stay in hand.
  await walk(['d'], '170, 112')
  await app.stroke(CANVAS, [[88, 104]])
  await hold(['ArrowLeft'], async () => {
    await expect(position).toHaveText('102, 112')
    await app.press('Mod+Z')
    await expect(position).toHaveText('22, 112')
  })

  await openPage()
  await expect(app.field('Jump height')).toHaveAttribute('placeholder', '40')
  await hold(['Space'], () => expect(events).toContainText('Landed: 40 px in 258 ms'))
  await app.type('Jump height', 64)
  // This one only leaves the field.
  await app.field('Gravity').press('Escape')
  await app.select('Frame rate', '1 fps')
  await hold(['Space'], () => expect(events).toContainText('Landed: 64 px'))
  await app.save()
  expect(readJson(`${folder}/room.map.json`).body).toEqual({ jumpHeight: 64 })
  await app.button('Reset Jump height').click()
  await app.save()
  expect(readJson(`${folder}/room.map.json`).body).toBeUndefined()

  await app.press('Escape')
  await expect(position).toBeHidden()
  await app.press('d')
  await expect(app.button('Drop a box')).toHaveAttribute('aria-pressed', 'true')
})

test('starts at the cursor, follows the player, and respawns one that falls', async ({ launch, folder }) => {
  const rows = [...Array(5).fill('.'.repeat(60) + 'a'), '.' + 'a'.repeat(60)]
  const app = await openMap(launch, folder, rows, { body: { runSpeed: 1000 } })
  const { position, events, walk } = playing(app)
  const { x, y } = await app.pointIn(CANVAS, 200, 88)
  await app.page.mouse.move(x, y)
  await app.press('Shift+Enter')
  await expect(position).toHaveText(/^(199|200|201), 80$/)
  const start = await position.textContent()

  await walk(['ArrowRight'], '954, 80')
  const view = await app.viewport(CANVAS).boundingBox()
  const isInView = async (worldX) => {
    const seen = await app.pointIn(CANVAS, worldX, 80)
    return seen.x > view.x && seen.x < view.x + view.width
  }
  expect([await isInView(200), await isInView(954)]).toEqual([false, true])

  await app.press('e')
  await app.stroke(CANVAS, [[952, 88]])
  await expect(events).toContainText('Fell off the map')
  await expect(position).toHaveText(start)
})

test('walks a top-down map by gamepad, and lets go of the keys with the focus', async ({ launch, folder }) => {
  const app = await openMap(launch, folder, ROOM, { body: { runSpeed: 400 } })
  const { position, openPage } = playing(app)
  await openPage()
  await app.page.getByRole('switch', { name: 'Top-down' }).click()
  await expect(app.field('Gravity')).toBeHidden()
  await app.button('Play from the spawn').click()

  const tilt = (...axes) =>
    app.page.evaluate((held) => void (navigator.getGamepads = () => [null, { axes: held, buttons: [] }]), axes)
  await tilt(0.7, -0.7)
  await expect(position).toHaveText('170, 40')
  await tilt(0.1, 0.1)

  // With Korean input on, the A key says "ㅁ". It is never let go.
  const send = (type, init) =>
    app.page.evaluate(([name, key]) => dispatchEvent(new KeyboardEvent(name, key)), [type, init])
  await send('keydown', { key: 'ㅁ', code: 'KeyA' })
  await expect(position).toHaveText('22, 40')
  await send('blur', {})
  await tilt(1, 0)
  await expect(position).toHaveText('170, 40')
})

test('plays the sample as its hero', async ({ launch, folder }) => {
  const app: Framefall = await launch(copySample(folder), `${folder}/cave.map.json`)
  const { animation, events, hold, openPage } = playing(app)
  await app.button('Play from the spawn').click()
  await expect(animation).toHaveText('idle · right')
  await expect(app.page.getByRole('list', { name: 'Keys' })).toContainText('attack')
  await app.press('j')
  await expect(events.getByRole('listitem')).toHaveText(['whoosh', 'swing'])

  await openPage()
  await app.type('Run speed', 1)
  await hold(['a'], async () => {
    await expect(animation).toHaveText('run · left')
    await expect(events).toContainText('footstep')
  })
  await app.select('Idle animation', 'fall')
  await expect(animation).toHaveText('fall · left')
  await app.field('Key for attack').press('q')
  await app.press('q')
  await expect(events.getByRole('listitem').last()).toHaveText('swing')

  await app.save()
  expect(readJson(`${folder}/cave.map.json`).player).toEqual({
    sprite: 'hero.sprite.json',
    animations: { idle: 'fall' },
    bindings: [{ key: 'KeyQ', animation: 'attack' }],
  })
  await app.button('Play as a box').click()
  await expect(animation).toHaveText('')
})
