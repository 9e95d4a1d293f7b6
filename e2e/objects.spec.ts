import { flipCell } from '#shared/map/cell'
import { createObject } from '#shared/map/create'
import { allObjects } from '#shared/map/layers'
import { tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { readJson } from './art'
import { CANVAS } from './mapCanvas'
import { openLevel } from './objectLevel'

const box = (id, x, y, parts = {}) =>
  createObject({ id, name: id, x, y, width: 32, height: 32, shape: { kind: 'rectangle' }, ...parts })

test('every shape and the spawn are placed, each in one undo step', async ({ launch, folder }) => {
  const { app, canvas, drag, click, hover, after, objectsAfter, escapes } = await openLevel(launch, folder)
  await app.press('O')
  const first = await after(() =>
    drag([
      [20, 20],
      [60, 40],
    ]),
  )
  expect(first.layers[1]).toMatchObject({ name: 'Objects', objects: [{ x: 16, y: 16, width: 48, height: 32 }] })
  await escapes([20, 20], [60, 40])

  await app.button('Place an ellipse').click()
  expect(
    await objectsAfter(() =>
      drag(
        [
          [21, 22],
          [60, 40],
        ],
        'ControlOrMeta',
      ),
    ),
  ).toMatchObject([{ x: 21, y: 22, width: 39, height: 18, shape: { kind: 'ellipse' } }])
  await app.press('I')
  expect(await objectsAfter(() => click(41, 23))).toMatchObject([{ x: 40, y: 24, shape: { kind: 'point' } }])

  await app.press('G')
  const [polygon] = await objectsAfter(async () => {
    await click(200, 100)
    await app.press('Escape')
    for (const [x, y] of [
      [32, 32],
      [96, 32],
      [160, 160],
    ])
      await click(x, y)
    await app.press('Backspace')
    for (const [x, y] of [
      [64, 80],
      [32, 32],
    ])
      await click(x, y)
  })
  expect(polygon).toMatchObject({
    x: 32,
    y: 32,
    shape: {
      points: [
        { x: 0, y: 0 },
        { x: 64, y: 0 },
        { x: 32, y: 48 },
      ],
    },
  })
  await app.press('Shift+G')
  const [polyline] = await objectsAfter(async () => {
    for (const x of [32, 96]) await click(x, 32)
    await app.press('Enter')
  })
  expect(polyline.shape).toMatchObject({ kind: 'polyline', points: [{ x: 0 }, { x: 64 }] })

  await app.button('Place a tile object').click()
  await app.press('X')
  await hover(104, 104)
  await expect
    .poll(async () => (await canvas.picture({ x: 104, y: 104, width: 0, height: 0 }, 'guides')).data[3])
    .toBeGreaterThan(0)
  const [crate] = await objectsAfter(async () => {
    await click(104, 104)
    await canvas.expectTile(6, 6, 'a')
  })
  expect(crate).toMatchObject({ x: 96, y: 112, width: 16, height: 16, shape: { cell: flipCell(tile('a'), 'x') } })

  await app.button('Place text').click()
  expect(await objectsAfter(() => click(40, 40))).toMatchObject([{ x: 32, y: 32, shape: { text: 'Text' } }])

  await app.button('Place the spawn', app.page.getByRole('main')).click()
  await click(41, 62)
  expect((await canvas.saved()).spawn).toEqual({ x: 40, y: 64 })
  expect(
    (
      await after(() =>
        drag([
          [40, 56],
          [104, 88],
        ]),
      )
    ).spawn,
  ).toEqual({ x: 104, y: 96 })
  expect((await after(() => app.type('Feet X', 7))).spawn).toEqual({ x: 7, y: 64 })
  expect((await after(() => app.press('Delete'))).spawn).toBeUndefined()
})

test('objects are selected across layers, moved, reshaped and copied', async ({ launch, folder }) => {
  const points = [
    { x: 0, y: 0 },
    { x: 64, y: 0 },
    { x: 0, y: 64 },
  ]
  const crate = (id, letter) => box(id, 256, 64, { shape: { kind: 'tile', cell: tile(letter) } })
  const { app, canvas, drag, click, objectsAfter, escapes, fields } = await openLevel(launch, folder, [
    { name: 'low', objects: [box('door', 32, 32), box('ramp', 160, 96, { shape: { kind: 'polygon', points } })] },
    {
      name: 'shifted',
      offset: { x: 16, y: 0 },
      objects: [box('key', 80, 32), crate('under', 'b'), crate('over', 'c')],
    },
    { name: 'locked', locked: true, objects: [box('wall', 32, 32)] },
  ])
  const named = async (name, gesture) => (await objectsAfter(gesture)).find((object) => object.name === name)
  const press = (keys) => () => app.press(keys)
  const { zoom } = await canvas.camera()
  await app.press('S')

  await drag([
    [8, 8],
    [100, 70],
  ])
  await expect(fields.getByRole('heading', { name: '2 objects' })).toBeVisible()
  const moved = await objectsAfter(() =>
    drag([
      [48, 48],
      [66, 81],
    ]),
  )
  expect(moved.map(({ x, y }) => [x, y])).toEqual([
    [48, 64],
    [160, 96],
    [96, 64],
    [256, 64],
    [256, 64],
    [32, 32],
  ])
  expect(await named('door', press('X'))).toMatchObject({ x: 96 })
  await click(112, 48, 'Shift')
  await expect(app.field('Name', fields)).toHaveValue('door')

  expect(
    await named('door', () =>
      drag(
        [
          [48, 48],
          [53, 55],
        ],
        'ControlOrMeta',
      ),
    ),
  ).toMatchObject({ x: 37, y: 39 })
  await escapes([48, 48], [100, 100])
  expect(
    await named('door', () =>
      drag([
        [66, 66],
        [98, 82],
      ]),
    ),
  ).toMatchObject({ x: 32, y: 32, width: 64, height: 48 })
  const turned = { x: 64, y: 32, rotation: 90 }
  expect(
    await named('door', () =>
      drag([
        [48, 32 - 24 / zoom],
        [100, 50],
      ]),
    ),
  ).toMatchObject(turned)
  expect(await named('door', press('Z'))).toMatchObject(turned)
  const nudged = await named('door', async () => {
    for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowDown']) await app.press(key)
  })
  expect(nudged).toMatchObject({ x: 34, y: 48 })

  const doorsAfter = async (gesture) => {
    await click(48, 48)
    return (await objectsAfter(gesture)).filter(({ name }) => name === 'door').map(({ x, y }) => [x, y])
  }
  expect(await doorsAfter(press('Mod+D'))).toEqual([
    [32, 32],
    [48, 48],
  ])
  expect(
    await doorsAfter(() =>
      drag(
        [
          [48, 48],
          [48, 112],
        ],
        'Alt',
      ),
    ),
  ).toEqual([
    [32, 32],
    [32, 96],
  ])
  expect(await doorsAfter(press('Mod+X'))).toEqual([])
  const pasted = await doorsAfter(async () => {
    await app.stroke(CANVAS, [[80, 144]], { button: 'right' })
    await app.page.getByRole('menuitem', { name: 'Paste' }).click()
  })
  expect(pasted).toEqual([
    [32, 32],
    [64, 128],
  ])

  await click(170, 110)
  const cornersAfter = async (gesture) => (await named('ramp', gesture)).shape.points.map(({ x, y }) => [x, y])
  expect(
    await cornersAfter(() =>
      drag([
        [224, 96],
        [241, 113],
      ]),
    ),
  ).toEqual([
    [0, 0],
    [80, 16],
    [0, 64],
  ])
  await drag([
    [192, 128],
    [224, 160],
  ])
  expect(allObjects(await canvas.saved())[1].shape.points[2]).toEqual({ x: 64, y: 64 })
  expect(await cornersAfter(press('Delete'))).toEqual([
    [0, 0],
    [64, 0],
    [0, 64],
  ])

  await click(288, 48)
  await canvas.expectTile(18, 2, 'c')
  await objectsAfter(async () => {
    await app.press('PageDown')
    await canvas.expectTile(18, 2, 'b')
  })
  await click(288, 48, 'Alt')
  await expect(app.field('Name', fields)).toHaveValue('under')
  await app.press('Mod+A')
  expect(await objectsAfter(press('Delete'))).toMatchObject([{ name: 'wall' }])
})

test('the inspector edits the whole selection, and its properties are exported', async ({ launch, folder }) => {
  const note = { name: 'note', type: 'string', value: 'two\r\nlines' }
  const { app, after, list, fields } = await openLevel(launch, folder, [
    { name: 'gates', offset: { x: 8, y: 0 }, objects: [box('gate', 200, 32)] },
    {
      name: 'things',
      objects: [
        box('lever', 32, 32, { properties: [note] }),
        box('plate', 96, 64),
        box('sign', 0, 128, { tiledId: 7 }),
      ],
    },
  ])
  const { page } = app
  await app.press('S')
  await app.field('Find an object').fill('#7')
  await expect(list.getByRole('button')).toHaveText([/^sign/])
  await app.field('Find an object').fill('LE')
  await expect(list.getByRole('button')).toHaveCount(1)
  await app.button('lever', list).click()
  await app.field('Find an object').fill('')
  await app.field('Value', fields).click()
  await app.button('plate', list).click({ modifiers: ['ControlOrMeta'] })
  await expect(app.field('X', fields)).toHaveAttribute('placeholder', 'Mixed')
  await expect(app.tab('cave')).toBeVisible()

  expect(allObjects(await after(() => app.type('Width', 5, fields))).map(({ width }) => width)).toEqual([32, 5, 5, 32])
  expect((await after(() => app.select('Layer', 'gates', fields))).layers[1].objects).toMatchObject([
    {},
    { x: 24 },
    { x: 88 },
  ])
  await app.field('Type', fields).fill('g')
  await page.getByRole('option', { name: 'goal' }).click()
  await app.type('Rotation', 45, fields)

  async function add(name, type, button = 'Add a property') {
    await app.button(button, fields).click()
    await page.getByRole('menu').getByRole('menuitem', { name: type, exact: true }).click()
    await expect(app.field('Property name', fields.getByRole('group', { name: 'property', exact: true }))).toBeFocused()
    await page.keyboard.insertText(name)
    await app.press('Enter')
    return fields.getByRole('group', { name, exact: true })
  }
  await app.type('Value', 0.00125, await add('drag', 'Number (float)'))
  await (await add('on', 'On/off (bool)')).getByRole('switch').click()
  await app.type('Value', 'F00', await add('glow', 'Colour'))
  await app.type('Value', 'sfx\\click.wav', await add('sound', 'File'))
  await app.button('Value', await add('opens', 'Object reference')).click()
  await page.keyboard.type('gat')
  await app.press('Enter')
  await add('stats', 'Class')
  const hp = await add('체력', 'Text (string)', 'Add a member')
  await app.type('Value', '3', hp)
  await app.button('Type: Text (string)', hp).click()
  await page.getByRole('menuitem', { name: 'Whole number (int)' }).click()

  await app.export(`${folder}/out`)
  const [lever, plate, sign] = readJson(`${folder}/out/cave.json`).layers.at(-1).objects
  const properties = {
    drag: 0.00125,
    on: true,
    glow: '#ff0000',
    sound: 'sfx/click.wav',
    opens: 'gate',
    stats: { 체력: 3 },
  }
  expect(plate).toMatchObject({ type: 'goal', rotation: 45 })
  expect([lever.properties, plate.properties, sign.properties]).toEqual([
    { note: note.value, ...properties },
    properties,
    undefined,
  ])
})
