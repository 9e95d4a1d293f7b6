import { describe, expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { collisionRows, exported, openMap, rockTileset, tiledFile, tileLayer, tmx } from '#testing/formats/tiled'
import { collisionCode } from '../../../map/cell'
import { gridFromCells } from '../../../map/cellGrid'
import { compileMap } from '../../../map/compile/compile'
import { setLayer } from '../../../map/edits/layers'
import { COLLISION_KINDS } from '../../../map/model'
import { Body, TileMap } from '../../../runtime/index'

const open = (inside: string, tiles = '') => openMap(tiledFile(tmx(rockTileset(tiles) + inside)))
const guessed = async (inside: string, tiles = '') => collisionRows((await open(inside, tiles)).map).join(' ')
const saying = (name: string, value: string | boolean = true) =>
  `<properties><property name="${name}" type="${typeof value === 'string' ? 'string' : 'bool'}" value="${value}"/></properties>`
const FLOOR = ['....', '....', '1111']

test('a floor beyond the tiles is kept by an infinite map, and named by a finite one', async () => {
  const floor = '<objectgroup name="Collision"><object id="7" x="320" y="32" width="64" height="16"/></objectgroup>'
  expect((await open(floor)).told['tiled.collisionOutside']).toMatch(/^#7 \(/)
  const { document, map, told } = await openMap(tiledFile(tmx(rockTileset() + floor, { infinite: 1 })))
  expect(told).not.toHaveProperty(['tiled.collisionOutside'])
  expect(collisionRows(map)[2]).toBe(`${'.'.repeat(20)}####${'.'.repeat(8)}`)
  expect(collisionRows((await openMap(await exported(document, 'tmx'))).map)).toEqual(collisionRows(map))
})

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
    ['T', ['ladders', '사다리']],
    ['x', ['Hazards', 'spikes', '함정']],
    ['.', ['Tile Layer 1', 'Background', 'Foreground', 'back walls', 'no collision', 'wallpaper', '배경 벽']],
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

  test('a solid layer has a switch, and does not make its tiles solid in other layers', async () => {
    const { map, told } = await open(tileLayer('art', ['1...', '....', '....']) + tileLayer('walls', FLOOR))
    expect(collisionRows(map)).toEqual(['....', '....', '####'])
    expect(told['collision.guessed']).toBe('walls=blocked')
    expect(collisionRows(setLayer(map, map.layers[1].id, { collides: false }))).toEqual(['....', '....', '....'])
  })

  test('ground is solid though some of its tiles are spikes', async () => {
    const spikes = `<tile id="1">${saying('hazard')}</tile>`
    expect(await guessed(tileLayer('ground', ['....', '.2..', '1111']), spikes)).toBe('.... .x.. ####')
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
    ['#', saying('slope')],
    ['R', saying('slope', '0_1')],
    ['b', saying('solid') + saying('slope', '2_1')],
    ['F', saying('slope', '16,0')],
    ['c', saying('slope', '1 0.5')],
    ['A', shape('x="0" y="16"').replace('/>', '><polygon points="0,0 16,-15 16,0"/></object>')],
    ['d', shape('x="0" y="8"').replace('/>', '><polygon points="0,0 16,8 0,8"/></object>')],
    ['#', shape('x="0" y="0"').replace('/>', '><polygon points="0,0 16,0 16,16"/></object>')],
    ['#', shape('width="16" height="16"').replace('/>', '><ellipse/></object>')],
    ['A', shape('width="16" height="12"')],
    ['-', saying('unisolid')],
    ['-', saying('collision', 'one_way')],
    ['-', saying('solid') + saying('oneWay')],
    ['-', shape('type="platform" width="16" height="2"')],
    ['.', saying('solid', false) + shape('width="16" height="16"')],
    ['.', saying('collisionGroup', '1')],
    ['T', saying('ladder')],
    ['T', saying('ladder') + saying('oneWay')],
    ['A', saying('hazard') + shape('width="16" height="8"')],
    ['.', shape('x="6" y="6" width="4" height="4"')],
  ])('are "%s" with %s', async ([letter, inside]) => {
    expect(await guessed(tileLayer('a', ['....', '....', '1222']), `<tile id="0">${inside}</tile>`)).toBe(
      `.... .... ${letter}...`,
    )
  })

  test.for([
    ['0_1', '1_2'],
    ['0_2', '2_1'],
  ])('of %s and %s, side by side, are one gentle slope', async (values) => {
    const tiles = values.map((value, id) => `<tile id="${id}">${saying('slope', value)}</tile>`).join('')
    expect(await guessed(tileLayer('a', ['....', '....', '12..']), tiles)).toBe('.... .... ab..')
  })

  test('block nothing in a backdrop, or in a layer that scrolls at another speed', async () => {
    const { map, told } = await open(
      tileLayer('bg', FLOOR) + tileLayer('hills', FLOOR, 'parallaxx="0.5"'),
      `<tile id="0">${saying('solid')}</tile>`,
    )
    expect(collisionRows(map)).toEqual(['....', '....', '....'])
    expect(told['collision.noneGuessed']).toBe('bg, hills')
  })
})

describe('objects', () => {
  test.for([
    ['a box on the grid', 'x="16" y="16" width="32" height="32">', '.... .##. .##.'],
    ['a box too thin for any cell', 'x="0" y="33" width="64" height="2">', '.... .... AAAA'],
    ['a box far larger than the map', 'x="-1e9" y="32" width="2e9" height="1e9">', '.... .... ####'],
    ['a turned box', 'x="16" y="0" width="48" height="16" rotation="90">', '#... #... #...'],
    ['a one-way box', 'type="platform" x="0" y="16" width="32" height="32">', '.... --.. ....'],
    ['a level line', 'type="oneway" x="16" y="16"><polyline points="0,0 32,0"/>', '.... .--. ....'],
    ['a wall on the far edge', 'x="64" y="0"><polyline points="0,0 0,32"/>', '...A ...A ....'],
    ['a floor on the bottom edge', 'x="0" y="48"><polyline points="0,0 32,0"/>', '.... .... AA..'],
    ['a slope', 'x="0" y="48"><polygon points="0,0 48,-48 48,0"/>', '..R. .R#. R##.'],
    ['a gentle slope', 'x="0" y="16"><polygon points="0,0 64,32 0,32"/>', '.... cd.. ##cd'],
    ['low spikes', 'type="spikes" x="16" y="27" width="32" height="5">', '.... .AA. ....'],
    ['a tile', 'gid="1" x="0" y="48" width="32" height="16">', '.... .... ##..'],
    ['a ladder', 'type="ladder" x="0" y="0" width="16" height="48">', 'T... H... H...'],
  ] as const)('%s', async ([, object, rows]) => {
    const { map } = await open(`<objectgroup name="Collision"><object id="4" ${object}</object></objectgroup>`)
    expect(collisionRows(map).join(' ')).toBe(rows)
  })

  test('elsewhere, only those that say that they are solid block', async () => {
    const objects = `<objectgroup name="things" offsetx="16"><object width="16" height="16">${saying('solid')}</object>
      <object type="platform" y="32" width="16" height="16"/><object y="16" width="16" height="16"/>
      <object x="16" width="16" height="16"><properties><property name="damage" type="int" value="3"/></properties></object></objectgroup>`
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
      expect((await openMap(corpusPath('maps', name))).told, `in ${name}`).toHaveProperty(['collision.noneGuessed'])
    }
  },
)

test.for(['tmx', 'tmj', 'framefall'] as const)('every kind and a top-down body come back from %s', async (format) => {
  const { document, map } = await open(tileLayer('a', FLOOR), `<tile id="0">${saying('slope', '1_2')}</tile>`)
  const collision = gridFromCells(map.bounds, COLLISION_KINDS.map(collisionCode))
  const content = { ...map, collision, body: { climbSpeed: 30, topDown: true } }
  const back = (await openMap(await exported({ ...document, content }, format))).map
  expect(collisionRows(back)).toEqual(['.#-R', 'Fabc', 'dHTx'])
  expect(back.body).toEqual(content.body)
  expect(back.tilesets[0].tileset.tiles.get(0)?.collision).toBe('slopeDownHigh')
})

test.skipIf(!hasCorpus)('sunny-land has its spawn, spikes, slopes and ladder as imported', async () => {
  const { map } = await openMap(corpusPath('maps', 'sunny-land/maps/level_1.tmj'))
  const level = new TileMap(compileMap(map, 'level'))
  const body = new Body(level, map.spawn)
  const events = []
  for (const type of ['land', 'hazard', 'fallOff'] as const) body.on(type, () => events.push(type))
  const runTo = (column: number, jump = false) => {
    const move = Math.sign(column * 16 - body.x)
    body.update((Math.abs(column * 16 - body.x) * 1000) / 120, { move, jump })
    expect(body.x).toBeCloseTo(column * 16)
  }
  runTo(10)
  runTo(14.5, true)
  runTo(21)
  expect(events.splice(0)).toEqual(['land', 'land', 'hazard'])

  // Those spikes lie under a low ceiling: it takes a faster body than the default to jump them.
  const runner = new Body(level, { x: 236, y: 160, runSpeed: 240 })
  runner.on('hazard', () => expect.unreachable())
  runner.update(500, { move: 1, jump: true })
  expect([runner.x, runner.y]).toEqual([356, 160])

  // Over every slope and the ladder's top, and back.
  runTo(75)
  runTo(32.5)
  expect([body.y / 16, events]).toEqual([12, []])
  body.update(4000, { moveY: 1 })
  expect([body.y / 16, body.grounded]).toEqual([24, true])
  body.update(4000, { moveY: -1 })
  expect([body.y / 16, body.grounded, events]).toEqual([12, true, []])
  expect(map.spawn).toEqual({ x: 64, y: 160 })
})
