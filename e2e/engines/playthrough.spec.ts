import { readFileSync } from 'node:fs'
import { join } from 'pathe'
import { writeFile } from '../art'
import { cellsOn, heroOn, writeCastle } from './castle'
import { example, expect, test } from './game'
import { BOTH_ENDS, inEach } from './inEngine'
import { lettersIn } from './pictures'

inEach(BOTH_ENDS, (engine) => {
  test(`the playthrough in docs/${engine}.md walks through a world`, async ({ game }) => {
    const { path, dropGraph } = writeCastle(join(game.folder, 'source'))
    const code = example(engine, 'A playthrough')
    for (const source of [code, code.replace(/\{ player(?=:| \})/, "{ layer: 'things', player")]) {
      // The second time, the hero is animated by the names alone.
      if (source !== code) dropGraph()
      game.export(path(''), '--format', engine)
      await game.start(source)
      await game.firstPicture()
      game.logged.length = 0
      const before = await game.advance(1000 / 60, 5)
      expect(heroOn(before)).toBe('b')
      expect(cellsOn(before, 8)).toEqual(['....g.......', 'g...........', '..g...r.....', 'rrrrrrrr....'])

      // It is in the yard after 28 frames, and 2 s later the mover is at the end of its path.
      await game.page.keyboard.down('ArrowRight')
      expect(heroOn(await game.advance(1000 / 60, 8))).toBe('w')
      const after = await game.advance(1000 / 60, 140)
      await game.page.keyboard.up('ArrowRight')
      expect(game.logged).toEqual(['took key', 'entered yard'])
      expect(cellsOn(after, 90)).toEqual(['......g.....', '.....g......', '......r.....', 'rrrrrrrrrrrr'])
    }
  })
})

test('the exported page starts a map without a spawn in its middle, as the editor does', async ({ game }) => {
  const { path, addAttack } = writeCastle(join(game.folder, 'source'))
  writeFile(path('framefall.json'), '{ "view": { "width": 64, "height": 64 } }')
  const { spawn: _, ...hall } = JSON.parse(readFileSync(path('hall.map.json'), 'utf8'))
  writeFile(path('hall.map.json'), JSON.stringify({ ...hall, body: { dashSpeed: 200, dashMs: 100 } }))
  addAttack()
  game.export(path(''), '--runtime', 'phaser')
  await game.visit('art/index.html')
  await game.firstPicture()
  await expect(game.page.locator('#keys')).toHaveText('Arrows: move · Space: jump · Shift: dash · J: attack')
  expect(lettersIn(await game.advance(20, 30), 0, 44, 64, 1)[0]).toMatch(/^[^b]{20,}b/)
})

test('the exported page has the workspace’s view, and moves a hero without a graph as the editor does', async ({
  game,
}) => {
  const { path, dropGraph } = writeCastle(join(game.folder, 'source'))
  writeFile(path('framefall.json'), '{ "view": { "width": 64, "height": 64 } }')
  for (const change of [() => {}, dropGraph]) {
    change()
    game.export(path(''), '--runtime', 'phaser')
  }
  await game.visit('art/index.html')
  const colorsOf = (screen) => lettersIn(screen, 0, 40, 64, 8).join('')
  const atRest = await game.firstPicture()
  expect([atRest.width, atRest.height]).toEqual([64, 64])
  expect(colorsOf(await game.advance(20, 2))).toMatch(/^[^w]*b[^w]*$/)
  await game.page.keyboard.down('ArrowRight')
  expect(colorsOf(await game.advance(20, 3))).toMatch(/^[^b]*w[^b]*$/)
})
