import { join } from 'pathe'
import { createImage, type RgbaImage } from '#shared/imaging/image'
import { createObject, createObjectLayer } from '#shared/map/create'
import { serializeDocument } from '#shared/project/documents'
import { withUsualGraph } from '#shared/sprite/edits/usualGraph'
import { INKS, png } from '#testing/images'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { lettered } from '#testing/sprites/lettered'
import { writeFile } from '../art'
import { lettersIn } from './pictures'

export const KEY = { id: 'key', name: 'key', x: 32, y: 48, behavior: { kind: 'pickup', gives: 'key' } }
const MOVER = { x: 0, y: 16, behavior: { kind: 'mover', acts: 'oneWay', path: [[32, 0]], periodMs: 4000 } }

/** Squares of these inks, side by side. */
export function squares(letters: string, side: number) {
  const image = createImage(letters.length * side, side)
  for (let at = 0; at < image.width * side; at++)
    image.data.set(INKS[letters[Math.floor((at % image.width) / side)]], 4 * at)
  return png(image)
}

/**
 * Three rooms in a row, with red floors and a green tile far behind. The hall has a green key, and the yard a wall and a
 * green mover. The hero is blue for its first minute at rest, and white on the run. Gives the means to save them again.
 */
export function writeCastle(folder: string) {
  const path = (name: string) => join(folder, name)
  const save = (name: string, content) => writeFile(path(name), serializeDocument(content, path(name)))
  const tileset = rock({ image: { file: writeFile(path('rock.png'), squares('rgrr', 16)), width: 64, height: 16 } })
  const hero = lettered('ab', [], writeFile(path('hero.png'), squares('bw', 8)))
  const [{ frames, ...run }] = hero.animations
  const animations = [
    {
      ...run,
      id: 'idle',
      name: 'idle',
      frames: frames.map((frame) => ({ ...frame, id: `idle ${frame.id}`, durationMs: 60_000 })),
    },
    { ...run, id: 'run', name: 'run', frames: [frames[1]] },
  ]
  const withoutGraph = { ...hero, animations }
  save('hero.sprite.json', withUsualGraph(withoutGraph, 'platformer'))

  const sky = {
    ...groundOf(mapOf(['....', 'b...'])),
    id: 'sky',
    name: 'sky',
    collides: false,
    parallax: { x: 0.5, y: 1 },
  }
  /** `row` is the one above the floor. */
  function saveRoom(name: string, row: string, objects = []) {
    const settings = {
      world: path('castle.world.json'),
      spawn: { x: 8, y: 48 },
      player: { sprite: path('hero.sprite.json') },
    }
    const map = mapOf(['....', '....', row, 'aaaa'], settings, tileset)
    const things = objects.map((object) =>
      createObject({ shape: { kind: 'tile', cell: tile('b') }, width: 16, height: 16, ...object }),
    )
    const layers = [sky, ...map.layers, createObjectLayer({ id: 'things', name: 'things', objects: things })]
    save(`${name}.map.json`, { ...map, layers })
  }
  function saveWorld(...names: string[]) {
    const rooms = names.map((name, index) => ({ id: name, file: path(`${name}.map.json`), x: 64 * index, y: 0 }))
    save('castle.world.json', { kind: 'world', rooms })
  }

  saveRoom('hall', '....', [KEY])
  saveRoom('yard', '..a.', [MOVER])
  saveRoom('tower', '....')
  saveWorld('hall', 'yard', 'tower')
  writeFile(path('framefall.json'), '{}')
  const attack = { ...run, id: 'attack', name: 'attack', mode: 'once', frames: [frames[0]] }
  return {
    path,
    saveRoom,
    saveWorld,
    dropGraph: () => save('hero.sprite.json', withoutGraph),
    addAttack: () => save('hero.sprite.json', { ...hero, animations: [...animations, attack] }),
  }
}

/** The middle of each cell of the world, for a camera on feet at `x`. */
export function cellsOn(screen: RgbaImage, x: number) {
  const [left, top] = [screen.width / 2 - x, screen.height / 2 - 48]
  const letterAt = (column, row) => lettersIn(screen, left + 16 * column + 8, top + 16 * row + 4, 1, 1)[0]
  return [0, 1, 2, 3].map((row) => Array.from({ length: 12 }, (_, column) => letterAt(column, row)).join(''))
}

export const heroOn = (screen: RgbaImage) => lettersIn(screen, screen.width / 2, screen.height / 2 - 2, 1, 1)[0]
