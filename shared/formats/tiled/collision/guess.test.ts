import { describe, expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { collisionRows, openMap, rockTileset, tiledFile, tileLayer, tmx } from '#testing/tiled'
import { setLayer } from '../../../map/edits/layers'

const open = (inside: string, tiles = '') => openMap(tiledFile(tmx(rockTileset(tiles) + inside)))
const guessed = async (inside: string, tiles = '') => collisionRows((await open(inside, tiles)).map).join(' ')
const saying = (name: string, value: string | boolean = true) =>
  `<properties><property name="${name}" type="${typeof value === 'string' ? 'string' : 'bool'}" value="${value}"/></properties>`
const FLOOR = ['....', '....', '1111']

describe('layers', () => {
  test.for([
    [
      '#',
      [
        'Collision',
        'collisionLayer',
        'COLLIDERS',
        'solid_2',
        'Walls',
        'Ground',
        'platforms',
        '충돌',
        '벽',
        '바닥'.normalize('NFD'),
      ],
    ],
    ['-', ['OneWay', 'one-way collision', 'jump through', '단방향 발판']],
    [
      '.',
      ['Tile Layer 1', 'Background', 'Foreground', 'back walls', 'no collision', 'wallpaper', 'ladders', '배경 벽'],
    ],
  ] as const)('are "%s" by these names: %j', async ([letter, names]) => {
    for (const name of names)
      expect(await guessed(tileLayer(name, FLOOR)), `in ${name}`).toBe(`.... .... ${letter.repeat(4)}`)
  })

  test('a property outranks the name, and a group hands its meaning down', async () => {
    expect(await guessed(tileLayer('walls', FLOOR, '', saying('collides', false)))).toBe('.... .... ....')
    expect(await guessed(tileLayer('back', FLOOR, '', saying('solid')))).toBe('.... .... ####')
    expect(await guessed(`<group name="배경">${tileLayer('walls', FLOOR)}</group>`)).toBe('.... .... ....')
    expect(await guessed(`<group name="collision" visible="0">${tileLayer('a', FLOOR)}</group>`)).toBe('.... .... ####')
  })

  test('a floor seen from above does not block', async () => {
    expect(await guessed(tileLayer('Ground', ['1111', '1111', '1111']))).toBe('.... .... ....')
    const room = tileLayer('floor', ['....', '.11.', '....']) + tileLayer('walls', ['2222', '2..2', '2222'])
    expect(await guessed(room)).toBe('#### #..# ####')
  })

  test('a solid layer gets marks, which its switch turns off and which do not leak into other layers', async () => {
    const { map, told } = await open(tileLayer('art', ['1...', '....', '....']) + tileLayer('walls', FLOOR))
    expect(collisionRows(map)).toEqual(['....', '....', '####'])
    expect(told['tiled.solidLayers']).toBe('walls')
    expect(collisionRows(setLayer(map, map.layers[1].id, { collides: false }))).toEqual(['....', '....', '....'])
  })

  test('one tile may be solid in one layer and one-way in another', async () => {
    const layers = tileLayer('solid', ['....', '1...', '1111']) + tileLayer('oneway', ['....', '111.', '....'])
    expect(await guessed(layers)).toBe('.... #--. ####')
  })
})

describe('tiles', () => {
  const shape = (attributes: string) => `<objectgroup><object id="1" ${attributes}/></objectgroup>`
  test.for([
    ['#', saying('solid')],
    ['#', saying('isCollidable', 'true')],
    ['#', saying('walkable', false)],
    ['#', saying('slope', '0_1')],
    ['#', shape('width="16" height="12"')],
    ['-', saying('unisolid')],
    ['-', saying('collision', 'one_way')],
    ['-', saying('solid') + saying('oneWay')],
    ['-', shape('type="platform" width="16" height="2"')],
    ['.', saying('solid', false) + shape('width="16" height="16"')],
    ['.', saying('collisionGroup', '1')],
    ['.', saying('ladder')],
    ['.', saying('hazard') + shape('width="16" height="8"')],
    ['.', shape('x="6" y="6" width="4" height="4"')],
  ])('are "%s" with %s', async ([letter, inside]) => {
    expect(await guessed(tileLayer('a', ['....', '....', '1222']), `<tile id="0">${inside}</tile>`)).toBe(
      `.... .... ${letter}...`,
    )
  })

  test('block nothing in a backdrop, or in a layer that scrolls at another speed', async () => {
    const { map, told } = await open(
      tileLayer('bg', FLOOR) + tileLayer('hills', FLOOR, 'parallaxx="0.5"'),
      `<tile id="0">${saying('solid')}</tile>`,
    )
    expect(collisionRows(map)).toEqual(['....', '....', '....'])
    expect(told['tiled.backdrops']).toBe('bg, hills')
  })
})

describe('objects', () => {
  test.for([
    ['a box on the grid', 'x="16" y="16" width="32" height="32">', '.... .##. .##.', false],
    ['a box near it', 'x="13" y="30" width="22" height="20">', '.... .... .#..', true],
    ['a box too thin for any cell', 'x="0" y="33" width="64" height="2">', '.... .... ####', true],
    ['a box far larger than the map', 'x="-1e9" y="32" width="2e9" height="1e9">', '.... .... ####', true],
    ['a turned box', 'x="16" y="0" width="48" height="16" rotation="90">', '#... #... #...', false],
    ['a one-way box', 'type="platform" x="0" y="16" width="32" height="32">', '.... --.. ....', false],
    ['a level line', 'type="oneway" x="16" y="16"><polyline points="0,0 32,0"/>', '.... .--. ....', false],
    ['a wall on the far edge', 'x="64" y="0"><polyline points="0,0 0,32"/>', '...# ...# ....', true],
    ['a sloping line', 'x="0" y="48"><polyline points="0,0 48,-48"/>', '..#. .#.. #...', true],
    ['a slope', 'x="0" y="48"><polygon points="0,0 48,-48 48,0"/>', '..#. .##. ###.', true],
    ['a tile', 'gid="1" x="0" y="48" width="32" height="16">', '.... .... ##..', false],
    ['a ladder', 'type="ladder" x="0" y="0" width="16" height="48">', '.... .... ....', false],
  ] as const)('%s', async ([, object, rows, moved]) => {
    const { map, told } = await open(`<objectgroup name="Collision"><object id="4" ${object}</object></objectgroup>`)
    expect(collisionRows(map).join(' ')).toBe(rows)
    expect(told['tiled.movedObjects']).toBe(moved ? '#4' : undefined)
  })

  test('elsewhere, only those that say that they are solid block', async () => {
    const objects = `<objectgroup name="things" offsetx="16"><object width="16" height="16">${saying('solid')}</object>
      <object type="platform" y="32" width="16" height="16"/><object y="16" width="16" height="16"/></objectgroup>`
    expect(await guessed(objects)).toBe('.#.. .... ....')
  })

  test.for([
    ['name="PlayerStart" x="5" y="6"', { x: 5, y: 6 }],
    ['name="시작 위치" x="0" y="0" width="10" height="20"', { x: 5, y: 20 }],
    ['name="Bob" type="player" gid="1" x="16" y="30"', { x: 24, y: 30 }],
    ['name="spawn" x="8" y="34"', { x: 8, y: 32 }],
    ['name="enemy spawn"', undefined],
    ['name="bat" type="spawn"', undefined],
  ] as const)('the spawn from %s', async ([object, spawn]) => {
    const { map } = await open(`${tileLayer('walls', FLOOR)}<objectgroup><object ${object}/></objectgroup>`)
    expect(map.spawn).toEqual(spawn)
  })
})

test.skipIf(!hasCorpus)(
  'real platformers have a floor under their spawn, and real top-down maps no collision',
  async () => {
    for (const name of ['sunny-land/maps/level_1.tmj', 'melon-platformer/map/map1.tmx']) {
      const { map } = await openMap(corpusPath('maps', name))
      const [column, row] = [Math.floor(map.spawn!.x / map.tileWidth), Math.floor(map.spawn!.y / map.tileHeight)]
      const under = collisionRows(map)
        .map((line) => line[column])
        .join('')
        .slice(row - 1)
      expect(under, `in ${name}`).toMatch(/^\.+#/)
    }
    for (const name of ['desert/desert.tmx', 'outside/orthogonal-outside.tmx', 'sewers/sewers.tmx']) {
      expect((await openMap(corpusPath('maps', name))).told, `in ${name}`).toHaveProperty(['tiled.noCollision'])
    }
  },
)
