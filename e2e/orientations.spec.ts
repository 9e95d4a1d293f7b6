import { readFileSync } from 'node:fs'
import { cellAt } from '#shared/map/cellGrid'
import { geometryOf } from '#shared/map/gridGeometry'
import { allObjects } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import { parseDocument } from '#shared/project/documents'
import { groundOf, lettersOf, mapOf, tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { CANVAS, flatRock, MapCanvas } from './mapCanvas'

/** Drags through places given in cells, with their fractions. */
const dragOn =
  (canvas: MapCanvas, map: GameMap) =>
  (...cells: number[][]) =>
    canvas.app.stroke(
      CANVAS,
      cells.map(([x, y]) => geometryOf(map).toPixels({ x, y })).map(({ x, y }): [number, number] => [x, y]),
    )

test('an isometric map is painted, selected and given objects along its ground', async ({ launch, folder }) => {
  const map = mapOf(Array(5).fill('.....'), { orientation: 'isometric', tileHeight: 8 }, flatRock(folder))
  const canvas = await MapCanvas.open(launch, `${folder}/town.map.json`, map)
  const [{ app }, drag] = [canvas, dragOn(canvas, map)]

  await app.press('P')
  await drag([0.5, 0.5], [2.5, 1.5])
  await app.press('O')
  await drag([0.5, 0.5], [1.5, 0.5])
  await app.press('S')
  await drag([1, 0.5], [1, 1.5])
  // The handle in the middle of its far side.
  await drag([2.05, 1.5], [3.05, 1.5])
  await app.press('A')
  await drag([0.5, 0.5], [2.5, 1.5])
  await drag([0.5, 0.5], [2.5, 3.5])

  const saved = await canvas.saved()
  expect(lettersOf(saved)).toEqual(['.....', '.....', '.....', '..aaa', '..aaa'])
  expect(allObjects(saved)).toMatchObject([{ x: 16, y: 32, width: 24, height: 8 }])
})

test('a new hexagonal map is painted and filled, and says what it cannot do', async ({ launch, folder }) => {
  const [app, file] = [await launch(), `${folder}/hills.map.json`]
  await app.button('New map…').click()
  await expect(app.button('Create map')).toBeVisible()
  await app.drop(flatRock(folder).image!.file)
  await expect(app.page.getByRole('dialog')).toContainText('rock.png')
  await app.select('Orientation', 'Hexagonal')
  await app.select('Shifted', 'Even columns')
  await app.button('Create map').click()
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  await app.save(file)
  const map = parseDocument('map', readFileSync(file, 'utf8'), file)
  expect(map).toMatchObject({ orientation: 'hexagonal', staggerAxis: 'x', staggerIndex: 'even' })
  const canvas = new MapCanvas(app, file)
  const drag = dragOn(canvas, map)

  // These wall in the corner's cell and the one under it.
  for (const [x, y] of [
    [1, 0],
    [1, 1],
    [1, 2],
    [0, 2],
  ])
    await drag([x + 0.5, y + 0.5])
  await app.press('F')
  await drag([0.5, 0.5])
  const { cells } = groundOf(await canvas.saved())
  expect([cellAt(cells, 0, 0), cellAt(cells, 0, 1), cellAt(cells, 2, 0)]).toEqual([tile('a'), tile('a'), 0])

  await app.press('L')
  await expect(app.page.getByRole('note')).toContainText('Use the brush, the eraser, the fill or objects')
  await app.press('Enter')
  await expect(app.page.getByText('cannot be played')).toBeVisible()
})
