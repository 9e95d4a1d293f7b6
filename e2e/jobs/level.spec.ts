import { copyFileSync } from 'node:fs'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { expect, test } from '../app'
import { framefall } from '../cli'
import { CANVAS } from '../mapCanvas'

const TILE = 70
const cell = (column: number, row: number): [number, number] => [(column + 0.5) * TILE, (row + 0.5) * TILE]

test.skip(!hasCorpus, 'It reads real files: set FRAMEFALL_CORPUS to their folder.')

test('a level is built from a tile sheet, played as the bowman, and proved', async ({ launch, folder }) => {
  for (const name of ['platformer-tiles.png', 'bowman.png'])
    copyFileSync(corpusPath('sheets', name), `${folder}/${name}`)
  const app = await launch()
  const { page } = app
  const file = `${folder}/level.map.json`
  const legend = page.getByRole('region', { name: 'Reach' })

  await test.step('the dropped sheet becomes a map', async () => {
    await app.drop(`${folder}/platformer-tiles.png`)
    await app.button('New map from this sheet…').click()
    await expect(page.getByRole('dialog')).toContainText('252 tiles, 18 across and 14 down')
    await app.button('Create map').click()
    await expect(page.getByRole('note')).toContainText('Pick a tile')
    await expect(app.tab('platformer-tiles')).toBeHidden()
    await expect(app.problems).toHaveCount(0)
  })

  await test.step('play offers what the painted ground lacks', async () => {
    const grass: [number, number] = [200, 360]
    await app.stroke('Tile palette', [grass])
    await app.stroke(CANVAS, [cell(2, 16), cell(9, 16)])
    await app.stroke(CANVAS, [cell(12, 18), cell(19, 18)])
    await app.press('Enter')
    await app.button('Block the painted tiles').click()
    await app.button('Place the spawn', page.getByRole('note')).click()
    await app.stroke(CANVAS, [cell(6, 15)])
  })

  await test.step('a goal that is too high has no route, in the window and on the command line', async () => {
    await app.button('Show reach').click()
    await app.button('Place a goal', legend).click()
    await app.stroke(CANVAS, [cell(16, 8)])
    await expect(legend).toContainText(/Goal at .*: no route found/)
    await app.save(file)
    expect(framefall('check', file).status).toBe(1)
  })

  await test.step('on the ground it has one', async () => {
    await app.press('Mod+Z')
    await app.stroke(CANVAS, [cell(16, 17)])
    await expect(legend).toContainText(/Goal at .*: reached in/)
    await expect(legend).toContainText('2 of 2 surfaces reachable')
  })

  await test.step('the bowman runs there', async () => {
    await app.drop(`${folder}/bowman.png`)
    await expect(app.tab('bowman')).toBeVisible()
    await app.tab('level (unsaved)').click()
    await app.press('Enter')
    await app.willChoose(`${folder}/bowman.sprite.json`)
    await app.select('Plays as', 'bowman (save first…)')
    await expect(page.getByLabel('Playing animation')).not.toBeEmpty()
    await app.button('Art faces left').click()
    await page.keyboard.down('ArrowRight')
    await expect(page.getByRole('list', { name: 'Play events' })).toContainText('Reached the goal')
    await page.keyboard.up('ArrowRight')
    await app.press('Escape')
  })

  await app.save()
  const { status, output } = framefall('check', file, '--strict', '--json')
  expect([status, JSON.parse(output)]).toMatchObject([0, { ok: true, goalsReached: 1 }])
  await expect(app.problems).toHaveCount(0)
})
