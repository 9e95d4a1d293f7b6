import { mergeTests } from '@playwright/test'
import { join } from 'pathe'
import { pixelsOf } from '#shared/imaging/image'
import { expect, test as withApp } from '../app'
import { snippet, test as withGame } from '../engines/game'
import { CANVAS } from '../mapCanvas'
import { named } from '../savedSprite'

const test = mergeTests(withApp, withGame)

const WHITE = 0xffffffff

type Point = [number, number]

const slice = (column: number, row: number): Point => [64 * (column + 0.5), 36 * (row + 0.5)]
const cell = (column: number, row: number): Point => [16 * (column + 0.5), 16 * (row + 0.5)]

// Step by step, so that a retake fails where the tutorial has gone out of date.
test('docs/tutorial.md, from the sheet to the game', async ({ launch, scratch, game }) => {
  const app = await launch()
  const sample = join(scratch, 'user-data/Sample')
  await app.button('Open the sample').click()
  await expect(app.tab('quest')).toHaveAttribute('aria-current', 'true')

  await test.step('a character from a sheet', async () => {
    await app.file('art').click()
    await app.open('tank.png')
    const animations = app.page.getByRole('region', { name: 'Animations' }).getByRole('listitem')
    await expect(animations).toHaveText(['all13'])
    for (const [name, [row, last]] of Object.entries({ idle: [2, 1], run: [1, 3], fire: [0, 6] })) {
      await app.stroke('Sheet', [slice(0, row), slice(last, row)])
      await named(app, name, () => app.press('A'))
    }
    await expect(animations).toHaveText(['idle2', 'run4', 'fire7'])
    await app.press('P')
    await app.stroke('Preview', [[-8, -1]])

    const frame = (await app.button('Frame 2').boundingBox())!
    const lane = (await app.page.getByText('Double-click under a frame').boundingBox())!
    await app.page.mouse.dblclick(frame.x + frame.width / 2, lane.y + lane.height / 2)
    await app.type('Notify name', 'shell')
    await app.press('S')
    await app.stroke('Preview', [
      [20, -21],
      [36, -21],
    ])
    await app.type('Socket name', 'muzzle')
    await app.press('B')
    await app.stroke('Preview', [
      [-18, -24],
      [18, 0],
    ])
    await app.type('Box name', 'hurt')
    await app.press('Mod+Shift+K')
    await expect(app.status).toContainText('every animation')
    await app.save(join(sample, 'scout.sprite.json'))
  })

  await test.step('a level, played and proved', async () => {
    await app.file('cave-tiles.png').click({ button: 'right' })
    await app.page.getByRole('menuitem', { name: 'New map from this tileset…' }).click()
    await app.button('Create map').click()
    await app.stroke('Tile palette', [cell(0, 0)])
    await app.stroke(CANVAS, [cell(2, 20), cell(37, 20)])
    await app.stroke(CANVAS, [cell(14, 17), cell(20, 17)])
    await app.stroke(CANVAS, [cell(22, 13), cell(29, 13)])
    await app.menu('Map', 'Block the painted tiles')
    await app.menu('Map', 'Place the spawn')
    await app.stroke(CANVAS, [cell(6, 19)])
    await app.menu('Map', 'Place a goal')
    await app.stroke(CANVAS, [cell(27, 12)])

    await app.control('radio', 'Playtest').click()
    await app.select('Plays as', 'scout')
    await app.press('Enter')
    await expect(app.page.getByLabel('Playing animation')).toContainText('idle')
    await app.press('Escape')
    await app.press('Shift+R')
    const legend = app.page.getByRole('region', { name: 'Reach' })
    await expect(legend).toContainText(/Goal.*: no route found/)
    await app.type('Jump height', 70)
    await legend.getByRole('button', { name: /Goal.*: reached in/ }).click()
    await expect(app.status).toContainText('The route ended')
    await app.save(join(sample, 'level.map.json'))
  })

  await test.step('in Phaser', async () => {
    await app.export(join(game.folder, 'art'), 'Phaser')
    await app.tab('scout').click()
    await app.export(join(game.folder, 'art'), 'Phaser')
    await expect(app.problems).toHaveCount(0)

    await game.start(snippet('tutorial.md', '4. In Phaser'))
    await game.firstPicture()
    await game.page.keyboard.down('Space')
    // Nothing but the shell is pure white.
    const showsShellAfter = async (frames: number) => pixelsOf(await game.advance(20, frames)).includes(WHITE)
    expect(await showsShellAfter(5)).toBe(false)
    expect(await showsShellAfter(7)).toBe(true)
  })
})
