import { join } from 'pathe'
import { describe, expect, it } from 'vitest'
import {
  castle,
  entity,
  fieldDef,
  fields,
  grid,
  group,
  layer,
  layerDef,
  level,
  MOSS,
  project,
  PROPS,
  ROCK,
  rule,
  THINGS,
  tile,
  tileset,
  values,
  WALLS,
  wallsDef,
} from '#testing/formats/ldtk'
import { open, openLevel, openProject } from '#testing/formats/openLdtk'
import { patterned } from '#testing/formats/tiled'
import { host } from '#testing/host'
import { columnOf, FLIP_X, keyOf, rowOf, slotOf } from '../../map/cell'
import { cellAt, gridFromCells } from '../../map/cellGrid'
import { resolveCollision } from '../../map/compile/collision'
import { withValues } from '../../map/edits/values'
import { toPayload } from '../../map/instances'
import { allLayers, allObjects } from '../../map/layers'
import type { GameMap } from '../../map/model'
import { ruleSetOf } from '../../map/ruleLayers'
import { RuleTiles } from '../../map/rules/RuleTiles'
import { thumbnailOf } from '../../pipeline/thumbnails/thumbnail'
import { withPlainLinks } from '../../types/links'
import { renderMap } from '../png/renderMap'

function ruleLayer(map: GameMap, name = 'Collisions') {
  const found = allLayers(map).find((each) => each.name === name)
  if (found?.kind !== 'rules') throw new Error(`${name} is no rule layer`)
  return found
}

const idOf = (cell: number) => rowOf(keyOf(cell)) * 4 + columnOf(keyOf(cell))

/** Bottom first, as `id@x,y`. */
function drawn(map: GameMap, name?: string) {
  const tiles = new RuleTiles(map, ruleLayer(map, name))
  return tiles.within(tiles.area).map(({ cell, x, y }) => `${idOf(cell)}@${x},${y}`)
}

describe('rule layers', () => {
  it('get their tiles from their rules where none are stored', async () => {
    const { map } = await openLevel({ layers: [wallsDef()] }, [layer(WALLS, grid('1...', '.12.'))])
    expect(drawn(map)).toEqual(['1@0,0', '1@8,8'])
    expect(ruleLayer(map).pins).toBeUndefined()
  })

  it('pin only the cells that differ from what is stored, until a value near them is painted', async () => {
    const autoLayerTiles = [tile(1, 0, 0, { d: [100, 0] }), tile(3, 9, 1, { d: [100, 1], a: 0.5 })]
    const { map, notes } = await openLevel({ layers: [wallsDef()] }, [
      layer(WALLS, { ...grid('111.', '....'), autoLayerTiles }),
    ])
    expect(drawn(map)).toEqual(['1@0,0', '3@9,1'])
    expect(ruleLayer(map).pins).toMatchObject([
      { x: 1, y: 0, loose: true, tiles: [{ offset: { x: 1, y: 1 }, opacity: 0.5 }] },
      { x: 2, y: 0, loose: true, tiles: [] },
    ])
    expect(notes['ldtk.pinned']).toBe('Collisions')
    const painted = withValues(map, ruleLayer(map), gridFromCells(map.bounds, [1, 1, 1, 1]))
    expect(drawn(painted)).toEqual(['1@0,0', '1@8,0', '1@16,0', '1@24,0'])
  })

  it('keep the order of overlapping tiles that are not listed rule by rule', async () => {
    const autoLayerTiles = [tile(2, 8, 0, { d: [101, 1] }), tile(3, 24, 8), tile(1, 4, 0, { d: [100, 0] })]
    const { map } = await openLevel({ layers: [wallsDef([rule(101, 2), rule(100, 1)])] }, [
      layer(WALLS, { ...grid('11..', '....'), autoLayerTiles }),
    ])
    expect(drawn(map)).toEqual(['2@8,0', '1@4,0', '3@24,8'])
  })

  it('read the keys of 0.8: one list of tiles, the rules’ own tileset, and values with no number', async () => {
    const rules = [rule(100, 0, { tileRectsIds: undefined, tileIds: [1, 2], tileMode: 'Stamp' })]
    const old = { tilesetDefUid: null, autoTilesetDefUid: ROCK, intGridValues: [{ identifier: 'a', color: '#000000' }] }
    const { map } = await openLevel({ layers: [wallsDef(rules, old)] }, [
      layer(WALLS, { intGrid: [{ coordId: 5, v: 0 }] }),
    ])
    expect(drawn(map)).toEqual(['1@8,8', '2@16,8'])
  })

  it('follow value groups, optional groups, biomes and the tile layer that hides them', async () => {
    const walls = wallsDef([], {
      intGridValues: values('a', 'b').map((value) => ({ ...value, groupUid: value.value - 1 })),
      intGridValuesGroups: [{ uid: 1, identifier: 'wet' }],
    })
    const moss = layerDef(MOSS, 'Moss', 'AutoLayer', {
      tilesetDefUid: ROCK,
      autoSourceLayerDefUid: WALLS,
      autoTilesKilledByOtherLayerUid: PROPS,
      biomeFieldUid: 200,
      autoRuleGroups: [
        group([rule(100, 7, { pattern: [1000001] })], { uid: 51, isOptional: true }),
        group([rule(101, 6, { pattern: [1000001] })], { uid: 52, requiredBiomeValues: ['Ice'] }),
        group([rule(102, 5, { pattern: [2000] })], { uid: 53, isOptional: true, active: false }),
        group([rule(103, 4, { pattern: [1000] })], { uid: 54, requiredBiomeValues: ['Cave'] }),
      ],
    })
    const { map } = await openLevel(
      {
        layers: [layerDef(PROPS, 'Props', 'Tiles', { tilesetDefUid: ROCK }), moss, walls],
        levelFields: [fieldDef('biome', 'String')],
      },
      [
        layer(PROPS, { gridTiles: [tile(0, 16, 0)] }),
        layer(MOSS, { optionalRules: [53] }),
        layer(WALLS, grid('121.', '....')),
      ],
      { fieldInstances: fields(['biome', 'String', 'Cave']) },
    )
    expect(drawn(map, 'Moss')).toEqual(['4@0,0', '5@8,0'])
  })

  it('draw from the tileset that a level gives them, by its own columns', async () => {
    const tilesets = [tileset(), tileset({ uid: 11, identifier: 'Ice', relPath: 'ice.png', pxWid: 8, pxHei: 16 })]
    const { map, all } = await openLevel(
      { layers: [wallsDef()], tilesets },
      [layer(WALLS, { ...grid('1...', '....'), overrideTilesetUid: 11 })],
      {},
      { 'ice.png': patterned(8, 16) },
    )
    expect(map.tilesets.map(({ tileset: { name } }) => name)).toEqual(['Ice'])
    expect(drawn(map)).toEqual(['4@0,0'])
    expect(all('tileset').map(({ ruleSets }) => ruleSets?.length)).toEqual([1, 1])
  })

  it('mirror a tile of another size about its cell', async () => {
    const mirrored = rule(100, 0, { size: 3, pattern: [0, 0, 0, 2, 1, 0, 0, 0, 0], flipX: true })
    const autoLayerTiles = [tile(0, 8, 0, { d: [100, 1], f: 1 })]
    const { map } = await openLevel({ layers: [wallsDef([mirrored])], tilesets: [tileset({ tileGridSize: 16 })] }, [
      layer(WALLS, { ...grid('.12.', '....'), autoLayerTiles }),
    ])
    expect(drawn(map)).toEqual(['0@0,0'])
    expect(ruleLayer(map).pins).toBeUndefined()
  })

  it('keep their own grids, and the map has that of the finest that collides', async () => {
    const fine = layerDef(MOSS, 'Fine', 'IntGrid', { gridSize: 4, intGridValues: values('spikes') })
    const { map, names } = await openLevel({ layers: [fine, wallsDef()] }, [
      layer(MOSS, grid('........', '........', '........', '.......1')),
      layer(WALLS, grid('1...', '....')),
    ])
    expect([map.tileWidth, ruleLayer(map).cellSize, ruleLayer(map, 'Fine').cellSize]).toEqual([4, 8, undefined])
    const collision = resolveCollision(map)
    expect([collision.at(1, 1), collision.at(2, 1), collision.at(7, 3)]).toEqual(['blocked', 'empty', 'hazard'])
    expect(names).toContain('a_values.tileset')
  })

  it.each([
    ['Collisions', ['stone', 'water', 'ladder', 'oneWay', 'lava', null], 'blocked - ladder oneWay hazard blocked'],
    ['IntGrid', ['walls', 'grass', 'floor', 'platform', '가시', null], 'blocked - - oneWay hazard -'],
    ['Level', ['ground', 'background'], 'blocked -'],
    ['Floor', ['wood'], '-'],
    ['Background', ['walls'], '-'],
  ])('guess the collision of the values in %s', async (identifier, named, kinds) => {
    const { map } = await openLevel({ layers: [wallsDef([], { identifier, intGridValues: values(...named) })] }, [
      layer(WALLS, grid('....', '....')),
    ])
    const guessed = ruleSetOf(map, ruleLayer(map, identifier))?.values.map(({ collision = '-' }) => collision)
    expect(guessed?.join(' ')).toBe(kinds)
  })
})

describe('painted tiles', () => {
  const props = (parts = {}) => layerDef(PROPS, 'Props', 'Tiles', { tilesetDefUid: ROCK, ...parts })

  it('stack as tile layers', async () => {
    const gridTiles = [tile(1, 0, 0), tile(2, 0, 0, { f: 1 }), tile(3, 8, 8)]
    const { map } = await openLevel({ layers: [props()] }, [layer(PROPS, { gridTiles })])
    const cells = map.layers.map((each) => (each.kind === 'tiles' ? cellAt(each.cells, 0, 0) : 0))
    expect(map.layers.map(({ name }) => name)).toEqual(['Props', 'Props 2'])
    expect(cells.map((cell) => [idOf(cell), (cell & FLIP_X) !== 0])).toEqual([
      [1, false],
      [2, true],
    ])
  })

  it('are pins that stay, where their grid is not the map’s', async () => {
    const { map } = await openLevel({ layers: [props({ gridSize: 16, tilePivotX: 0.5, tilePivotY: 1 }), wallsDef()] }, [
      layer(PROPS, { __cWid: 2, __cHei: 1, gridTiles: [tile(5, 16, 0)] }),
    ])
    expect(drawn(map, 'Props')).toEqual(['5@20,8'])
    expect(ruleLayer(map, 'Props').pins).toEqual([{ x: 1, y: 0, tiles: [expect.anything()] }])
  })

  it('may hang over the edge of their image', async () => {
    const { map, root, notes } = await openLevel(
      { layers: [props()], tilesets: [tileset({ pxWid: 27 })] },
      [layer(PROPS, { gridTiles: [tile(3, 0, 0, { f: 1 })] })],
      {},
      { 'rock.png': patterned(27, 16) },
    )
    expect(notes['ldtk.cutTiles']).toBe('rock.png')
    expect(map.layers).toMatchObject([{ kind: 'tiles' }, { kind: 'tiles', offset: { x: 5, y: 0 } }])
    const { data } = await renderMap(map, root, host)
    // The image's last three columns, mirrored, at the cell's right.
    expect([4, 5, 7, 8].map((x) => data[x * 4])).toEqual([0, (26 * 37) % 256, (24 * 37) % 256, 0])
  })
})

describe('a level', () => {
  it('is clipped to its size, and pictured without its background or parallax', async () => {
    const __bgPos = { topLeftPx: [0, 0], scale: [2, 2], cropRect: [1, 0, 15, 6] }
    const { map, root } = await openLevel(
      { layers: [wallsDef(undefined, { parallaxFactorX: 0.25 })] },
      [layer(WALLS, { ...grid('....', '...1'), __pxTotalOffsetX: 2 })],
      { pxWid: 30, pxHei: 12, __bgColor: '#11AA33', bgRelPath: 'rock.png', __bgPos },
    )
    expect(map).toMatchObject({ background: '#11aa33', layers: [{ isBackground: true }, { parallax: { x: 0.75 } }] })
    const [{ shape, width, height }] = allObjects(map)
    const own = map.tilesets.find(({ slot }) => shape.kind === 'tile' && slot === slotOf(shape.cell))
    expect([width, height, own?.tileset.tiles.get(0)?.rect]).toEqual([30, 12, { x: 1, y: 0, width: 15, height: 6 }])
    const picture = await renderMap(map, root, host)
    const opaque = picture.data.filter((value, at) => at % 4 === 3 && value > 0)
    expect([picture.width, picture.height, opaque.length]).toEqual([30, 12, 4 * 4])
  })

  it('has its entities as objects, which store only what differs from their types', async () => {
    const given = (value: unknown) => ({ defaultOverride: { params: [value] } })
    const fieldDefs = [
      fieldDef('life', 'Int', { ...given(3), min: 1 }),
      fieldDef('speed', 'Float'),
      fieldDef('tint', 'Color', given(0xff00aa)),
      fieldDef('note', 'Multilines', { canBeNull: true }),
      fieldDef('loot', 'Array<LocalEnum.Player>'),
      fieldDef('patrol', 'Array<Point>', { editorDisplayMode: 'PointPath' }),
      fieldDef('face', 'Tile', { ...given('8,0,8,8'), tilesetUid: ROCK }),
      fieldDef('sound', 'FilePath', { canBeNull: true }),
      fieldDef('friends', 'Array<EntityRef>'),
    ]
    const fieldInstances = fields(
      ['life', 'Int', 3],
      ['speed', 'Float', 1.5],
      ['tint', 'Color', '#FF00AA'],
      ['note', 'String', null],
      ['loot', '', [null, 'Gold']],
      ['patrol', '', [{ cx: 2, cy: 1 }]],
      ['face', 'Tile', { tilesetUid: ROCK, x: 16, y: 0, w: 8, h: 8 }],
      ['sound', 'FilePath', 'sfx/hop.wav'],
      ['friends', '', [{ entityIid: 'gone' }, { entityIid: 'hero' }]],
    )
    const { map, all, notes, root } = await openLevel(
      {
        layers: [layerDef(THINGS, 'Things', 'Entities')],
        entities: [{ uid: 20, identifier: 'Player', color: '#FF0000', fieldDefs }],
        enums: [{ uid: 30, identifier: 'Player', values: [{ id: 'Gold' }] }],
        levelFields: [fieldDef('dark', 'Bool')],
      },
      [layer(THINGS, { entityInstances: [entity('Player', 'hero', { __pivot: [0.5, 1], fieldInstances })] })],
      { fieldInstances: fields(['dark', 'Bool', true]) },
    )
    const [hero] = allObjects(map)
    expect(hero).toMatchObject({ id: 'hero', type: 'Player', x: 4, y: 0, width: 8, height: 8 })
    expect(withPlainLinks(toPayload(hero.properties ?? []), ({ value }) => value)).toEqual({
      speed: 1.5,
      loot: [null, 'Gold'],
      patrol: [{ x: 20, y: 12 }],
      face: { x: 16 },
      sound: join(root, 'sfx/hop.wav'),
      friends: ['', 'hero'],
    })
    expect(map).toMatchObject({ type: 'Level', properties: [{ name: 'dark', value: true }], spawn: { x: 8, y: 8 } })
    const [{ types, enums }] = all('types')
    expect([...types, ...enums].map(({ name }) => name)).toEqual(['Player', 'Level', 'Tile', 'PlayerEnum'])
    const face = { tileset: 'Rock', x: 8, y: 0, width: 8, height: 8 }
    const defaults = [3, 0, '#FF00AA', undefined, [], [], face, undefined, []]
    expect(types[0].fields.map((field) => field.default)).toEqual(defaults)
    expect(notes['ldtk.lostValues']).toBe('Player.friends')
  })

  it('puts a point where its layer’s offset shows it', async () => {
    const entityInstances = [entity('Bat', 'bat', { fieldInstances: fields(['home', 'Point', { cx: 2, cy: 1 }]) })]
    const { map } = await openLevel(
      {
        layers: [layerDef(THINGS, 'Things', 'Entities')],
        entities: [{ uid: 20, identifier: 'Bat', color: '#FF0000', fieldDefs: [fieldDef('home', 'Point')] }],
      },
      [layer(THINGS, { entityInstances, __pxTotalOffsetX: 3, __pxTotalOffsetY: -2 })],
    )
    expect(toPayload(allObjects(map)[0].properties ?? [])).toEqual({ home: { x: 23, y: 10 } })
  })

  it.each([{ tileRect: { tilesetUid: ROCK, x: 8, y: 8, w: 8, h: 8 } }, { tilesetId: ROCK, tileId: 5 }])(
    'places its entities by their types’ tile, size and pivot',
    async (art) => {
      const chest = { uid: 20, identifier: 'Chest', color: '#FF0000', width: 12, pivotX: 0.5, pivotY: 1, ...art }
      const { all } = await openLevel({ entities: [chest] }, [])
      expect(all('types')[0].types[0]).toMatchObject({
        art: { rect: { x: 8, y: 8, width: 8, height: 8 }, fit: 'contain', leftOutOf: 'png' },
        size: { width: 12, height: 16 },
        pivot: { x: 0.5, y: 1 },
        fixedSize: true,
      })
    },
  )

  it('says where LDtk’s own icons were used', async () => {
    const { notes } = await openLevel(
      {
        tilesets: [tileset({ relPath: null, embedAtlas: 'LdtkIcons' })],
        layers: [wallsDef()],
        enums: [{ uid: 30, identifier: 'Item', iconTilesetUid: ROCK }],
      },
      [layer(WALLS, { ...grid('1...', '....'), autoLayerTiles: [tile(1, 0, 0)] })],
    )
    expect(notes).toMatchObject({ 'ldtk.icons': 'Collisions, Item', 'ldtk.lostTiles': 'Collisions' })
  })
})

describe('a project', () => {
  it('is a world of maps that share its tilesets and types, and refer to each other', async () => {
    const { all, names, map } = await open(castle('a'))
    expect(names).toEqual(['a.world', 'Hall.map', 'Vault.map', 'Rock.tileset', 'a.types'])
    expect(all('world')).toMatchObject([{ grid: { width: 32, height: 16 }, rooms: [{ x: 0 }, { x: 32 }] }])
    expect(allObjects(map)[0].properties?.[0]).toMatchObject({ value: 'in', room: all('world')[0].rooms[1].file })
  })

  it('may have several worlds, with levels of one name, in a line', async () => {
    const levels = [level('Start', []), level('End', [], { uid: 1, worldX: -1, worldDepth: 1 })]
    const worlds = [
      { identifier: 'Cave', worldLayout: 'LinearVertical', levels },
      { identifier: 'Town', levels: [level('Start', [], { uid: 2 })] },
    ]
    const { all, names } = await openProject(project({ tilesets: [] }, [], { worlds }))
    expect(names).toEqual(['Cave.world', 'Cave_Start.map', 'End.map', 'Town.world', 'Town_Start.map'])
    expect(all('world')[0].rooms[1]).toMatchObject({ x: 0, y: 80, depth: 1 })
  })

  it('starts in the first level that has the player', async () => {
    const things = (type: string) => [layer(THINGS, { entityInstances: [entity(type, type)] })]
    const levels = [level('Title', things('Logo')), level('Cave', things('PlayerStart'), { uid: 1 })]
    const { all } = await openProject(project({ layers: [layerDef(THINGS, 'Things', 'Entities')] }, levels))
    const [{ start, rooms }] = all('world')
    expect(start).toBe(rooms[1].id)
  })

  it('leaves its name to a level that has it', async () => {
    const { names } = await openProject(project({ tilesets: [] }, [level('A', [])]))
    expect(names).toEqual(['a_world.world', 'A.map'])
  })

  it('has a thumbnail of its world', async () => {
    const { root } = await open(castle('a'))
    expect(await thumbnailOf({ file: join(root, 'a.ldtk'), side: 64 }, host)).toMatchObject({ width: 64, height: 16 })
  })

  it('gives one level for that level’s own file', async () => {
    const { names, map } = await open(castle('a'), 'a/Vault.ldtkl')
    expect(names).toEqual(['Vault.map', 'Rock.tileset', 'a.types'])
    expect(drawn(map)).toEqual(['1@8,8', '2@0,8'])
  })

  const [main, vault] = Object.values(castle('a'))
  const edited = (from: string | RegExp, to: string) => ({ ...castle('a'), 'a.ldtk': main.replace(from, to) })
  it.each([
    ['cut short', { 'a.ldtk': main.slice(0, 900) }, /a\.ldtk: .*(cut|ends)/],
    ['of another program', { 'a.ldtk': '{"layers":[]}' }, /not an LDtk project/],
    ['without a level’s file', { 'a.ldtk': main }, /Vault\.ldtkl, which does not exist/],
    ['with a level cut short', { 'a.ldtk': main, 'a/Vault.ldtkl': vault.slice(0, 99) }, /Vault\.ldtkl: /],
    ['with a broken tile', edited('"px": [\n                8,', '"px": ['), /gridTiles\[0\].*a tile/],
    ['with too few values', edited(/"intGridCsv": \[\s*0,/, '"intGridCsv": ['), /Hall\.Collisions.*7 cells/],
    [
      'with a level far larger than its layers',
      edited(/"pxWid": 32,\s*"pxHei": 16,\s*"l/, '"pxWid": 99999, "pxHei": 9999, "l'),
      /do not fit/,
    ],
    ['with an undefined layer', edited('"layerDefUid": 3', '"layerDefUid": 9'), /Hall.*uid 9/],
  ])('is refused when %s', async (_, files, message) => {
    await expect(open(files)).rejects.toThrow(message)
  })
})
