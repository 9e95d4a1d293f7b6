import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'pathe'
import { serializeDocument } from '#shared/project/documents'
import { addMap } from '#testing/cli/exportFolders'
import { mapOf } from '#testing/maps/lettered'
import { listenToSounds, wav } from '#testing/sounds'
import { swordsmanFiles } from '#testing/sprites/swordsman'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'
import { framefall } from './cli'
import { CANVAS } from './mapCanvas'
import { previewPixels, showPosePage } from './preview'

const [WHITE, RED, MAGENTA] = ['255,255,255,255', '255,0,0,255', '255,0,255,255']

function writeSwordsman(folder: string) {
  for (const [name, content] of Object.entries(swordsmanFiles())) writeFile(join(folder, name), content)
}

function editJson(file: string, edit) {
  const json = readJson(file)
  edit(json)
  writeFile(file, JSON.stringify(json))
}

/** Gives a reader of the lengths of the sounds that have started since it was last asked. */
async function listen({ page }: Framefall) {
  await page.evaluate(listenToSounds)
  return () => page.evaluate(() => window.heard.splice(0).map(([lengthMs]) => lengthMs))
}

test('a sound is dropped on a frame, heard, muted, relinked and exported with its effect', async ({
  launch,
  folder,
  scratch,
}) => {
  writeSwordsman(folder)
  const app = await launch(folder)
  const { page } = app
  await app.open('gem.sprite.json')
  const heard = await listen(app)
  await expect(app.button('Play')).toBeVisible()
  await expect(app.button('Mute sounds')).toHaveCount(0)

  await app.dropOn(app.button('Frame 1'), writeFile(`${scratch}/broken.wav`, wav(100).subarray(0, 30)))
  await expect(app.problems).toHaveText([/broken\.wav.*damaged/])
  await app.button('Dismiss').click()

  // From outside the workspace. An edit plays an ended animation again.
  const ping = writeFile(`${scratch}/ping.wav`, wav(4000))
  await app.dropOn(app.button('Frame 1'), ping)
  await expect(page.getByRole('button', { name: /ping.*frame 1/i })).toBeVisible()
  await expect.poll(heard).toContain(4000)

  await app.button('Mute sounds').click()
  await app.button('Frame 0').click()
  await heard()
  await app.button('Play').click()
  await expect(page.getByRole('region', { name: 'Events' })).toContainText('ping')
  await expect(app.button('Play')).toBeVisible()
  expect(await heard()).toEqual([])
  await app.button('Mute sounds').click()

  await app.file('sounds').click()
  await app.press('ArrowRight')
  await app.file('swing.wav').dragTo(app.button('Frame 0'))
  await expect(app.field('Notify name').or(page.getByRole('combobox', { name: 'Notify name' }))).toHaveValue('swing')
  await app.select('Sprite to play as an effect', 'spark')
  await app.button('Frame 0').click()
  // The gem has magenta of its own, but none above its pivot.
  await expect.poll(async () => (await previewPixels(app))?.pixels).toMatchObject({ '5.5,-4.5': MAGENTA })

  await app.save()
  rmSync(ping)
  await expect(app.problems).toHaveText([/ping\.wav/])
  await app.willChoose(writeFile(`${folder}/sounds/pong.wav`, wav(5000)))
  await app.problems.getByRole('button', { name: /Relink/ }).click()
  await expect(app.problems).toHaveCount(0)

  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/gem.json`).animations[0].notifies).toEqual([
    { name: 'ping', frame: 1, sound: 'pong.wav' },
    { name: 'swing', frame: 0, sound: 'swing.wav', effect: { sprite: 'spark', animation: 'burst' } },
  ])
  expect(readFileSync(`${folder}/out/pong.wav`)).toEqual(wav(5000))

  // The effect's own sound follows, when the workspace is exported on every save.
  await app.save()
  await app.press('Shift+F7')
  await app.type('Folder', 'web')
  await page.getByRole('switch', { name: 'On every save' }).click()
  await app.button('Keep settings').click()
  await expect(app.status).toContainText('web')
  writeFile(`${folder}/fx/crackle.wav`, wav(30))
  await expect.poll(() => readFileSync(`${folder}/out/crackle.wav`)).toEqual(wav(30))
})

test('an attachment from the release is labelled until it ships, and goes in front frame by frame', async ({
  launch,
  folder,
}) => {
  writeSwordsman(folder)
  editJson(`${folder}/hero.sprite.json`, (hero) => {
    hero.attachments = [{ socket: 'hand', file: 'sword.sprite.json', behind: true }]
  })
  const app = await launch(folder)
  await app.open('hero.sprite.json')
  const overlap = async () => (await previewPixels(app))?.pixels['1.5,-2.5']
  async function swordIsBehind() {
    const { pixels = {} } = (await previewPixels(app)) ?? {}
    return Object.values(pixels).includes(RED) && pixels['1.5,-2.5'] === WHITE
  }
  await expect.poll(swordIsBehind).toBe(true)
  const label = app.page.getByText('Preview only, not exported: sword')
  await expect(label).toBeVisible()
  await app.export(`${folder}/out`)
  expect(existsSync(`${folder}/out/sword.json`)).toBe(false)

  await app.button('Ship').click()
  await expect(label).toBeHidden()
  await expect.poll(swordIsBehind).toBe(true)
  await app.button('Frame 0').click()
  await showPosePage(app)
  await app.page.getByRole('button', { name: /^hand/ }).first().click()
  await app.page.getByRole('radio', { name: 'In front' }).click()
  await expect.poll(overlap).toBe(RED)

  await app.press('Mod+E')
  await expect
    .poll(() => existsSync(`${folder}/out/gem.json`) && readJson(`${folder}/out/hero.json`).attachments)
    .toEqual([{ socket: 'hand', sprite: 'sword' }])
  const sides = readJson(`${folder}/out/hero.json`).animations.map(
    ({ directions }) => directions[1].frames[0].sockets?.[0].behind,
  )
  expect(sides).toEqual([undefined, true, true, true, undefined])
})

/** How many pixels of the map's topmost canvases are exactly that colour. */
function countOnMap(app: Framefall, color: string) {
  return app.viewport(CANVAS).evaluate((viewport, wanted) => {
    const pixel = new Uint32Array(new Uint8Array(wanted.split(',').map(Number)).buffer)[0]
    const canvases = [...viewport.querySelectorAll('canvas')].map((canvas) =>
      canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height),
    )
    return canvases.reduce(
      (sum, image) => sum + new Uint32Array(image?.data.buffer ?? 0).filter((each) => each === pixel).length,
      0,
    )
  }, color)
}

test('a sprite that stands on a map holds its sword there', async ({ launch, folder }) => {
  writeSwordsman(folder)
  const objects = [{ id: 'hero', x: 8, y: 12, shape: { kind: 'sprite', file: `${folder}/hero.sprite.json` } }]
  addMap(folder, 'cave.map.json', 'art/hero.png', { objects })
  const app = await launch(`${folder}/cave.map.json`)
  await expect.poll(() => countOnMap(app, RED)).toBeGreaterThan(0)
})

test('the playtest shows the sword and the spark, and plays their sounds', async ({ launch, folder }) => {
  writeSwordsman(folder)
  const parts = {
    player: { sprite: `${folder}/hero.sprite.json` },
    spawn: { x: 8, y: 12 },
    body: { topDown: true, width: 6, height: 6 },
  }
  const cave = `${folder}/cave.map.json`
  writeFile(cave, serializeDocument({ ...mapOf(['..', '..'], parts), tilesets: [] }, cave))
  editJson(`${folder}/fx/spark.sprite.json`, ({ animations }) => {
    animations[0].frames[1].durationMs = 60_000
  })
  for (const [name, lengthMs] of [
    ['sounds/swing', 4000],
    ['fx/crackle', 5000],
  ] as const)
    writeFile(`${folder}/${name}.wav`, wav(lengthMs))
  const app = await launch(folder)
  await app.open('cave.map.json')
  const heard = await listen(app)
  await app.viewport(CANVAS).click()
  await app.press('Enter')
  const count = (color: string) => countOnMap(app, color)
  await expect.poll(() => count(RED)).toBeGreaterThan(0)
  await expect(app.button('Mute sounds')).toBeVisible()
  // The gem has at most three of the art's pixels in magenta, and the spark's last frame has five. The sword has eight in red.
  const sparkShows = async () => (await count(MAGENTA)) > (await count(RED)) * 0.7
  expect(await sparkShows()).toBe(false)

  await app.page.keyboard.press('j', { delay: 50 })
  await expect.poll(() => app.page.evaluate(() => window.heard.length)).toBe(2)
  expect(await heard()).toEqual([4000, 5000])
  await expect.poll(sparkShows).toBe(true)
})

test('the opponent’s pane plays sounds and effects, and the preview’s tools keep to one line', async ({
  launch,
  folder,
}) => {
  writeSwordsman(folder)
  writeFile(`${folder}/fx/crackle.wav`, wav(5000))
  const app = await launch(folder)
  await app.page.setViewportSize({ width: 1280, height: 720 })
  await app.open('hero.sprite.json')
  const heard = await listen(app)
  await app.button('Frame data').click()
  // The preview is idling, and only the spark has this sound.
  await expect.poll(heard).toContain(5000)
  const tops = ['Draw a box', 'Fit the preview'].map(async (name) => (await app.button(name).boundingBox())?.y)
  expect(new Set(await Promise.all(tops)).size).toBe(1)
})

test('an export that is opened by itself holds its sword and its gem', async ({ launch, folder, scratch }) => {
  writeSwordsman(folder)
  expect(framefall('export', `${folder}/hero.sprite.json`, '--out', `${scratch}/out`).status).toBe(0)
  const app = await launch(`${scratch}/out/hero.json`)
  await expect
    .poll(async () => Object.values((await previewPixels(app))?.pixels ?? {}))
    .toEqual(expect.arrayContaining([RED, MAGENTA]))
  await expect(app.problems).toHaveCount(0)
})
