import { createTileLayer } from '#shared/map/create'
import { allLayers } from '#shared/map/layers'
import type { GameMap, Layer } from '#shared/map/model'
import { lettersOf, mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'
import { undoChecker } from './savedDocument'

/** As the list shows it, top first: `sky Group(trees) ground`. */
const outline = (layers: Layer[]) =>
  layers
    .toReversed()
    .map((layer) => (layer.kind === 'group' ? `${layer.name}(${outline(layer.layers)})` : layer.name))
    .join(' ')

async function open(launch, folder: string, map: GameMap) {
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  const { app } = canvas
  const check = undoChecker(app, async () => {
    const saved = await canvas.saved()
    const byName = Object.fromEntries(allLayers(saved).map((layer) => [layer.name, layer]))
    return { map: saved, tree: outline(saved.layers), ...byName }
  })
  const row = (name: string) => app.button(name, app.page.getByRole('region', { name: 'Layers', exact: true }))
  return { app, canvas, check, row }
}

test('layers are added, renamed, grouped, dragged and deleted', async ({ launch, folder }) => {
  const { app, canvas, check, row } = await open(launch, folder, mapOf(['ab'], {}, flatRock(folder)))

  async function drag(from: string, to: string, down: number, beforeRelease = async () => {}) {
    const target = (await row(to).boundingBox())!
    await row(from).hover()
    await app.page.mouse.down()
    await app.page.mouse.move(target.x + 40, target.y + target.height * down, { steps: 3 })
    await beforeRelease()
    await app.page.mouse.up()
  }
  async function rename(from: string, to: string) {
    await row(from).dblclick()
    await app.type('Layer name', to)
  }

  await check(() => app.press('Mod+Shift+N'), { tree: 'Tiles ground' })
  await check(() => rename('Tiles', '나무'), { tree: '나무 ground' })
  await check(() => app.press('Mod+J'), { tree: 'Group(나무) ground' })
  await check(() => app.menu('Layer', 'New object layer'), { tree: 'Group(Objects 나무) ground' })
  await check(() => drag('ground', 'Group', 0.5), { tree: 'Group(ground Objects 나무)' })
  await check(() => drag('Objects', '나무', 3), { tree: 'Group(ground 나무) Objects' })
  await drag('Group', 'ground', 0.9)
  await drag('Objects', 'Group', 0.1, () => app.press('Escape'))
  expect(outline((await canvas.saved()).layers)).toBe('Group(ground 나무) Objects')

  await check(() => app.press('Mod+Shift+ArrowUp'), { tree: 'Group(ground 나무 Objects)' })
  await app.press('PageUp')
  await check(() => app.button('Delete layer').click(), { tree: 'Group(ground Objects)' })
  await row('ground').click()
  await check(() => app.button('Duplicate layer').click(), { tree: 'Group(ground 2 ground Objects)' })
  await row('Layers in Group').click()
  await expect(row('ground')).toBeHidden()
  await row('Group').click()
  await check(() => app.menu('Layer', 'Ungroup'), { tree: 'ground 2 ground Objects' })
})

test('a layer’s settings are saved, drawn and exported', async ({ launch, folder }) => {
  const map = mapOf(['ab'], {}, flatRock(folder))
  const layers = [...map.layers, createTileLayer({ name: 'front' })]
  const { app, canvas, check, row } = await open(launch, folder, { ...map, layers })

  await row('ground').click()
  await check(() => row('Lock ground').click(), { ground: { locked: true } })
  await check(() => row('Hide ground').click({ modifiers: ['Alt'] }), {
    front: { visible: false },
    ground: { visible: true },
  })
  await check(() => row('Show front').click(), { front: { visible: true } })
  await check(() => app.type('Tint', 'f00'), { ground: { tint: '#ff0000' } })
  await expect.poll(() => canvas.colorAt(8, 8)).toEqual([20, 0, 0])
  await check(() => app.type('Opacity', 40), { ground: { opacity: 0.4 } })
  await check(() => app.type('Offset Y', -3), { ground: { offset: { x: 0, y: -3 } } })
  await check(() => app.page.getByRole('switch', { name: 'Collides' }).click(), { ground: { collides: false } })

  // What is still being typed belongs to the layer that was chosen then.
  await app.field('Parallax X').fill('0.5')
  await row('front').click()

  await app.willChoose(writeFile(`${folder}/sky.png`, blockSheet(2)))
  await app.menu('Layer', 'New image layer…')
  await row('sky').waitFor()
  await check(() => app.page.getByRole('switch', { name: 'Repeat X' }).click(), {
    sky: { repeatX: true, image: { width: 32 } },
  })

  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/cave.json`)).toMatchObject({
    collision: ['..'],
    layers: [{ name: 'ground', opacity: 0.4, parallaxX: 0.5 }, { name: 'front' }, { image: 'sky.png', repeatX: true }],
  })
})

test('a map is resized from any side, with a warning before cells are cut', async ({ launch, folder }) => {
  const { app, canvas, check } = await open(launch, folder, mapOf(['....', '.ab.', '....'], {}, flatRock(folder)))
  const warning = app.page.getByRole('dialog').getByRole('alert')

  async function resize(fill: () => Promise<unknown>) {
    await app.menu('Map', 'Resize map…')
    await fill()
    await app.button('Resize').click()
  }

  await check(
    () =>
      resize(async () => {
        await app.button('Bottom right').click()
        await app.type('Map size width', 6)
        await app.type('Cells to add at the bottom', -1)
        await expect(warning).toBeHidden()
      }),
    { map: { bounds: { x: -2, y: 0, width: 6, height: 2 } } },
  )
  await check(() => app.menu('Map', 'Fit map to its content'), { map: { bounds: { x: 1, y: 1, width: 2, height: 1 } } })
  await check(
    () =>
      resize(async () => {
        await app.type('Cells to add on the left', -1)
        await expect(warning).toContainText('cuts off painted cells')
      }),
    { map: { bounds: { x: 2, width: 1 } } },
  )
  expect(lettersOf(await canvas.saved())).toEqual(['b'])

  await app.page.getByRole('radio', { name: 'Map', exact: true }).click()
  await check(() => app.type('Tile size height', 8), { map: { tileWidth: 16, tileHeight: 8 } })
  await check(() => app.select('Render order', 'Left, then up'), { map: { renderOrder: 'left-up' } })
  await check(
    async () => {
      await app.button('Pick a colour for Background').click()
      await app.button('#000000').click()
      await expect(app.page.getByRole('dialog')).toBeHidden()
    },
    { map: { background: '#000000' } },
  )
})
