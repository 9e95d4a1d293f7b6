import { readFileSync, renameSync } from 'node:fs'
import { createImage } from '#shared/imaging/image'
import { tileKey } from '#shared/map/cell'
import { createMap } from '#shared/map/create'
import { markCollision } from '#shared/map/edits/tiles'
import type { Tileset } from '#shared/map/model'
import { tileIdOf } from '#shared/map/tiles'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { png } from '#testing/images'
import { lettersOf, mapOf } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { colorOf, flatRock, MapCanvas } from './mapCanvas'
import { undoChecker } from './savedDocument'

const [PALETTE, SHEET] = ['Tile palette', 'Tileset canvas']

/** The middle of the tile that a letter names. */
const at = (letter: string): [number, number] => {
  const id = 'abcdefgh'.indexOf(letter)
  return [(id % 4) * 16 + 8, (id >> 2) * 16 + 8]
}
const over = (app: Framefall, name: string, letters: string, options = {}) =>
  app.stroke(name, letters.split('').map(at), options)
const showPage = (app: Framefall, name: string) => app.page.getByRole('radio', { name, exact: true }).last().click()

/** A character for each tile's collision, in reading order. */
function marksOf(tileset: Tileset) {
  const marks = Array(8).fill('.')
  for (const [key, { collision }] of tileset.tiles)
    marks[tileIdOf(tileset, key)!] = { blocked: '#', oneWay: '-' }[collision!] ?? '.'
  return marks.join('')
}

const readTileset = (file: string) => parseDocument('tileset', readFileSync(file, 'utf8'), file)

/** A map of `ab` over a tileset that is saved as `file`. */
function sharing(file: string, tileset: Tileset) {
  writeFile(file, serializeDocument(tileset, file))
  return mapOf(['ab'], { tilesets: createMap(tileset, {}, file).tilesets })
}

test('a map is made from an image, and painted with stamps from several tilesets', async ({ launch, folder }) => {
  const app = await launch(flatRock(folder).image!.file)
  await app.menu('Sprite', 'New map from this sheet…')
  const dialog = app.page.getByRole('dialog')
  await app.type('Tile size height', 40, dialog)
  await expect(app.button('Create map')).toBeDisabled()
  for (const side of ['width', 'height']) await app.type(`Tile size ${side}`, 16, dialog)
  await app.type('Colour key', '', dialog)
  await expect(dialog.getByRole('status')).toHaveText('8 tiles, 4 across and 2 down')
  await app.type('Map size width', 7, dialog)
  await app.type('Map size height', 2, dialog)
  await app.button('Create map').click()
  const canvas = new MapCanvas(app, `${folder}/cave.map.json`)
  await app.save(canvas.file)

  await over(app, PALETTE, 'af')
  await expect(app.page.getByRole('figure')).toHaveAccessibleName('Stamp, 2×2')
  await canvas.drag([[1, 1]])
  await over(app, PALETTE, 'b')
  await over(app, PALETTE, 'h', { holding: ['ControlOrMeta'] })
  await canvas.drag([[3, 1]])
  await over(app, PALETTE, 'c')
  await app.press('ArrowDown')
  await canvas.drag([[6, 0]])
  expect(lettersOf(await canvas.saved())).toEqual(['abb...g', 'ef..h..'])

  const check = undoChecker(app, async () => {
    const map = await canvas.saved()
    const tilesets = map.tilesets.map(({ tileset }) => tileset)
    return { names: tilesets.map(({ name }) => name), tilesets, marks: marksOf(tilesets[0]), letters: lettersOf(map) }
  })
  const shown = app.page.getByRole('combobox', { name: 'Tileset', exact: true })
  async function add(item: string, name: string, files: string[], accept = async () => {}) {
    await app.willChoose(...files)
    await app.menu('Tileset', item)
    await accept()
    await expect(shown).toHaveText(name)
  }
  await check(() => app.button('These tiles are one-way').click(), { marks: '......-.' })
  const props = [3, 1].map((cells) => writeFile(`${folder}/props/wide${cells}.png`, blockSheet(cells)))
  await check(() => add('Add a collection of images…', 'props', props), { names: ['rock', 'props'] })
  await check(() => add('Add a tileset image…', 'wide3', [props[0]], () => app.button('Add tileset', dialog).click()), {
    tilesets: [{}, {}, { tileWidth: 16, tileHeight: 16 }],
  })
  const tsx = writeFile(
    `${folder}/stone.tsx`,
    '<tileset name="stone" tilewidth="16" tileheight="16"><image source="rock.png"/></tileset>',
  )
  await check(() => add('Add a shared or Tiled tileset…', 'stone', [tsx]), {
    names: ['rock', 'props', 'wide3', 'stone'],
  })
  await canvas.drag([[5, 0]])

  await canvas.pick([0, 0])
  await expect(shown).toHaveText('rock')
  await check(() => app.menu('Tileset', 'Remove tileset and its painted tiles'), { letters: ['.....?.', '.......'] })

  await app.press('Mod+T')
  await app.stroke(SHEET, [[20, 20]])
  await check(() => app.press('Delete'), { tilesets: [{ tiles: new Map([[1, expect.anything()]]) }, {}, {}] })
})

test('tiles are marked, animated and given terrains, which the brush then paints', async ({ launch, folder }) => {
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, mapOf(['..', '..'], {}, flatRock(folder)))
  const { app } = canvas
  const check = undoChecker(app, async () => {
    const [{ tileset }] = (await canvas.saved()).tilesets
    const terrain = Array.from(tileset.terrainSets[0]?.tiles.values() ?? [], (marks) => marks.join(''))
    return { tileset, marks: marksOf(tileset), c: tileset.tiles.get(2), terrain }
  })

  await app.button('Edit tileset').click()
  await app.press('1')
  await check(() => over(app, SHEET, 'eh'), { marks: '#-..####' })
  await check(() => over(app, SHEET, 'fg'), { marks: '#-..#..#' })
  await app.press('2')
  await check(() => over(app, SHEET, 'dh'), { marks: '#-.-#..-' })
  await check(() => over(app, SHEET, 'ad', { button: 'right' }), { marks: '....#..-' })
  // Corner to corner is the whole rectangle, as it is when tiles are selected.
  await check(() => over(app, SHEET, 'ah'), { marks: '--------' })
  await app.press('Mod+Z')
  await check(() => app.type('Tileset name', '바위'), { tileset: { name: '바위' } })
  await check(() => app.type('Tile offset Y', 2), { tileset: { tileOffset: { x: 0, y: 2 } } })
  await app.button('Pick the colour key from the image').click()
  await check(() => over(app, SHEET, 'h'), { tileset: { image: { colorKey: '#e6c85a' } } })

  await over(app, SHEET, 'cd')
  await check(() => app.type('Probability', 0.25), { c: { probability: 0.25 } })
  await check(() => app.type('Type', 'water'), { c: { type: 'water' } })
  await check(() => app.button('Play these in the first tile').click(), {
    c: { animation: [{ tile: 2 }, { tile: 3 }] },
  })
  await app.button('Add frames by clicking tiles').click()
  await check(() => over(app, SHEET, 'a'), { c: { animation: [{}, {}, { tile: 0, durationMs: 100 }] } })
  await check(() => app.type('Duration of frame 2', 250), { c: { animation: [{}, {}, { durationMs: 250 }] } })
  await check(() => app.button('Play frame 2 earlier').click(), { c: { animation: [{}, { tile: 0 }, {}] } })

  await showPage(app, 'Terrains')
  await app.button('Add a terrain set').click()
  await app.page.getByRole('menuitem', { name: 'New corner set' }).click()
  await check(() => app.type('Terrain name', 'moss'), { tileset: { terrainSets: [{ terrains: [{ name: 'moss' }] }] } })
  await check(
    () =>
      app.stroke(SHEET, [
        [13, 13],
        [19, 13],
        [19, 19],
        [13, 19],
      ]),
    {
      terrain: ['00010000', '00000100', '01000000', '00000001'],
    },
  )
  await check(() => over(app, SHEET, 'g', { holding: ['ControlOrMeta'] }), {
    terrain: ['00010000', '00000100', '01000000', '00000001', '01010101'],
  })

  await app.button('Back to the map').click()
  await showPage(app, 'Terrains')
  await app.button('moss').click()
  await app.stroke('Map canvas', [[16, 16]])
  expect(lettersOf(await canvas.saved())).toEqual(['ab', 'ef'])
})

test('a shared tileset is saved with its map, undone past a save, and merged with its changed file', async ({
  launch,
  folder,
}) => {
  // No workspace is open: the map alone gives the right to save its tileset.
  const file = `${folder}/sets/rock.tileset.json`
  const map = sharing(file, flatRock(folder))
  const cave = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  const { app } = cave
  const stored = () => marksOf(readTileset(file))
  const blocked = app.button('These tiles are blocked')
  async function block(letter: string) {
    await over(app, PALETTE, letter)
    await blocked.click()
  }

  await undoChecker(app, () => app.save().then(() => ({ marks: stored() })))(() => block('c'), { marks: '#-#.....' })
  await app.save()

  await cave.alsoOpen(`${folder}/mine.map.json`, map)
  await block('d')
  await app.save()
  await app.tab('cave').click()
  await over(app, PALETTE, 'd')
  await expect(blocked).toHaveAttribute('aria-pressed', 'true')

  await block('e')
  await app.drop(file)
  await expect(app.tab('rock (unsaved)')).toBeVisible()
  await app.press('2')
  await over(app, SHEET, 'h')
  await app.save()
  expect(stored()).toBe('#-###..-')

  await test.step('undo in one map takes back only what was done there', async () => {
    await app.tab('cave').click()
    await app.press('Mod+Z')
    await app.tab('cave (unsaved)').waitFor()
    await app.save()
    expect(stored()).toBe('#-##...-')
  })

  await test.step('someone else marks another tile meanwhile', async () => {
    await app.button('Close rock').click()
    await block('e')
    writeFile(file, serializeDocument(markCollision(readTileset(file), [tileKey(2, 1)], 'oneWay'), file))
    await app.save()
    expect(stored()).toBe('#-###.--')
  })

  await test.step('closing a map asks about the tileset, which has no tab', async () => {
    await app.tab('mine').click()
    await block('f')
    await app.button('Close mine').click()
    await expect(app.page.getByRole('dialog')).toContainText('Your changes to rock will be lost')
    await app.button('Don’t save').click()
  })

  await over(app, PALETTE, 'g')
  await expect(app.button('These tiles are one-way')).toHaveAttribute('aria-pressed', 'true')
  await app.menu('Tileset', 'Embed in this map')
  expect(marksOf((await cave.saved()).tilesets[0].tileset)).toBe('#-###.--')
  await app.willChoose(`${folder}/copy.tileset.json`)
  await app.menu('Tileset', 'Share as a file…')
  await app.tab('cave (unsaved)').waitFor()
  await app.save()
  expect(marksOf(readTileset(`${folder}/copy.tileset.json`))).toBe('#-###.--')
  expect(readJson(cave.file).tilesets[0].file).toBe('copy.tileset.json')
})

test('a missing tileset and image are relinked, and a widened image scrambles nothing', async ({ launch, folder }) => {
  const [file, moved] = [`${folder}/rock.tileset.json`, `${folder}/moved.tileset.json`]
  const { tilesets } = sharing(file, flatRock(folder))
  renameSync(file, moved)
  renameSync(`${folder}/rock.png`, `${folder}/stone.png`)
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, mapOf(['af'], { tilesets }))
  const { app } = canvas
  const palette = app.page.getByRole('region', { name: 'Tilesets' })

  for (const [missing, found] of [
    ['rock.tileset.json', moved],
    ['rock.png', `${folder}/stone.png`],
  ]) {
    await expect(palette).toContainText(`Cannot read ${missing}`)
    await app.willChoose(found)
    await app.button('Relink…', palette).click()
  }
  await canvas.expectTile(1, 0, 'f')
  await expect(app.problems).toHaveText([])
  await app.save()
  expect(readJson(moved).image.file).toBe('stone.png')

  const wider = createImage(96, 32)
  for (let pixel = 0; pixel < 96 * 32; pixel++) {
    const isF = pixel >= 96 * 16 && (pixel % 96) >> 4 === 1
    wider.data.set([...colorOf(isF ? 'h' : 'a'), 255], pixel * 4)
  }
  writeFile(`${folder}/stone.png`, png(wider))
  await canvas.expectTile(1, 0, 'h')
  await app.press('Mod+T')
  await expect(app.page.getByText('12 tiles, 6 across and 2 down')).toBeVisible()
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/cave.json`)).toMatchObject({ collision: ['#.'], layers: [{ data: [1, 8] }] })
  await expect(app.problems).toHaveText([])

  await test.step('but one that gains gaps is warned of, and the next reading does not take that away', async () => {
    writeFile(`${folder}/stone.png`, png(createImage(106, 34)))
    const warned = [/^stone\.png This image went from 96×32 to 106×34.*margin and spacing/]
    await expect(app.problems).toHaveText(warned)
    writeFile(`${folder}/stone.png`, png(createImage(122, 34)))
    await expect(app.page.getByText('14 tiles, 7 across and 2 down')).toBeVisible()
    await expect(app.problems).toHaveText(warned)
  })
})
