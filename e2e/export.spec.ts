import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import { numberedFrame, rememberTargets, smallRoster } from '#testing/cli/exportTargets'
import { host } from '#testing/host'
import { mapOf } from '#testing/maps/lettered'
import { expect, test, type Framefall } from './app'
import { readJson, writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

async function writeSprites(folder: string) {
  for (const [name, bytes] of Object.entries(smallRoster('art'))) writeFile(`${folder}/${name}`, bytes)
  for (const { name, content } of (await importSource(`${folder}/art`, host)).documents) {
    const file = `${folder}/${name}.sprite.json`
    writeFile(file, serializeDocument(content, file))
  }
}

async function open(app: Framefall, name: string) {
  await app.file(`${name}.sprite.json`).dblclick()
  await expect(app.tab(name)).toHaveAttribute('aria-current', 'true')
}

const filesOf = (app: Framefall) => app.page.getByRole('dialog').getByRole('listitem')
const toggle = (app: Framefall, name: string) => app.page.getByRole('switch', { name, exact: true }).click()

/** The red, green and blue on screen at the middle of one of the page's pixels. */
function shownAt(app: Framefall, x: number, y: number) {
  return app.viewport('Export preview').evaluate(
    (viewport, at) => {
      const camera = JSON.parse(viewport.dataset.camera)
      const [left, top] = ['x', 'y'].map((axis) => (camera[axis] + (at[axis] + 0.5) * camera.zoom) * devicePixelRatio)
      const [red, green, blue] = viewport.querySelector('canvas').getContext('2d').getImageData(left, top, 1, 1).data
      return [red, green, blue]
    },
    { x, y },
  )
}

test('the panel shows what it will write, and the document remembers it for Ctrl+E', async ({ launch, folder }) => {
  await writeSprites(folder)
  const app = await launch(folder)
  const files = filesOf(app)
  await open(app, 'hero')
  await app.press('Mod+E')
  await expect(files).toHaveText([/^hero-0\.png.*new.*69% filled/, /^hero\.json.*new/])

  await app.type('Page size', 16)
  await toggle(app, 'Power of two')
  await toggle(app, 'Trim')
  await app.type('Extrusion', 0)
  await expect(files).toHaveText([...Array(4).fill(/16 × 16 · 56% filled/), /^hero\.json/])
  await app.button('Next image').click()
  await expect.poll(() => shownAt(app, 2, 1)).toEqual([255, 0, 0])
  expect(await shownAt(app, 1, 1)).toEqual([0, 255, 0])
  expect(existsSync(`${folder}/export`)).toBe(false)

  await app.button('Add a target').click()
  await app.select('Format', 'PixiJS')
  await app.type('Folder', 'web/assets')
  await toggle(app, 'Names as types')
  await app.select('Runtime', 'C#')
  // The runtime is one row, under the sprite's own files.
  const runtime = app.page.getByRole('dialog').locator('summary')
  await expect(runtime).toHaveText(/^Runtimenew1 file/)
  await expect(files.filter({ hasText: /\.(ts|cs)|pixi/ })).toHaveCount(3)
  await runtime.click()
  await expect(files.filter({ hasText: /\.(ts|cs)|pixi/ })).toHaveCount(4)
  await app.button('Export').click()
  await expect(app.status).toHaveText('Exported to export, assets: 11 written, 0 unchanged.')

  const saved = async () => (await app.save(), readJson(`${folder}/hero.sprite.json`).exports)
  const targets = [
    { format: 'framefall', folder: 'export', pageSize: 16, powerOfTwo: true, extrusion: 0, trim: false },
    { format: 'pixi', folder: 'web/assets', types: true, runtime: 'csharp' },
  ]
  expect(await saved()).toEqual(targets)
  await app.press('Mod+Z')
  expect(await saved()).toBeUndefined()
  await app.press('Mod+Shift+Z')

  writeFile(`${folder}/art/hero/walk/0.png`, numberedFrame(50))
  await expect(app.button('walk')).toBeVisible()
  expect(await saved()).toEqual(targets)
  await app.press('Mod+E')
  await expect(app.status).toHaveText('Exported to export, assets: 7 written, 5 unchanged.')

  await app.press('Mod+Shift+E')
  await app.type('Page size', 256)
  await expect(files).toHaveText([/changed/, /changed/, ...Array(4).fill(/to remove/)])
  await app.button('Export').click()
  await expect(app.status).toContainText('2 written, 6 unchanged, 4 removed')
  expect(readdirSync(`${folder}/export`)).toEqual(['framefall.manifest.json', 'hero-0.png', 'hero.json'])
  await expect(app.problems).toHaveCount(0)
})

test('shared pages stay whole, and a folder that only a document names is confirmed once', async ({
  launch,
  folder,
  scratch,
}) => {
  await writeSprites(folder)
  rememberTargets(`${folder}/hero.sprite.json`, [{ format: 'framefall', folder: '../named' }])
  const app = await launch(folder)
  await open(app, 'orc')
  await open(app, 'hero')
  await app.willAnswer('Don’t allow')
  await app.press('Mod+E')
  await expect(app.problems).toHaveText([/^hero\.sprite\.json .* not allowed/])
  expect(existsSync(`${scratch}/named`)).toBe(false)
  const asked = await app.willAnswer('Allow')
  for (const counts of ['2 written', '0 written']) {
    await app.press('Mod+E')
    await expect(app.status).toContainText(counts)
  }

  await app.press('Mod+Shift+E')
  await app.willChoose(`${scratch}/picked`)
  await app.button('Choose…').click()
  await expect(app.field('Folder')).toHaveValue('../picked')
  await app.type('Shared pages', 'cast')
  await toggle(app, 'All open sprites')
  await expect(app.page.getByText('Packed with orc.')).toBeVisible()
  await app.button('Export').click()
  await expect(app.status).toContainText('picked: 3 written')
  expect(await asked()).toHaveLength(1)

  const page = readFileSync(`${scratch}/picked/cast-0.png`)
  await app.menu('File', 'Save all')
  await expect(app.tab('hero')).toBeVisible()
  await expect(app.tab('orc')).toBeVisible()
  await app.press('Mod+W')
  await expect(app.tab('hero')).toBeHidden()
  await app.press('Mod+E')
  await expect(app.status).toContainText('0 written, 3 unchanged')
  expect(readFileSync(`${scratch}/picked/cast-0.png`)).toEqual(page)
})

test('a map is offered only its own options, and is told of a refusal before writing', async ({ launch, folder }) => {
  const map = mapOf(['ab', 'cd'], {}, flatRock(folder))
  const { app } = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  const panel = app.page.getByRole('dialog')
  await app.press('Mod+E')
  await app.type('Chunk size', 1)
  await expect(filesOf(app).filter({ hasText: 'cave.chunks/' })).toHaveCount(4)
  await expect(app.field('Padding')).toBeHidden()
  await app.type('Folder', '.')
  await expect(panel.getByRole('alert')).toContainText('would overwrite this file, which a document is made from')
  await app.type('Folder', 'levels')
  await app.select('Format', 'Tiled XML (TMX)')
  await expect(app.field('Chunk size')).toBeHidden()
  await app.button('Keep settings').click()
  await app.save()
  expect(readJson(`${folder}/cave.map.json`).exports).toMatchObject([{ format: 'tmx', folder: 'levels' }])
  expect(existsSync(`${folder}/levels`)).toBe(false)
  await app.press('Mod+E')
  await expect(app.status).toContainText('Exported to levels')
  expect(readdirSync(`${folder}/levels`)).toContain('cave.tmx')
})

test('the panel keeps the keyboard: Escape takes back typing, and a second Enter exports', async ({
  launch,
  folder,
}) => {
  await writeSprites(folder)
  const app = await launch(folder)
  await open(app, 'hero')
  await app.press('Mod+E')
  await app.type('Padding', 3)
  await app.press('N')
  await app.field('Padding').fill('-4')
  await app.press('Escape')
  await expect(app.field('Padding')).toHaveValue('3')

  await app.type('Extrusion', 2)
  await app.press('Enter')
  await expect(app.status).toContainText('Exported')
  await app.save()
  const { exports, animations } = readJson(`${folder}/hero.sprite.json`)
  expect(exports).toMatchObject([{ padding: 3, extrusion: 2 }])
  expect(animations.flatMap(({ notifies = [] }) => notifies)).toEqual([])
})
