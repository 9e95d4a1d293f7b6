import { join } from 'pathe'
import { createObject, createObjectLayer } from '#shared/map/create'
import { serializeDocument } from '#shared/project/documents'
import { createImage } from '#shared/imaging/image'
import { withUsualGraph } from '#shared/sprite/edits/usualGraph'
import { INKS, png } from '#testing/images'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { lettered } from '#testing/sprites/lettered'
import { writeFile } from '../art'
import { expect, snippet, test, type Game } from './game'
import { ENGINES } from './inEngine'
import { lettersIn } from './pictures'

/** Squares of these inks, side by side. */
function squares(letters: string, side: number) {
  const image = createImage(letters.length * side, side)
  for (let at = 0; at < image.width * side; at++)
    image.data.set(INKS[letters[Math.floor((at % image.width) / side)]], 4 * at)
  return png(image)
}

/** Three rooms in a row, with red floors and a green tile far behind. The hall has a green key, and the yard a wall and a green mover. */
function exportCastle(game: Game, engine: string) {
  const path = (name: string) => join(game.folder, 'source', name)
  const save = (name: string, content) => writeFile(path(name), serializeDocument(content, path(name)))
  const tileset = rock({ image: { file: writeFile(path('rock.png'), squares('rgrr', 16)), width: 64, height: 16 } })
  const hero = lettered('ab', [], writeFile(path('hero.png'), squares('bw', 8)))
  const [{ frames, ...run }] = hero.animations
  const animations = ['idle', 'run'].map((name, index) => ({ ...run, id: name, name, frames: [frames[index]] }))
  save('hero.sprite.json', withUsualGraph({ ...hero, animations }, 'platformer'))

  const sky = {
    ...groundOf(mapOf(['....', 'b...'])),
    id: 'sky',
    name: 'sky',
    collides: false,
    parallax: { x: 0.5, y: 1 },
  }
  const room = (name: string, row: string, objects = []) => {
    const map = mapOf(
      ['....', '....', row, 'aaaa'],
      { world: path('castle.world.json'), spawn: { x: 8, y: 48 } },
      tileset,
    )
    const things = objects.map((object) =>
      createObject({ shape: { kind: 'tile', cell: tile('b') }, width: 16, height: 16, ...object }),
    )
    return save(`${name}.map.json`, {
      ...map,
      layers: [sky, ...map.layers, createObjectLayer({ name: 'things', objects: things })],
    })
  }
  const mover = { kind: 'mover', acts: 'oneWay', path: [[32, 0]], periodMs: 4000 }
  const files = [
    room('hall', '....', [{ name: 'key', x: 32, y: 48, behavior: { kind: 'pickup', gives: 'key' } }]),
    room('yard', '..a.', [{ x: 0, y: 16, behavior: mover }]),
    room('tower', '....'),
  ]
  const rooms = files.map((file, index) => ({ id: `r${index}`, file, x: 64 * index, y: 0 }))
  save('castle.world.json', { kind: 'world', rooms })
  writeFile(path('framefall.json'), '{}')
  game.export(path(''), '--format', engine)
}

/** The middle of each cell of the world, for a camera on feet at `x`. */
function cellsOn(screen, x: number) {
  const letterAt = (column, row) => lettersIn(screen, 160 - x + 16 * column + 8, 90 - 48 + 16 * row + 4, 1, 1)[0]
  return [0, 1, 2, 3].map((row) => Array.from({ length: 12 }, (_, column) => letterAt(column, row)).join(''))
}

const heroOn = (screen) => lettersIn(screen, 160, 88, 1, 1)[0]

for (const engine of ENGINES) {
  test(`the playthrough in docs/${engine}.md walks through a world`, async ({ game }) => {
    exportCastle(game, engine)
    const code = snippet(`${engine}.md`, 'A playthrough')
    for (const source of [code, code.replace(/\{ player(?=:| \})/, "{ layer: 'things', player")]) {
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
}
