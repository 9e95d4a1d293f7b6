import { existsSync } from 'node:fs'
import { mergeTests } from '@playwright/test'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { expect, test as withApp } from '../app'
import { readJson, writeFile } from '../art'
import { test as withGame } from '../engines/game'
import { startIn } from '../engines/inEngine'

const test = mergeTests(withApp, withGame)

test('a game of 30 sprites gets a type, is rearranged and exported, and still loads', async ({ launch, game }) => {
  const { folder } = game
  await writeWholeGame(`${folder}/source`, 30)
  const app = await launch(writeFile(`${folder}/source/framefall.json`, '{ "version": 1 }'))

  await test.step('define a type', async () => {
    await expect(app.file('cave.map.json')).toBeVisible()
    await app.menu('File', 'Project types…')
    await app.button('Define those in use').click()
    await app.button('Add a field').click()
    await app.type('Field name', 'hp')
    await app.type('Default', 12, app.page.getByRole('group', { name: 'hp' }))
    await app.save()
  })

  await test.step('move the art folder', async () => {
    await app.file('art').dragTo(app.file('sfx'))
    await expect(app.status).toHaveText('Moved art to sfx. Repaired the links in 31 files.')
  })

  await test.step('rename a sprite that the map places', async () => {
    await app.field('Search files').fill('actor0.sprite')
    await app.file('actor0.sprite.json').click()
    await app.press('F2')
    await app.type('File name', '슬라임')
    await expect(app.status).toContainText('Repaired the links in 1 file.')
  })

  await test.step('export all', async () => {
    await app.willAnswer('Allow')
    await app.press('F7')
    await app.select('Format', 'Phaser')
    await app.type('Folder', '../art')
    await app.button('Export all').click()
    await expect(app.status).toContainText('Exported to art')
    await expect(app.problems).toHaveText([])
    await expect.poll(() => readJson(`${folder}/art/cave.json`).layers[1].objects[2].properties).toEqual({ hp: 12 })
    expect(existsSync(`${folder}/art/actor0.json`)).toBe(false)
  })

  await startIn(game, 'phaser', 'await engine.boot(128, 48)\nexport const loaded = await engine.loadAll()')
  const found = await game.module.evaluate(({ loaded }) => [loaded.sprites.length, loaded.show('cave')])
  expect(found).toEqual([30, ['슬라임', 'actor1', 'actor2']])
})
