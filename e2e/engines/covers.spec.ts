import { join } from 'pathe'
import { GROVE_SIGHTS, groveFiles } from '#testing/maps/grove'
import { writeFile } from '../art'
import { INSTANT_MS, expect, test } from './game'
import { EVERY_RENDERER, inEach, startIn } from './inEngine'
import { lettersIn } from './pictures'

inEach(EVERY_RENDERER, (engine, { isCanvas }) => {
  test('seen from above, the player is covered as in the editor', async ({ game }) => {
    const folder = join(game.folder, 'source')
    // Phaser tints nothing on a canvas.
    for (const [name, content] of Object.entries(groveFiles(!isCanvas))) writeFile(join(folder, name), content)
    game.export(folder, '--format', engine)
    await startIn(game, engine, `await engine.boot(96, 64)\nexport const play = await engine.play('grove', 'hero')`)
    for (const { name, feet, shows } of GROVE_SIGHTS) {
      await game.module.evaluate(({ play }, feet) => play.start(feet), feet)
      const screen = await game.advance(INSTANT_MS)
      expect(lettersIn(screen, feet.x - 5, feet.y - 6, 10, 1)[0], name).toBe(shows)
    }
  })
})
