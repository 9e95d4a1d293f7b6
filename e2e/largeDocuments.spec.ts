import { boundsOf, copyPixels, createImage, pixelsOf } from '#shared/imaging/image'
import { createObject } from '#shared/map/create'
import { allObjects } from '#shared/map/layers'
import { serializeDocument } from '#shared/project/documents'
import { host } from '#testing/host'
import { groundOf, mapOf, tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { framefall } from './cli'
import { colorOf, flatRock, MapCanvas } from './mapCanvas'
import { openLevel } from './objectLevel'

const range = (length: number) => Array.from({ length }, (_, index) => index)

test('frames that do not all fit in memory are played, and any of them can be shown', async ({ launch, folder }) => {
  test.slow()
  // They are packed small, but as bitmaps they take 320 MiB.
  const image = createImage(256, 20 * 256)
  for (const frame of range(20)) pixelsOf(image).fill(0xff000000 + 10 * frame, frame * 256 * 256)
  writeFile(`${folder}/boss.png`, await host.encodePng(image))
  const trimmed = { spriteSourceSize: { x: 896, y: 896, w: 256, h: 256 }, sourceSize: { w: 2048, h: 2048 } }
  const frames = range(20).map((at) => ({
    filename: `idle_${at}`,
    frame: { x: 0, y: 256 * at, w: 256, h: 256 },
    ...trimmed,
  }))
  const app = await launch(writeFile(`${folder}/boss.json`, JSON.stringify({ frames, meta: { image: 'boss.png' } })))
  await app.viewport('Preview').waitFor({ timeout: 60_000 })
  const shownFrame = () =>
    app.viewport('Preview').evaluate((viewport) => {
      const art = viewport.querySelectorAll('canvas')[1]
      const [red, , , alpha] = art?.getContext('2d').getImageData(art.width / 2, art.height / 2, 1, 1).data ?? []
      return alpha === 255 ? red / 10 : -1
    })

  await expect.poll(shownFrame, { timeout: 60_000, intervals: [50] }).toBeGreaterThan(9)
  for (const frame of [0, 2]) {
    await app.button('Back to the start').click()
    await app.button(`Frame ${frame}`).click()
    await expect.poll(shownFrame, { timeout: 30_000 }).toBe(frame)
  }
})

test('a sheet that the page decodes shows its first and last frames, without their colour key', async ({
  launch,
  folder,
}) => {
  test.slow()
  // Four frames on magenta, each with a square of its own red in the middle.
  const image = createImage(4096, 4096)
  pixelsOf(image).fill(0xffff00ff)
  const square = createImage(512, 512)
  for (const frame of range(4)) {
    pixelsOf(square).fill(0xff000000 + 10 * frame)
    copyPixels(square, boundsOf(square), image, { x: 768 + 2048 * (frame % 2), y: 768 + 2048 * Math.floor(frame / 2) })
  }
  const sheet = writeFile(`${folder}/boss.png`, await host.encodePng(image))
  framefall('import', sheet, '--grid', '2048x2048', '--color-key', '#ff00ff', '-o', `${folder}/`)
  const app = await launch(`${folder}/boss.sprite.json`)
  await app.viewport('Preview').waitFor({ timeout: 60_000 })
  const shownReds = () =>
    app.viewport('Preview').evaluate((viewport) => {
      const art = viewport.querySelectorAll('canvas')[1]
      const column = art?.getContext('2d').getImageData(art.width / 2, 0, 1, art.height).data ?? []
      return [...new Set([...column].filter((_, at) => at % 4 === 0 && column[at + 3] === 255))]
    })

  for (const frame of [3, 0]) {
    await app.button('Back to the start').click()
    await app.button(`Frame ${frame}`).click()
    await expect.poll(shownReds, { timeout: 60_000 }).toEqual([10 * frame])
  }
})

test('of 500 notify lanes only those in view exist, and the last can be scrolled to', async ({ launch, folder }) => {
  framefall('import', writeFile(`${folder}/hero.png`, blockSheet(4)), '-o', `${folder}/`)
  const sprite = readJson(`${folder}/hero.sprite.json`)
  const [animation] = sprite.animations
  animation.notifies = range(500).map((at) => ({ id: `n${at}`, name: `cue ${at}`, frame: animation.frames[at % 4].id }))
  animation.mode = 'once'
  const app = await launch(writeFile(`${folder}/hero.sprite.json`, JSON.stringify(sprite)))
  const lane = (name: string) => app.page.locator(`[data-lane="${name}"]`)

  await expect(lane('cue 0')).toBeInViewport()
  expect(await app.page.locator('[data-lane]').count()).toBeLessThan(40)
  await lane('').scrollIntoViewIfNeeded()
  await lane('cue 499').getByRole('button').click()
  await expect(app.field('Notify name')).toHaveValue('cue 499')
})

test('a crowd of objects is seen to move, and is put down in one undo step or not at all', async ({
  launch,
  folder,
}) => {
  const shape = { kind: 'tile', cell: tile('e') }
  const objects = range(300).map((at) =>
    createObject({ id: `o${at}`, x: 32 * (at % 3), y: 32, width: 32, height: 32, shape }),
  )
  const { app, canvas, hover, objectsAfter } = await openLevel(launch, folder, [{ name: 'crowd', objects }])
  const lifted = app.viewport('Map canvas').locator('canvas').nth(2)
  async function lift() {
    await hover(48, 16)
    await app.page.mouse.down()
    await hover(48, 112)
    await expect(lifted).toBeAttached()
    await expect.poll(() => canvas.colorAt(48, 16)).not.toEqual(colorOf('e'))
  }
  await app.press('S')
  await app.press('Mod+A')

  await lift()
  await app.press('Escape')
  await app.page.mouse.up()
  await expect.poll(() => canvas.colorAt(48, 16)).toEqual(colorOf('e'))
  expect(allObjects(await canvas.saved()).map(({ y }) => y)).toEqual(objects.map(() => 32))

  const moved = await objectsAfter(async () => {
    await lift()
    await app.page.mouse.up()
    await expect.poll(() => canvas.colorAt(48, 112)).toEqual(colorOf('e'))
  })
  expect(moved.map(({ x, y }) => [x, y])).toEqual(objects.map(({ x }) => [x, 128]))
})

test('many layers are drawn in their order, and hiding one shows what is under it', async ({ launch, folder }) => {
  const letters = 'abcdefghabcdef'.split('')
  // Each covers one cell fewer than the one below it.
  const layers = letters.map((letter, at) => {
    const row = '.'.repeat(at) + letter.repeat(letters.length - at)
    return { ...groundOf(mapOf([row])), id: `layer${at}`, name: `layer ${at}` }
  })
  const map = { ...mapOf(['.'.repeat(letters.length)], {}, flatRock(folder)), layers }
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  for (const [column, letter] of letters.entries()) await canvas.expectTile(column, 0, letter)

  await canvas.app.button('Hide layer 12').click()
  await canvas.expectTile(12, 0, 'd')
  await canvas.expectTile(13, 0, 'f')
})

test('many tabs come back in their order, with the same one in front', async ({ launch, folder }) => {
  const names = range(10).map((at) => `cave${at}`)
  const files = names.map((name) => {
    const file = `${folder}/${name}.map.json`
    return writeFile(file, serializeDocument(mapOf(['c.'], {}, flatRock(folder)), file))
  })
  let app = await launch(...files)
  const tabs = () => app.page.getByRole('navigation', { name: 'Open documents' }).locator('[aria-current]')
  await expect(tabs()).toHaveText(names)
  await app.tab('cave4').click()
  await expect(app.tab('cave4')).toHaveAttribute('aria-current', 'true')
  await Promise.all([app.electron.waitForEvent('close'), app.requestClose()])

  app = await launch()
  await expect(tabs()).toHaveText(names)
  await expect(app.tab('cave4')).toHaveAttribute('aria-current', 'true')
  await app.tab('cave7').click()
  await new MapCanvas(app, files[7]).expectTile(0, 0, 'c')
})
