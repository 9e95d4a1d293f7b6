import { describe, expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import {
  collisionRows,
  exported,
  openMap,
  rockTileset,
  savedAndReopened,
  tiledFile,
  tileLayer,
  tmx,
} from '#testing/formats/tiled'
import type { CollisionAnswers } from '../../../base/collisionAnswers'
import { collisionCode } from '../../../map/cell'
import { GridWriter } from '../../../map/cellGrid'
import { resolveCollision } from '../../../map/compile/collision'
import { markCollision } from '../../../map/edits/tiles'
import { updateTileset } from '../../../map/edits/tilesets'
import { allObjects } from '../../../map/layers'
import type { GameMap } from '../../../map/model'
import { answerEdit } from './answers'
import { answeringBy, cluesIn } from './clues'
import { coverOf } from './cover'

const open = (inside: string, tiles = '') => openMap(tiledFile(tmx(rockTileset(tiles) + inside)))
const answered = (map: GameMap, answers: CollisionAnswers) => answerEdit([map], answeringBy(answers))(map)
const rowsOf = (map: GameMap) => collisionRows(map).join(' ')
const listOf = (map: GameMap) => Object.fromEntries(cluesIn([map]).map(({ key, answer }) => [key, answer]))
const flag = (name: string, value = true) =>
  `<properties><property name="${name}" type="bool" value="${value}"/></properties>`
const box = (x: number, y: number, width: number, height: number, attributes = '') =>
  `<object ${attributes} x="${16 * x}" y="${16 * y}" width="${16 * width}" height="${16 * height}"/>`
const SHAPE = `<objectgroup>${box(0, 0, 1, 1)}</objectgroup>`
const FLOOR = ['....', '....', '1111']

describe('the guess', () => {
  test.for([
    ['a layer of coins', tileLayer('Coins', ['.22.', '....', '....'])],
    ['any other layer', tileLayer('Layer 2', ['.22.', '....', '....'])],
    ['objects', `<objectgroup name="things">${box(1, 1, 1, 1, 'gid="2"')}</objectgroup>`],
  ])('takes the platforms for the ground, though there are shapes in %s', async ([, coins]) => {
    const { map } = await open(tileLayer('Platforms', FLOOR) + coins, `<tile id="1">${SHAPE}</tile>`)
    expect(rowsOf(map)).toBe('.... .... ####')
  })

  test.for(['Collisions', 'Platforms', 'Level'])('takes tall “platforms” in %s for walls', async (name) => {
    const objects = box(0, 0, 1, 3, 'type="Platform"') + box(1, 2, 3, 1, 'type="Platform"')
    expect(rowsOf((await open(`<objectgroup name="${name}">${objects}</objectgroup>`)).map)).toBe('#... #... ####')
  })

  test('leaves out what is drawn in front, and what stops only enemies', async () => {
    const layers = tileLayer('World', FLOOR) + tileLayer('Above Player', ['11..', '....', '....'])
    const stoppers = `<objectgroup name="enemy walls">${box(3, 0, 1, 2)}</objectgroup>`
    expect(rowsOf((await open(layers + stoppers, `<tile id="0">${flag('collides')}</tile>`)).map)).toBe(
      '.... .... ####',
    )
  })

  test('on an isometric map, takes the ground for a floor, and leaves the spawn where it stands', async () => {
    const hero = '<objectgroup><object name="hero" gid="1" x="24" y="36" width="16" height="16"/></objectgroup>'
    const inside = rockTileset() + tileLayer('ground', ['....', '11..', '....']) + tileLayer('walls', FLOOR) + hero
    const { map } = await openMap(tiledFile(tmx(inside, { orientation: 'isometric', tilewidth: 32 })))
    expect([rowsOf(map), map.spawn]).toEqual(['.... .... ####', { x: 24, y: 36 }])
  })

  test.skipIf(!hasCorpus)('gives sticker-knight its ground, its bounds and its hero, and no pebbles', async () => {
    const { map } = await openMap(corpusPath('tiled-examples/sticker-knight/map/sandbox.tmx'))
    const isStatic = ({ properties }) => properties?.some(({ value }) => value === 'static')
    expect(allObjects(map).filter(({ collision }) => collision)).toEqual(allObjects(map).filter(isStatic))
    expect(resolveCollision(map).at(0, 10)).toBe('blocked')
    const hero = allObjects(map).find(({ name }) => name === 'hero')!
    expect(map.spawn).toEqual({ x: hero.x + hero.width / 2, y: hero.y })
  })
})

describe('an answer', () => {
  const TILES = `<tile id="1" type="Thorn"/><tile id="2">${flag('hard')}</tile><tile id="3">${SHAPE}</tile>`
  const LEVEL =
    tileLayer('art', ['234.', '....', '....']) +
    `<group name="Stage">${tileLayer('바닥', FLOOR)}</group>` +
    `<objectgroup name="things">${box(0, 1, 1, 1, 'type="Vine"')}${box(1, 1, 1, 1, 'name="lid"')}</objectgroup>`

  test('may be given for each layer, class, name, property and set of shapes', async () => {
    expect(listOf((await open(LEVEL, TILES)).map)).toEqual({
      'tiles:art': 'none',
      'tiles:바닥': 'blocked',
      'objects:things': 'auto',
      'class:Thorn': 'auto',
      'class:Vine': 'auto',
      'name:lid': 'auto',
      'property:hard': 'auto',
      'shapes:rock': 'blocked',
    })
  })

  test.for<[CollisionAnswers, string]>([
    [{ ['바닥'.normalize('NFD')]: 'oneWay' }, '.... .... ----'],
    [{ stage: 'none' }, '.... .... ....'],
    [{ stage: 'none', 바닥: 'hazard' }, '.... .... xxxx'],
    [{ art: 'auto', thorn: 'hazard', hard: 'oneWay' }, 'x-#. .... ####'],
    [{ art: 'auto', shapes: 'none' }, '.... .... ####'],
    [{ art: 'oneWay', thorn: 'none' }, '.--. .... ####'],
    [{ things: 'blocked', Vine: 'ladder' }, '.... T#.. ####'],
    [{ things: 'none', lid: 'blocked' }, '.... .... ####'],
    [{ lid: 'oneWay', 'class:lid': 'hazard' }, '.... .-.. ####'],
  ])('%j overrules the guess, and is saved and exported', async ([answers, rows]) => {
    const { document, map } = await open(LEVEL, TILES)
    const changed = { ...document, content: answered(map, answers) }
    expect(rowsOf(changed.content)).toBe(rows)
    const reopened = (await savedAndReopened(changed)).content
    expect([rowsOf(reopened), listOf(reopened)]).toEqual([rows, listOf(changed.content)])

    const back = await openMap(await exported(changed, 'tmx'))
    expect([rowsOf(back.map), back.map.collision, back.told]).toEqual([rows, changed.content.collision, {}])
  })

  test.for(['', `<tile id="0">${flag('collides', false)}</tile>`, '<tile id="0" type="coin"/>'])(
    'makes an only layer called background collide, whatever its tiles say: %s',
    async (tiles) => {
      const { map } = await open(tileLayer('background', FLOOR), tiles)
      expect([map, answered(map, { background: 'blocked' })].map(rowsOf)).toEqual(['.... .... ....', '.... .... ####'])
    },
  )

  test('keeps a tile’s shape when its layer is given another kind', async () => {
    const slab = '<tile id="0"><objectgroup><object y="8" width="16" height="8"/></objectgroup></tile>'
    const map = answered((await open(tileLayer('a', FLOOR), slab)).map, { a: 'hazard' })
    expect(resolveCollision(map).at(0, 2)).toBe('hazard 0 0.5 1 1')
  })

  test('keeps the cells and the tiles that were marked by hand, and takes a ladder’s top with the ladder', async () => {
    const { map } = await open(
      tileLayer('ladders', ['1...', '1...', '....']) + tileLayer('walls', ['....', '....', '2223']),
    )
    const writer = new GridWriter(map.collision)
    writer.set(3, 0, collisionCode('hazard'))
    writer.set(1, 2, collisionCode('empty'))
    const painted = { ...map, collision: writer.finish() }
    const edited = updateTileset(painted, map.tilesets[0].id, (tileset) => markCollision(tileset, [2], 'slopeUp'))
    expect(rowsOf(edited)).toBe('T..x H... #.#R')

    const changed = answered(edited, { ladders: 'none', walls: 'hazard' })
    expect(rowsOf(answered(edited, { ladders: 'none' }))).toBe('...x .... #.#R')
    expect(rowsOf(changed)).toBe('...x .... x.xx')
    expect(rowsOf(answered(changed, { ladders: 'ladder', walls: 'blocked' }))).toBe('T..x H... #.#R')
    expect(answered(edited, { walls: 'blocked' })).toBe(edited)
  })

  test('lifts a guessed spawn onto the new floor, and leaves one that was moved', async () => {
    const { map } = await open(`${tileLayer('a', FLOOR)}<objectgroup><object name="spawn" x="8" y="35"/></objectgroup>`)
    expect(answered(map, { a: 'blocked' }).spawn).toEqual({ x: 8, y: 32 })
    expect(answered({ ...map, spawn: { x: 1, y: 2 } }, { a: 'blocked' }).spawn).toEqual({ x: 1, y: 2 })
  })

  test('covers only the things of its name', async () => {
    const { map } = await open(LEVEL, TILES)
    const covered = (key: string) =>
      coverOf(map, key).flatMap((cover) => ('cells' in cover ? cover.layer.name : cover.objects.map(({ x }) => x)))
    expect(['class:Thorn', 'name:lid', 'objects:things'].map(covered)).toEqual([['art'], [16], [0, 16]])
  })
})
