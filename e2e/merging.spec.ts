import { readFileSync } from 'node:fs'
import { gridFromCells } from '#shared/map/cellGrid'
import { editCells } from '#shared/map/edits/paint'
import { serializeDocument } from '#shared/project/documents'
import { repositoryIn } from '#testing/git'
import { lettersOf, mapOf, tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

test('the window sets git up, merges as its driver, and settles each conflict', async ({ launch, folder }) => {
  const file = `${folder}/cave.map.json`
  const base = mapOf(['a'.repeat(16)], {}, flatRock(folder))
  const painting = (cells) => () => {
    const paint = (map, [x, letter]) =>
      editCells(map, 'ground', (grid) => gridFromCells({ x, y: 0, width: 1 }, [tile(letter)], grid))
    writeFile(file, serializeDocument(cells.reduce(paint, base), file))
  }
  painting([])()
  const { git, commit, diverge } = repositoryIn(folder)
  const app = await launch(folder)
  await app.button('Set up git merging').click()
  await expect(app.status).toContainText('Git now merges the documents')
  commit()
  diverge(
    painting([
      [0, 'b'],
      [5, 'b'],
      [15, 'b'],
    ]),
    painting([
      [0, 'c'],
      [6, 'c'],
      [15, 'c'],
    ]),
  )
  expect(git('merge', 'theirs')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('layer “ground” › cells 15,0'),
  })

  await app.open('cave.map.json')
  const canvas = new MapCanvas(app, file)
  const conflicts = app.page.getByRole('region', { name: 'Merge conflicts' })
  await expect(conflicts).toContainText('2 merge conflicts')
  await conflicts.getByRole('group', { name: 'cells 15,0' }).getByRole('button', { name: 'Take theirs' }).click()
  await conflicts.getByRole('button', { name: 'Take ours' }).click()
  await expect(conflicts).toBeHidden()
  expect(lettersOf(await canvas.saved())).toEqual(['baaaabcaaaaaaaac'])
  expect(readFileSync(file, 'utf8')).toContain('"version": 1')
})
