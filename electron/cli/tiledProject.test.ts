import { readFileSync } from 'node:fs'
import { join } from 'pathe'
import { describe, expect, it } from 'vitest'
import { parseTiled } from '#shared/formats/tiled/read/parseTiled'
import { jsonIn, namesIn, objectsOf, played, run } from '#testing/cli/imports'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { patterned, rockTileset, tileLayer, tmx } from '#testing/formats/tiled'
import {
  BAT,
  classOf,
  GAME_TYPES,
  member,
  OBJECT_TYPES,
  properties,
  property,
  rockTsx,
  room,
  TILED_GAME,
  tiledProject,
} from '#testing/formats/tiledProject'

describe('inheritance', () => {
  it('gives a map its project’s defaults, which its collision comes from too, and stores none of them', async () => {
    const root = temporaryFolder(TILED_GAME)
    const direct = await played(root, 'maps/hall.tmx')
    expect(direct.collision).toEqual(['....', '....', '####'])
    expect(objectsOf(direct)[0].properties).toEqual(BAT)

    await run(root, 'import ./maps/hall.tmx -o ./ours')
    expect(namesIn(root, 'ours')).toEqual(['game.types.json', 'hall.map.json', 'rock.tileset.json'])
    expect(objectsOf(jsonIn(root, 'ours/hall.map.json'))[0].properties).toBeUndefined()
    expect(await played(root, 'ours/hall.map.json')).toEqual(direct)
    expect(await run(root, 'check ./ours --strict')).toBe('')
  })

  it('lays an object over its template, that over its tile, and that over its class', async () => {
    const values = (value: string, ...names: string[]) =>
      properties(...names.map((name) => property(name, 'string', value)))
    const root = temporaryFolder({
      'rock.png': patterned(64, 32),
      'a.tiled-project': tiledProject([
        classOf(
          'coin',
          ['a', 'b', 'c', 'd'].map((name) => member(name, 'string', 'class')),
        ),
        classOf('wall', [member('hard', 'bool', true)], ['tile']),
        classOf('Room', [member('dark', 'bool', true)], ['map', 'layer']),
      ]),
      'rock.tsx': rockTsx(
        `<tile id="0" type="coin">${values('tile', 'b', 'c', 'd')}</tile><tile id="1" class="wall"/>`,
      ),
      'coin.tx': `<template><tileset firstgid="1" source="rock.tsx"/><object gid="1">${values('template', 'c', 'd')}</object></template>`,
      'gem.tx': '<template><object class="gem"/></template>',
      'level.tmx': tmx(
        `<tileset firstgid="1" source="rock.tsx"/><objectgroup name="things" class="Room">
           <object id="1" gid="1"/>
           <object id="2" template="coin.tx">${values('own', 'd')}</object>
           <object id="3" template="coin.tx" gid="2"/>
           <object id="4" gid="2"/>
           <object id="5" template="gem.tx"/>
         </objectgroup>`,
        { class: 'Room' },
      ),
    })
    const map = await played(root, 'level.tmx')
    expect(objectsOf(map).map(({ type, properties }) => [type, properties])).toEqual([
      ['coin', { a: 'class', b: 'tile', c: 'tile', d: 'tile' }],
      ['coin', { a: 'class', b: 'tile', c: 'template', d: 'own' }],
      ['coin', { a: 'class', b: 'class', c: 'template', d: 'template' }],
      ['wall', undefined],
      ['gem', undefined],
    ])
    expect([map.properties, map.layers[0].properties]).toEqual([{ dark: true }, { dark: true }])
  })

  it('gives tile objects their tile’s class and values without any project', async () => {
    const worth = (value: number) => properties(property('worth', 'int', value))
    const root = temporaryFolder({
      'rock.png': patterned(64, 32),
      'level.tmx': tmx(`${rockTileset(`<tile id="0" type="coin">${worth(1)}</tile>`)}
        <objectgroup name="things"><object id="1" gid="1"/><object id="2" gid="1">${worth(5)}</object></objectgroup>`),
    })
    expect(objectsOf(await played(root, 'level.tmx'))).toMatchObject([
      { type: 'coin', properties: { worth: 1 } },
      { type: 'coin', properties: { worth: 5 } },
    ])
  })

  it('types and completes the class values of a JSON map, and passes on what does not fit', async () => {
    const loot = (name: string, value: object) => ({ name, type: 'class', propertytype: 'Loot', value })
    const odd = [member('health', 'string', 'lots'), member('facing', 'int', 9), member('extra', 'bool', true)]
    const objects = [
      { id: 1, type: 'Bat', properties: [loot('loot', { tint: '#ff00ff00' }), ...odd] },
      { id: 2, properties: [loot('prize', { gold: 2 })] },
    ]
    const layers = [{ type: 'objectgroup', objects }]
    const level = JSON.stringify({ type: 'map', width: 1, height: 1, tilewidth: 16, tileheight: 16, layers })
    const root = temporaryFolder({ ...TILED_GAME, 'level.tmj': level })
    expect(objectsOf(await played(root, 'level.tmj')).map((each) => each.properties)).toEqual([
      // Its own class value takes the place of the whole of Bat's.
      { ...BAT, health: 'lots', facing: 9, extra: true, loot: { gold: 1, tint: '#00ff00ff' } },
      { prize: { gold: 2, tint: '#ff000080' } },
    ])
    const said = await run(root, 'check ./level.tmj')
    expect(said).toMatch(/health is "lots"/)
    expect(said).not.toMatch(/extra/)
  })

  it.each([
    ['that lie above the map', { 'objecttypes.xml': OBJECT_TYPES }],
    [
      'that a project names',
      { 'a.tiled-project': tiledProject(GAME_TYPES, { objectTypesFile: 'x/t.xml' }), 'x/t.xml': OBJECT_TYPES },
    ],
    [
      'in JSON',
      {
        'objecttypes.json': JSON.stringify([
          {
            name: 'Bat',
            properties: [member('health', 'int', 4), member('awake', 'bool', true), member('cry', 'string', '')],
          },
        ]),
      },
    ],
  ])('reads object types %s', async (_, files) => {
    const { 'game.tiled-project': __, ...loose } = TILED_GAME
    const map = await played(temporaryFolder({ ...loose, ...files }), 'maps/hall.tmx')
    expect(objectsOf(map)[0].properties).toEqual({ health: 4, awake: true, cry: '' })
  })

  it('opens a map whose project is damaged, or has a class that holds itself or a lost enum, and says so', async () => {
    const cut = temporaryFolder({ ...TILED_GAME, 'game.tiled-project': '{ "propertyTypes": [' })
    expect(await run(cut, 'check ./maps/hall.tmx')).toMatch(/game\.tiled-project.*classes and enums were left out/)
    expect(await framefall(cut, 'check ./game.tiled-project')).toMatchObject({ status: 1 })
    const circle = tiledProject([
      classOf('Bat', [member('twin', 'class', {}, 'Bat'), member('mood', 'int', 1, 'Gone')]),
    ])
    const told = await run(temporaryFolder({ ...TILED_GAME, 'game.tiled-project': circle }), 'check ./maps/hall.tmx')
    expect(told).toMatch(/left out.*Bat\.twin/)
    expect(told).toMatch(/enum is not defined: Bat\.mood \(Gone\)/)
  })

  it.each(['tmx', 'tmj'])('goes back to Tiled as %s with its classes and enums', async (format) => {
    const root = temporaryFolder(TILED_GAME)
    await run(root, 'import ./maps/vault.tmx -o ./ours')
    await run(root, `export ./ours/vault.map.json --format ${format} -o ./back`)
    const file = join(root, `back/vault.${format}`)
    const [, bat] = objectsOf(parseTiled({ path: file, bytes: readFileSync(file) }).json)
    expect(bat).toMatchObject({
      type: 'Bat',
      properties: [
        { name: 'health', type: 'int', value: 3 },
        { name: 'mood', type: 'string', propertytype: 'Mood', value: 'calm' },
        { name: 'facing', type: 'int', propertytype: 'Facing', value: 1 },
        { name: 'immune', type: 'int', propertytype: 'Immune', value: 2 },
        { name: 'tags', type: 'string', propertytype: 'Tags', value: 'small,flying' },
        { name: 'loot', type: 'class', propertytype: 'Loot' },
        { name: 'turns', type: 'list', value: [{ type: 'int', propertytype: 'Facing', value: 2 }] },
      ],
    })
    expect(objectsOf(await played(root, `back/vault.${format}`))[1].properties).toEqual({ ...BAT, immune: 2 })
  })
})

describe('a world or a project', () => {
  it('exports each map under its name, the same from the world, the project and their documents', async () => {
    const root = temporaryFolder(TILED_GAME)
    await run(root, 'import ./game.tiled-project -o ./ours')
    expect(namesIn(root, 'ours')).toEqual([
      'castle.world.json',
      'game.types.json',
      'hall.map.json',
      'rock.tileset.json',
      'vault.map.json',
    ])
    const exports = []
    for (const [index, source] of ['maps/castle.world', 'game.tiled-project', 'ours'].entries()) {
      await run(root, `check ./${source}`)
      await run(root, `export ./${source} -o ./out${index}`)
      exports.push(exportedIn(join(root, `out${index}`)))
    }
    expect(Object.keys(exports[0])).toEqual(['castle.json', 'hall.json', 'rock.png', 'vault.json'])
    expect(exports).toEqual(exports.map(() => exports[0]))
    expect(jsonIn(root, 'out0/castle.json')).toMatchObject({
      start: 'vault',
      rooms: [
        { name: 'hall', x: 0, y: 0, width: 64, height: 48 },
        { name: 'vault', x: 64, y: -16 },
      ],
    })
  })

  it('places maps by a pattern, tells namesakes apart, and goes on without one that is missing', async () => {
    const map = TILED_GAME['maps/hall.tmx']
    const world = {
      maps: ['hall.tmx', '../more/hall.tmx', 'gone.tmx'].map((fileName, index) => ({ fileName, x: 0, y: 500 * index })),
      patterns: [
        { regexp: 'p(-?\\d+)_(\\d+)\\.tmx', multiplierX: 64, multiplierY: 48, offsetX: 1000 },
        { regexp: '(' },
      ],
    }
    const root = temporaryFolder({
      ...TILED_GAME,
      ...Object.fromEntries(['more/hall', 'maps/p-1_02', 'maps/p0_0'].map((name) => [`${name}.tmx`, map])),
      'maps/p0_0.world': JSON.stringify(world),
    })
    const said = await run(root, 'export ./maps/p0_0.world -o ./out')
    expect(said).toMatch(/left out: gone\.tmx/)
    expect(said).toMatch(/patterns give no maps: \(/)
    expect(
      jsonIn(root, 'out/p0_0_world.json')
        .rooms.map(({ name, x, y }) => [name, x, y])
        .sort(),
    ).toEqual([
      ['maps_hall', 0, 0],
      ['more_hall', 0, 500],
      ['p-1_02', 936, 96],
      ['p0_0', 1000, 0],
    ])
  })

  it('names Automapping’s rules as not imported', async () => {
    const rule = (layers: string) =>
      tmx(`<tileset firstgid="1" source="../rock.tsx"/><tileset firstgid="9" source=":/automap-tiles.tsx"/>${layers}`)
    const root = temporaryFolder({
      ...TILED_GAME,
      'maps/rules.txt': '# walls\n[hall*]\n../rules/walls.tmx\n',
      'rules/walls.tmx': room(['....', '....', '....']),
      'rules/special.tmx': rule(tileLayer('a', ['19..', '....', '....'])),
    })
    expect(await run(root, 'import ./game.tiled-project -o ./ours')).toMatch(
      /Automapping rules are not imported: rules\/special\.tmx, maps\/rules\.txt, rules\/walls\.tmx/,
    )
    expect(namesIn(root, 'ours').filter((name) => name.endsWith('.map.json'))).toEqual([
      'hall.map.json',
      'vault.map.json',
    ])
    expect(await run(root, 'check ./maps/hall.tmx')).toMatch(/Automapping rules are not imported: rules\.txt/)
    const said = await run(root, 'export ./rules/special.tmx -o ./out')
    expect(said).toMatch(/rule map for Tiled's Automapping/)
    expect(said).not.toMatch(/automap-tiles|gid/)
    expect(await framefall(root, 'check ./maps/rules.txt')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Automapping/),
    })
  })
})
