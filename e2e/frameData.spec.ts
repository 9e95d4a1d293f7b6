import { serializeDocument } from '#shared/project/documents'
import { mapPoses } from '#shared/sprite/lookup'
import type { Sprite } from '#shared/sprite/model'
import { brawler, move } from '#testing/sprites/brawler'
import { lettered } from '#testing/sprites/lettered'
import { expect, test } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { framefall } from './cli'
import { showPosePage } from './preview'

test('boxes get their roles, a combo drops and is mended on the timeline, and check runs it', async ({
  launch,
  folder,
}) => {
  const { sources, slices } = lettered('a', [], writeFile(`${folder}/art.png`, blockSheet(1)))
  const [hero, goblin] = ['hero', 'goblin'].map((name) => `${folder}/${name}.sprite.json`)
  const save = (file: string, sprite: Sprite) =>
    writeFile(file, serializeDocument({ ...sprite, sources, slices }, file))
  const armed = brawler(move('jab', '..XX.cc.'), move('cross', '...X....'))
  const roleless = armed.animations.map((animation) =>
    mapPoses(animation, (pose) => ({ ...pose, boxes: pose.boxes.map(({ role, ...box }) => ({ ...box, name: role })) })),
  )
  save(hero, { ...armed, animations: roleless })
  save(goblin, armed)

  const app = await launch(folder)
  const { page } = app
  const verdict = page.getByRole('status', { name: 'Verdict' })
  await app.file('hero.sprite.json').dblclick()
  await app.select('Duration unit', 'ticks')
  await expect(app.button('Frame data')).toHaveCount(0)
  await app.menu('View', 'Frame data')
  await app.button('Give roles by name').click()
  await expect(verdict).toHaveText('“cross” drops by 7 ticks')

  await app.button('jab', page.getByRole('table')).click()
  await app.button('Frame 3').click()
  await showPosePage(app)
  await app.button('hit', page.getByRole('complementary')).click()
  await app.type('Damage', 8)
  await app.type('Hit-stop', 3)
  await app.type('Stun', 6)
  await expect(verdict).toHaveText('“cross” drops by 1 tick')
  await expect(page.getByRole('row', { name: 'jab' }).getByRole('cell')).toHaveText(['2', '2', '4', '8', '0'])

  await app.select('Opponent', 'goblin')
  await app.stroke('The combo against the opponent', [
    [20, -10],
    [27, -10],
  ])
  await expect(verdict).toHaveText('“jab” misses by 3 px')
  await app.type('Distance', 22)
  await app.button('Keep as a test').click()
  await expect(app.problems).toContainText([/combo test jab → cross .* drops by 1 tick/])
  await app.save()
  expect(framefall('check', hero)).toMatchObject({ status: 1, output: expect.stringMatching('drops by 1 tick') })

  // The verdict changes while the range is still held.
  const range = await page.locator('[data-lane=cancel]').getByRole('button').last().boundingBox()
  await page.mouse.move(range.x + range.width / 2, range.y + range.height / 2)
  await page.mouse.down()
  await page.mouse.move(range.x, range.y + range.height / 2, { steps: 3 })
  await expect(verdict).toHaveText('Lands as a 2-hit combo')
  await page.mouse.up()
  await expect(app.button('jab → cross (against goblin at 22 px): Lands as a 2-hit combo')).toBeVisible()
  await expect(app.problems.filter({ hasText: 'combo test' })).toHaveCount(0)
  await app.save()
  expect(framefall('check', hero)).toMatchObject({ status: 0, output: expect.stringMatching('tests passed: 1 of 1') })
  expect(readJson(hero).animations[1].hits).toEqual([
    { name: 'hit', payload: { damage: 8, hitStopMs: 50, stunMs: 100 } },
  ])
})
