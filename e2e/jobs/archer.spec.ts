import { mergeTests } from '@playwright/test'
import { join } from 'pathe'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { test as withApp, expect } from '../app'
import { test as withGame } from '../engines/game'
import { startIn } from '../engines/inEngine'
import { named } from '../savedSprite'

const test = mergeTests(withApp, withGame)

/** The archer stands at 200, 180. Each arrow is noted with where it left, and the pose that it left. */
const GAME = `
import { FramefallSprite, loadSprite } from 'framefall/phaser'
await engine.boot(320, 200)
loadSprite(engine.scene, 'bowman', 'art/bowman.json')
await new Promise((resolve) => engine.scene.load.once('complete', resolve).start())
export const archer = new FramefallSprite(engine.scene, 200, 180, 'bowman')
export const arrows = []
archer.animator.on('notify', ({ name }, lateMs) =>
  arrows.push({ name, lateMs, frame: archer.animator.frame, from: archer.socket('bow'), boxes: archer.boxes() }),
)`

const middleOf = (slice: number): [number, number] => [158 * ((slice % 8) + 0.5), 173 * (Math.floor(slice / 8) + 0.5)]

test.skip(!hasCorpus, 'The corpus is absent')

test('a sheet becomes an archer whose arrow leaves the bow in Phaser, lag or not', async ({ launch, game }) => {
  const app = await launch()

  await test.step('drop the sheet and name its animations', async () => {
    await app.drop(corpusPath('sheets/bowman.png'))
    for (const [name, [first, last]] of Object.entries({ idle: [0, 7], hit: [43, 45], shoot: [8, 19] })) {
      await app.stroke('Sheet', [middleOf(first)])
      await app.stroke('Sheet', [middleOf(last)], { holding: ['Shift'] })
      await named(app, name, () => app.press('A'))
    }
    const list = app.page.getByRole('region', { name: 'Animations' })
    await expect(list.getByRole('listitem')).toHaveText(['idle8', 'hit3', 'shoot12'])
  })

  await test.step('add the notify, and the socket goes on its frame', async () => {
    const [frame, lane] = [app.button('Frame 7'), app.page.getByText('Double-click under a frame')]
    const [{ x, width }, { y, height }] = [await frame.boundingBox(), await lane.boundingBox()]
    await app.page.mouse.dblclick(x + width / 2, y + height / 2)
    await app.type('Notify name', 'arrow')
    await app.press('S')
    await app.stroke('Preview', [
      [-36, -44],
      [-70, -44],
    ])
    await app.type('Socket name', 'bow')
  })

  await test.step('draw one hurt box for every animation', async () => {
    await app.press('B')
    await app.stroke('Preview', [
      [-12, -76],
      [48, -2],
    ])
    await app.type('Box name', 'hurt')
    await app.button('Copy to all animations').click()
    await expect(app.page.getByRole('region', { name: 'Boxes and sockets' })).toContainText('hurt12 of 12 frames')
  })

  await test.step('try a lag spike, and export', async () => {
    await app.press('Home')
    await app.button('1 s spike').click()
    await expect(app.page.getByText('Never drawn, yet fired: arrow')).toBeVisible()
    await app.export(join(game.folder, 'art'), 'Phaser')
    await expect(app.problems).toHaveCount(0)
  })

  await startIn(game, 'phaser', GAME)
  const play = (name: string) => game.module.evaluate(({ archer }, name) => void archer.play(name), name)
  const arrows = () => game.module.evaluate(({ arrows }) => arrows.splice(0))
  const boxes = [{ name: 'hurt', x: 188, y: 104, width: 60, height: 74 }]
  const arrow = { name: 'arrow', frame: 7, from: { x: 164, y: 136, angle: 180 }, boxes }

  await play('shoot')
  await game.firstPicture(0)
  expect(await game.renderer()).toBe('webgl')
  await game.advance(50, 13)
  expect(await arrows()).toEqual([])
  await game.advance(50)
  expect(await arrows()).toMatchObject([{ ...arrow, lateMs: 0 }])

  await play('shoot')
  await game.advance(1000)
  expect(await arrows()).toMatchObject([{ ...arrow, lateMs: 300 }])

  await play('idle')
  await game.advance(1250)
  const idling = await game.module.evaluate(({ archer }) => ({ frame: archer.animator.frame, boxes: archer.boxes() }))
  expect(idling).toMatchObject({ frame: 4, boxes })
  expect(await arrows()).toEqual([])
})
