import { framefall } from '#testing/cli/run'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { CANVAS, flatRock, MapCanvas } from './mapCanvas'

const ROOM = [...Array(7).fill('a..........a'), 'aaaaaaaaaaaa']

test('a drop and a run are kept as tests, and an edit that breaks them shows at once', async ({ launch, folder }) => {
  const room = mapOf(ROOM, { spawn: { x: 24, y: 112 } }, flatRock(folder))
  const canvas = await MapCanvas.open(launch, `${folder}/room.map.json`, room)
  const { app } = canvas
  const list = app.page.getByRole('region', { name: 'Landing tests' })
  const check = async () => (await canvas.saved(), framefall(folder, 'check ./'))
  await app.page.getByRole('radio', { name: 'Playtest' }).click()

  await app.press('D')
  await app.type('Speed downward (px/s)', 10_000)
  await app.stroke(CANVAS, [[88, 30]])
  await expect(app.status).toHaveText(/^Landed on tile \(5, 7\) after 82 px .* would have fallen through\.$/)
  await app.button('Keep the last drop as a test', list).click()
  await app.type('Test name', 'shaft')

  const position = app.page.getByLabel('Player position')
  await app.press('Enter')
  await expect(position).toHaveText('24, 112')
  await app.page.keyboard.down('ArrowRight')
  await expect(position).toHaveText('170, 112')
  await app.page.keyboard.up('ArrowRight')
  await app.press('Escape')
  await app.button('Keep the last run as a test', list).click()
  await expect(app.button('shaft: passes')).toBeVisible()
  await expect(app.button('run: passes')).toBeVisible()
  expect((await check()).stdout).toContain('Landing tests passed: 2 of 2')

  await app.press('B')
  await canvas.drag([[5, 6]])
  await expect(app.button('shaft: fails')).toBeVisible()
  await expect(app.button('run: fails')).toBeVisible()
  expect(await check()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('“shaft” ends at (88, 96) instead of (88, 112)'),
  })

  await app.button('shaft: fails').click()
  await app.button('Accept the new ending').click()
  await expect(app.button('shaft: passes')).toBeVisible()
  await app.button('Delete the test').click()
  expect((await canvas.saved()).tests.map(({ name }) => name)).toEqual(['run'])
  for (const _ of ['delete', 'accept', 'paint']) await app.press('Mod+Z')
  expect((await check()).status).toBe(0)
})
