import { makeCell, tileKey } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { createMap, createTileLayer, createTileset } from '#shared/map/create'
import { test } from '../e2e/app'
import { blockSheet, writeFile } from '../e2e/art'
import { CANVAS, MapCanvas } from '../e2e/mapCanvas'

const bounds = { x: 0, y: 0, width: 1024, height: 1024 }
const [LEFT, MIDDLE] = [0, 1]

function fullMap(file: string) {
  const tileset = createTileset({ file, width: 256, height: 256 }, { tileWidth: 16, tileHeight: 16 })
  let seed = 1
  const anyTile = () => makeCell(1, tileKey((seed = Math.imul(seed, 1664525) + 1013904223) >>> 28, (seed >>> 24) & 15))
  const cells = () => gridFromCells(bounds, new Uint32Array(bounds.width * bounds.height).map(anyTile))
  const layers = ['a', 'b', 'c', 'd'].map((name) => createTileLayer({ name, cells: cells() }))
  return createMap(tileset, { bounds, layers })
}

/** Runs in the window: the mean and the longest frame of a drag, in ms. */
async function timeDrag(canvas: Element, button: number) {
  const { x, y } = canvas.getBoundingClientRect()
  const send = (type: string, step: number) =>
    canvas.dispatchEvent(
      new PointerEvent(type, { bubbles: true, button, clientX: x + 200 + step * 5, clientY: y + 200 + step * 3 }),
    )
  const frames: number[] = []
  send('pointerdown', 0)
  for (let step = 1; step <= 100; step++) {
    const startMs = performance.now()
    send('pointermove', step)
    await new Promise(requestAnimationFrame)
    frames.push(performance.now() - startMs)
  }
  dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))
  return [frames.reduce((sum, ms) => sum + ms) / frames.length, Math.max(...frames)].map(Math.round).join(' / ')
}

test('four full layers of 1024×1024', async ({ launch, folder }) => {
  test.setTimeout(0)
  const map = fullMap(writeFile(`${folder}/tiles.png`, blockSheet(16, 16)))
  const { app } = await MapCanvas.open(launch, `${folder}/world.map.json`, map)
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1440, 900))
  for (const [zoom, keys] of Object.entries({ '100%': ['Mod+0'], '25%': ['-', '-'], whole: ['Mod+/'] })) {
    for (const key of keys) await app.press(key)
    const pan = await app.viewport(CANVAS).evaluate(timeDrag, MIDDLE)
    console.log(`${zoom}: pan ${pan}, paint ${await app.viewport(CANVAS).evaluate(timeDrag, LEFT)}`)
  }
})
