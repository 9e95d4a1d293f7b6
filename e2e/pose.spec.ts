import { readFileSync, renameSync, rmSync } from 'node:fs'
import { serializeDocument } from '#shared/project/documents'
import { rebuildFrames } from '#testing/formats/playback'
import { drawn, png } from '#testing/images'
import { lettered } from '#testing/sprites/lettered'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { figureStrip, previewPixels, showPosePage } from './preview'
import { watchSprite } from './savedSprite'

async function openSheet(launch, folder, name, image) {
  const app: Framefall = await launch(writeFile(`${folder}/${name}`, image))
  await app.button('Frame 0').click()
  await showPosePage(app)
  const watched = await watchSprite(app, `${folder}/hero.sprite.json`)
  const check = (gesture, ...frames) => watched.check(gesture, { played: { all: { directions: [{ frames }] } } })
  const frames = async (direction = 0) => (await watched.saved()).played.all.directions[direction].frames
  const stroke = (points, holding = []) => app.stroke('Preview', points, { holding })
  return { app, check, frames, stroke }
}

/** Draws with a tool, and accepts the name that is offered for typing. */
async function draw(app: Framefall, key: 'B' | 'S', ...points: [number, number][]) {
  await app.press(key)
  await app.stroke('Preview', points)
  await expect(app.field(key === 'B' ? 'Box name' : 'Socket name')).toBeFocused()
  await app.press('Enter')
}

test('boxes and sockets are drawn, dragged, typed, copied and deleted', async ({ launch, folder }) => {
  const { app, check, frames, stroke } = await openSheet(launch, folder, 'hero (16x16).png', blockSheet(3))
  const box = (values) => ({ boxes: [values] })
  const socket = (values) => ({ sockets: [values] })

  await check(() => draw(app, 'B', [-4.2, -12.3], [1.8, -6.1]), box({ x: -4, y: -12, width: 6, height: 6 }), {}, {})
  await check(() => app.type('Box name', '피격'), box({ name: '피격' }), {}, {})
  // A click on the row of the selected box keeps hold of it.
  await app.button('피격', app.page.getByRole('complementary')).click()
  await expect(app.field('Box name')).toHaveValue('피격')
  await check(
    () =>
      stroke([
        [-1, -9],
        [1.2, -8],
      ]),
    box({ x: -2, y: -11, width: 6 }),
    {},
    {},
  )
  await check(
    () =>
      stroke([
        [-2, -11],
        [-3, -13],
      ]),
    box({ x: -3, y: -13, width: 7, height: 8 }),
    {},
    {},
  )
  await check(() => app.type('Box width', 5), box({ width: 5 }), {}, {})
  await app.button('Add a key').click()
  await check(() => app.type('Value', 'fire'), box({ payload: { key: 'fire' } }), {}, {})

  const before = await frames()
  const [from, to] = [await app.pointIn('Preview', -1, -9), await app.pointIn('Preview', 3, -9)]
  await app.page.mouse.move(from.x, from.y)
  await app.page.mouse.down()
  await app.page.mouse.move(to.x, to.y)
  await expect(app.field('X from the pivot')).toHaveValue('1')
  await app.press('Escape')
  await app.page.mouse.up()
  expect(await frames()).toEqual(before)

  await check(() => app.press('K'), {}, box({ name: '피격', x: -3 }), {})
  await check(() => app.press('ArrowRight'), box({ x: -3 }), box({ x: -2 }), {})
  await app.button('Frame 0').click({ modifiers: ['Shift'] })
  await check(
    () =>
      stroke([
        [-1, -9],
        [-1, -8],
      ]),
    box({ x: -3, y: -12 }),
    box({ x: -2, y: -12 }),
    {},
  )
  await check(() => app.press('Delete'), ...Array(3).fill(expect.not.objectContaining({ boxes: expect.anything() })))

  await app.button('Frame 2').click()
  await check(() => draw(app, 'S', [3, -8], [3, -3]), {}, {}, socket({ x: 3, y: -8, angle: 90 }))
  await check(
    () =>
      stroke([
        [3, -8],
        [2, -10],
      ]),
    {},
    {},
    socket({ x: 2, y: -10 }),
  )
  const { zoom } = (await app.viewOf('Preview')).camera
  await check(
    () =>
      stroke(
        [
          [2, -10 + 32 / zoom],
          [5, -13.1],
        ],
        ['Shift'],
      ),
    {},
    {},
    socket({ x: 2, angle: 315 }),
  )
  await check(() => app.type('Socket angle', -90), {}, {}, socket({ angle: 270 }))
  await app.type('Socket name', 'muzzle')
  await check(() => app.press('Shift+K'), ...Array(3).fill(socket({ name: 'muzzle', y: -10 })))

  await app.button('Add a socket').click()
  await app.field('Socket name').fill('mu')
  await expect(app.page.getByRole('option')).toHaveText(['muzzle'])
})

test('pivots move and frames align, while a box stays on its pixels', async ({ launch, folder }) => {
  const strip = figureStrip([4, 6], [6, 5], [3, 8])
  const { app, check, stroke } = await openSheet(launch, folder, 'hero (15x16).png', strip)
  const first = (x, y) => ({ pivot: [x, y], boxes: [{ x: 4 - x, y: 6 - y, width: 6, height: 8 }] })
  const at = (x, y) => ({ pivot: [x, y] })

  await check(
    async () => {
      await app.button('Add a box around the art').click()
      await app.press('Enter')
    },
    first(7.5, 16),
    {},
    {},
  )
  await app.press('Escape')
  await check(() => app.select('Pivot preset', 'Under this frame’s feet'), first(7, 14), at(7, 14), at(7, 14))
  await check(() => app.type('Sprite pivot Y', 15), first(7, 15), at(7, 15), at(7, 15))
  await check(
    () =>
      stroke([
        [0, 0],
        [-2, -1],
      ]),
    first(5, 14),
    at(5, 14),
    at(5, 14),
  )
  await app.press('P')
  await check(() => stroke([[1, -2]], ['Shift']), first(6, 12), at(5, 14), at(5, 14))
  await check(() => app.type('Frame pivot X', 8), first(8, 12), at(5, 14), at(5, 14))
  await check(() => app.button('Use the sprite’s pivot').click(), first(5, 14), at(5, 14), at(5, 14))
  await check(
    async () => {
      await app.press('ArrowLeft')
      await app.press('ArrowUp')
    },
    first(6, 15),
    at(5, 14),
    at(5, 14),
  )

  await check(
    async () => {
      await app.menu('Sprite', 'Align frames by their pixels')
      await expect(app.status).toHaveText('Moved 2 frames.')
    },
    first(6, 15),
    at(8, 14),
    at(5, 17),
  )

  await app.press('F')
  await expect.poll(async () => (await previewPixels(app)).area).toBe(38)
  await app.press('O')
  await expect.poll(async () => (await previewPixels(app)).area).toBe(38)
  await app.press('ArrowRight')
  await expect.poll(async () => (await previewPixels(app)).area).toBe(38 + 8)
})

test('the preview shows the pixels that a game rebuilds from the export', async ({ launch, folder }) => {
  const strip = figureStrip([1, 2], [8, 7])
  const { app, frames, stroke } = await openSheet(launch, folder, 'hero (15x16).png', strip)
  await app.button('Add the mirrored direction').click()
  await draw(app, 'B', [0.5, -12], [4.5, -8])
  await stroke([
    [2, -10],
    [3, -10],
  ])
  await app.press('Escape')
  await app.press('ArrowRight')
  expect((await frames(1))[0]).toMatchObject({ flipX: true, pivot: [8.5, 16], boxes: [{ x: 2.5, width: 4 }] })
  expect((await frames(0))[0]).toMatchObject({ pivot: [8.5, 16], boxes: [{ x: -6.5, width: 4 }] })

  await app.export(`${folder}/out`)
  const sprite = readJson(`${folder}/out/hero.json`)
  const images = await rebuildFrames(sprite, (page) => readFileSync(`${folder}/out/${page}`))
  expect(sprite.images[0]).toMatchObject({ width: 6, sourceWidth: 15 })
  expect(sprite.animations[0].directions.map(({ name }) => name)).toEqual(['right', 'left'])
  for (const direction of sprite.animations[0].directions) {
    await app.button(direction.name, app.page.getByRole('group', { name: 'Compass' })).click()
    for (const [index, { image, pivot, flipX }] of direction.frames.entries()) {
      const { data, width } = images[image]
      const pixels = {}
      for (let at = 0; at < data.length / 4; at++) {
        const [x, y] = [(at % width) + 0.5 - pivot[0], Math.floor(at / width) + 0.5 - pivot[1]]
        if (data[at * 4 + 3] > 0) pixels[`${flipX ? -x : x},${y}`] = data.slice(at * 4, at * 4 + 4).join()
      }
      await app.button(`Frame ${index}`).click()
      await expect.poll(() => previewPixels(app, 0.5)).toEqual({ pixels, area: 38 })
    }
  }
})

test('a sprite on a socket is turned and mirrored with it, and plays', async ({ launch, folder }) => {
  const [red, blue] = ['255,0,0,255', '0,0,255,255']
  const [blank, file] = ['.'.repeat(16), `${folder}/sword.sprite.json`]
  const art = writeFile(`${folder}/sword.png`, png(drawn(...Array(7).fill(blank), '...rb......br...')))
  writeFile(file, serializeDocument(lettered('ab', [], art), file))
  const app: Framefall = await launch(folder)
  await app.file('sword.sprite.json').waitFor()
  await app.drop(writeFile(`${folder}/hero (16x16).png`, blockSheet(2)))
  await app.button('Frame 0').click()
  await showPosePage(app)
  await app.button('Add a socket').click()
  await app.type('X from the pivot', 8)
  await app.type('Y from the pivot', -8)
  await app.type('Socket angle', 90)
  await app.press('Shift+K')
  await app.select('Sprite to show on this socket', 'sword')
  const shown = async () => (await previewPixels(app))?.pixels

  // Its pivot is under its middle, so a quarter turn clockwise stands it on the socket's right.
  await expect.poll(shown).toMatchObject({ '8.5,-8.5': red, '8.5,-7.5': blue })
  await app.button('Add the mirrored direction').click()
  await expect.poll(shown).toMatchObject({ '-8.5,-8.5': red, '-8.5,-7.5': blue })
  await app.press('.')
  await expect.poll(shown).toMatchObject({ '-8.5,-8.5': blue, '-8.5,-7.5': red })

  await app.save(`${folder}/hero.sprite.json`)
  await app.press('Mod+W')
  await app.file('hero.sprite.json').dblclick()
  await app.button('Frame 0').click()
  await expect.poll(shown).toMatchObject({ '8.5,-8.5': red, '8.5,-7.5': blue })

  await app.press('Mod+W')
  renameSync(file, `${folder}/moved.sprite.json`)
  await app.file('hero.sprite.json').dblclick()
  await expect(app.problems).toHaveText([/sword\.sprite\.json/])
})

test('a missing image shows as a placeholder of its size', async ({ launch, folder }) => {
  const { app } = await openSheet(launch, folder, 'hero (16x16).png', blockSheet(2))
  await app.press('Mod+W')
  rmSync(`${folder}/hero (16x16).png`)
  await app.drop(`${folder}/hero.sprite.json`)
  await expect.poll(async () => Object.keys((await previewPixels(app))?.pixels ?? {})).toHaveLength(16 * 16)
})

test('the Pose page stays open on another animation', async ({ launch, folder }) => {
  const { app } = await openSheet(launch, folder, 'hero (16x16).png', blockSheet(3))
  await app.button('Duplicate animation').click()
  await app.button('all').click()
  await expect(app.button('all')).toHaveAttribute('aria-current', 'true')
  await expect(app.page.getByRole('radio', { name: 'Pose' })).toBeChecked()
})
