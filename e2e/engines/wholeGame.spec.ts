import { join } from 'pathe'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { expect, test } from './game'
import { inEach, NEWEST, startIn } from './inEngine'

const LOAD = 'await engine.boot(128, 48)\nexport const loaded = await engine.loadAll()'

inEach(NEWEST, (engine) => {
  test(`${engine} loads every sprite, map, world, image and sound from the manifest`, async ({ game }) => {
    const source = join(game.folder, 'source')
    await writeWholeGame(source, 4)
    game.export(source, '--format', engine)
    await startIn(game, engine, LOAD)
    const found = await game.module.evaluate(async ({ loaded }) => ({
      sprites: loaded.sprites.toSorted(),
      maps: loaded.maps,
      placed: loaded.show('cave'),
      banner: loaded.imageWidth('art/banner.png'),
      hasMusic: await loaded.hasSound('sfx/동굴.wav'),
    }))
    expect(found).toEqual({
      sprites: ['actor0', 'actor1', 'actor2', 'actor3'],
      maps: ['cave'],
      placed: ['actor0', 'actor1', 'actor2'],
      banner: 12,
      hasMusic: true,
    })

    game.export(source, '--format', engine, '--chunk', '4')
    await startIn(game, engine, LOAD)
    expect(await game.module.evaluate(({ loaded }) => loaded.maps)).toEqual(['cave'])
  })
})
