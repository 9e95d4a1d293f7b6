import { describe, expect, it } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { armed, withActors } from '#testing/sprites/armed'
import { keyOf } from '../map/cell'
import { shareTileset } from '../map/edits/tilesets'
import { updateObjects } from '../map/edits/objects'
import { usesIn, usesInConfig } from './findUses'
import { nextCell } from './tiles'

const [HERO, CAVE, ROCK] = ['/game/hero.sprite.json', '/game/cave.map.json', '/game/rock.tileset.json']
const inCave = (content, subject, home?) => usesIn({ key: CAVE, content }, subject, home)
const shared = (map) => shareTileset(map, map.tilesets[0].id, ROCK)

describe('a file', () => {
  it('is used once by a sprite that cuts many slices from it, and so is its folder', () => {
    const uses = (path) => usesIn({ key: HERO, content: armed() }, { kind: 'file', path })
    expect(uses('/art/hero.png')).toEqual([{ how: 'art', place: { source: 'sheet' } }])
    expect(uses('/art')).toEqual(uses('/art/hero.png'))
    expect(uses('/ar')).toEqual([])
  })

  it('is found where a map places it, plays it or names it in a property', () => {
    const properties = [{ name: 'boss', type: 'file', value: HERO }]
    const map = withActors(mapOf(['a'], { player: { sprite: HERO }, properties }), HERO, 'run')
    expect(inCave(map, { kind: 'file', path: HERO })).toMatchObject([
      { how: 'file', holder: 'boss', place: {} },
      { how: 'placed', place: { layer: 'actors', object: 'actor0' } },
      { how: 'preview', place: { player: true } },
    ])
  })

  it('is found in framefall.json', () => {
    const config = { archives: [{ zip: '/game/zips/a.zip', into: '/game/art/a' }], notes: [{ document: CAVE }] }
    const hows = (path) => usesInConfig(config, path).map(({ how }) => how)
    expect(['/game/zips/a.zip', '/game/art', CAVE, HERO].map(hows)).toEqual([
      ['archive'],
      ['unpackedInto'],
      ['note'],
      [],
    ])
  })
})

describe('an animation', () => {
  const hows = (content, id) =>
    inCave(content, { kind: 'animation', document: HERO, id }, armed()).map(({ how, place }) =>
      `${how} ${place.object ?? ''}`.trim(),
    )

  it('is used by what names it in any case, and by what plays it unnamed', () => {
    const map = withActors(mapOf(['a'], { player: { sprite: HERO } }), HERO, 'RUN', undefined)
    expect(hows(map, 'run')).toEqual(['placed actor0', 'guessed'])
    expect(hows(map, 'idle')).toEqual(['first actor1', 'guessed'])
  })

  it('is used by a holder that has one of its name', () => {
    expect(hows(armed({ attachments: [{ socket: 'hand', file: HERO }] }), 'run')).toEqual(['inStep'])
    expect(hows(armed({ attachments: [{ socket: 'hand', file: HERO, animation: 'idle' }] }), 'run')).toEqual([])
  })

  it('is not used by another sprite’s of the same name', () => {
    expect(hows(withActors(mapOf(['a']), '/game/bat.sprite.json', 'run'), 'run')).toEqual([])
  })
})

it('finds notifies one by one, and boxes and sockets by animation', () => {
  const content = armed({ attachments: [{ socket: 'hand', file: '/sword.sprite.json' }] })
  const uses = (kind, name) => usesIn({ key: HERO, content }, { kind, name })
  expect(uses('notify', 'step')[1].place).toEqual({ animation: 'run', frame: 'run-b', notify: 'step-run' })
  expect(uses('box', 'hurt')).toMatchObject([{ count: 2, place: { item: 'hurt-idle-a' } }, { count: 2 }])
  expect(uses('socket', 'hand').map(({ how }) => how)).toEqual(['socket', 'socket', 'attachment'])
  expect(uses('box', 'hand')).toEqual([])
})

it('finds an object in its own map only', () => {
  const properties = [{ name: 'opens', type: 'object', value: 'actor0' }]
  const map = updateObjects(withActors(mapOf(['a']), HERO, 'run', 'run'), ['actor1'], (each) => ({
    ...each,
    properties,
  }))
  const uses = (document) => inCave(map, { kind: 'object', document, id: 'actor0' })
  expect(uses(CAVE)).toMatchObject([{ holder: 'opens', place: { object: 'actor1' } }])
  expect(uses('/game/copy.map.json')).toEqual([])
})

describe('tiles', () => {
  const map = mapOf(['aba', 'c.a'])
  const [a, b, c] = ['a', 'b', 'c'].map((letter) => keyOf(tile(letter)))
  const counts = (uses) => uses.map(({ how, count }) => count ?? how)

  it('are counted in the maps that have their tileset', () => {
    const embedded = { document: CAVE, tileset: map.tilesets[0].id }
    expect(counts(inCave(map, { kind: 'tiles', keys: [a], ...embedded }))).toEqual([3])
    expect(counts(inCave(shared(map), { kind: 'tiles', keys: [a, b], document: ROCK }))).toEqual([4])
    expect(counts(inCave(map, { kind: 'tiles', keys: [a], document: ROCK }))).toEqual([])
    expect(counts(inCave(shared(map), { kind: 'tileset', document: ROCK }))).toEqual(['tileset', 5])
  })

  it('are found in their tileset’s animations and terrains, and a terrain by its tiles', () => {
    const terrainSets = [{ id: 'set', terrains: [{ id: 'sand' }, { id: 'moss' }], tiles: new Map([[c, [0, 2]]]) }]
    const content = rock({ terrainSets, tiles: new Map([[b, { animation: [{ tile: c, durationMs: 9 }] }]]) })
    const ofTile = usesIn({ key: ROCK, content }, { kind: 'tiles', keys: [c], document: ROCK })
    expect(ofTile).toMatchObject([{ place: { tile: b } }, { place: { terrainSet: 'set' } }])
    const ofTerrain = (id) => counts(inCave(shared(map), { kind: 'terrain', document: ROCK, set: 'set', id }, content))
    expect([ofTerrain('moss'), ofTerrain('sand')]).toEqual([[1], []])
  })

  it('are gone through in reading order, and round again', () => {
    const visited = [undefined]
    for (let step = 0; step < 4; step++)
      visited.push(nextCell(groundOf(map), { slots: [1], keys: [a] }, visited.at(-1)))
    expect(visited.slice(1).map(({ x, y }) => `${x},${y}`)).toEqual(['0,0', '2,0', '2,1', '0,0'])
  })
})
