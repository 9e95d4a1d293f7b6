import { existsSync, readFileSync } from 'node:fs'
import { numberedFrame } from '#testing/cli/exportTargets'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { expect, test } from './app'
import { readJson, writeFile } from './art'

test('Export all keeps its targets for the workspace, and follows every save if asked to', async ({
  launch,
  folder,
}) => {
  await writeWholeGame(folder, 3)
  const config = writeFile(`${folder}/framefall.json`, '{\n  // Ours\n  "version": 1\n}\n')
  const app = await launch(folder, `${folder}/sprites/actor0.sprite.json`)
  const framesOf = (name) => readJson(`${folder}/web/${name}.json`).animations[0].durations.length

  await test.step('unsaved work goes out too', async () => {
    await app.button('Frame 0').click()
    await app.press('Delete')
    await app.press('F7')
    await app.type('Folder', 'web')
    await app.button('Export all').click()
    await expect(app.status).toHaveText('Exported to web: 10 written, 0 unchanged.')
    expect(['actor0', 'actor1'].map(framesOf)).toEqual([1, 2])
    expect(readFileSync(config, 'utf8')).toMatch(/\/\/ Ours[^]*"folder": "web"/)
  })

  await test.step('one document goes to the same target', async () => {
    await app.press('Mod+Z')
    await app.press('Mod+E')
    await expect(app.status).toHaveText('Exported to web: 2 written, 0 unchanged.')
    await expect(app.tab('actor0')).toBeVisible()
  })

  await test.step('a file of the game’s own is replaced only when that is asked for', async () => {
    writeFile(`${folder}/web/actor1.json`, '{}')
    await app.press('F7')
    await expect(app.problems).toHaveText([/actor1\.json/])
    await app.button('Replace and export').click()
    await expect(app.status).toHaveText('Exported to web: 1 written, 9 unchanged.')
    await expect(app.problems).toHaveCount(0)
  })

  await test.step('on every save, in the window or of the art', async () => {
    await app.press('Shift+F7')
    await app.page.getByRole('switch', { name: 'On every save' }).click()
    await app.button('Keep settings').click()
    await expect(app.status).toHaveText('Exported to web: 0 written, 10 unchanged.')
    await app.button('Frame 0').click()
    await app.press('Delete')
    await app.save()
    await expect.poll(() => framesOf('actor0')).toBe(1)
    writeFile(`${folder}/art/actor2/idle/2.png`, numberedFrame(70))
    await expect.poll(() => framesOf('actor2')).toBe(3)
    expect(existsSync(`${folder}/export`)).toBe(false)
  })
})
