// Small LDtk projects, with only the keys that a test is about.

import { patterned } from './tiled'

type Json = Record<string, unknown>

export const [WALLS, MOSS, PROPS, THINGS] = [1, 2, 3, 4]
export const ROCK = 10

/** `rock.png`: four by two tiles of 8 px. */
export const ROCK_IMAGE = patterned(32, 16)

export const tileset = (parts: Json = {}) => ({
  uid: ROCK,
  identifier: 'Rock',
  relPath: 'rock.png',
  pxWid: 32,
  pxHei: 16,
  tileGridSize: 8,
  ...parts,
})

/** Draws tile `id` in every cell of value 1. */
export const rule = (uid: number, id: number, parts: Json = {}) => ({
  uid,
  size: 1,
  pattern: [1],
  tileRectsIds: [[id]],
  breakOnMatch: true,
  ...parts,
})

export const group = (rules: Json[], parts: Json = {}) => ({ uid: 50, name: 'rules', rules, ...parts })

export const values = (...names: (string | null)[]) =>
  names.map((identifier, index) => ({ value: index + 1, identifier, color: '#808080' }))

export const layerDef = (uid: number, identifier: string, type: string, parts: Json = {}) => ({
  uid,
  identifier,
  type,
  gridSize: 8,
  ...parts,
})

export const wallsDef = (rules: Json[] = [rule(100, 1)], parts: Json = {}) =>
  layerDef(WALLS, 'Collisions', 'IntGrid', {
    intGridValues: values('rock', 'ladder'),
    tilesetDefUid: ROCK,
    autoRuleGroups: [group(rules)],
    ...parts,
  })

/** Of a level of 32×16 px. It has no `autoLayerTiles` unless it is given them. */
export const layer = (layerDefUid: number, parts: Json = {}) => ({ layerDefUid, __cWid: 4, __cHei: 2, ...parts })

/** A digit is a value, and a dot none. */
export const grid = (...rows: string[]) => ({
  __cWid: rows[0].length,
  __cHei: rows.length,
  intGridCsv: rows.flatMap((row) => row.split('').map((digit) => Number(digit) || 0)),
})

/** Tile `id` of the rock at a pixel. */
export const tile = (id: number, x: number, y: number, parts: Json = {}) => ({
  px: [x, y],
  src: [(id % 4) * 8, Math.floor(id / 4) * 8],
  f: 0,
  t: id,
  ...parts,
})

export const fieldDef = (identifier: string, __type: string, parts: Json = {}) => ({
  uid: 200,
  identifier,
  __type,
  ...parts,
})

export const fields = (...all: [string, string, unknown][]) =>
  all.map(([__identifier, __type, __value]) => ({ __identifier, __type, __value }))

export const entity = (__identifier: string, iid: string, parts: Json = {}) => ({
  __identifier,
  iid,
  px: [8, 8],
  width: 8,
  height: 8,
  ...parts,
})

export const level = (identifier: string, layerInstances: Json[] | null, parts: Json = {}) => ({
  uid: 0,
  identifier,
  pxWid: 32,
  pxHei: 16,
  layerInstances,
  ...parts,
})

const __header__ = { fileType: 'LDtk Project JSON' }

export const project = (defs: Json, levels: Json[], parts: Json = {}) => ({
  __header__,
  jsonVersion: '1.5.3',
  defs: { tilesets: [tileset()], ...defs },
  levels,
  ...parts,
})

/** `NAME.ldtk`, whose levels `Hall` and `Vault` touch and have a door between them. The vault has a file of its own. */
export function castle(name = 'castle', image = 'rock.png') {
  const top = rule(101, 2, { size: 3, pattern: [0, -1, 0, 0, 1, 0, 0, 0, 0], outOfBoundsValue: 0, flipX: true })
  const defs = {
    tilesets: [tileset({ relPath: image, enumTags: [{ enumValueId: 'Wet', tileIds: [3] }] })],
    enums: [{ uid: 30, identifier: 'Key', values: [{ id: 'Gold' }, { id: 'Iron' }] }],
    entities: [
      {
        uid: 20,
        identifier: 'Door',
        color: '#AA5500',
        width: 8,
        height: 8,
        fieldDefs: [
          fieldDef('to', 'EntityRef', { canBeNull: true }),
          fieldDef('key', 'LocalEnum.Key', { defaultOverride: { params: ['Iron'] } }),
        ],
      },
    ],
    layers: [
      layerDef(THINGS, 'Things', 'Entities'),
      layerDef(PROPS, 'Props', 'Tiles', { tilesetDefUid: ROCK }),
      wallsDef([top, rule(100, 1)]),
    ],
  }
  const layers = (door: string, to: string, key: string) => [
    layer(THINGS, {
      entityInstances: [
        entity('Door', door, {
          px: [16, 0],
          fieldInstances: fields(['to', 'EntityRef', { entityIid: to }], ['key', 'LocalEnum.Key', key]),
        }),
      ],
    }),
    layer(PROPS, { gridTiles: [tile(4, 8, 0), tile(5, 8, 0, { f: 1 })] }),
    layer(WALLS, {
      ...grid('....', '11.2'),
      // The rules would draw tile 2 in both cells, so the first of these is pinned.
      autoLayerTiles: [tile(1, 8, 8, { d: [100, 5] }), tile(2, 0, 8, { d: [101, 4] })],
    }),
  ]
  const vault = level('Vault', layers('in', 'out', 'Iron'), { uid: 1, worldX: 32 })
  const levels = [
    level('Hall', layers('out', 'in', 'Gold')),
    { ...vault, layerInstances: null, externalRelPath: `${name}/Vault.ldtkl` },
  ]
  const layout = { worldLayout: 'GridVania', worldGridWidth: 32, worldGridHeight: 16 }
  return {
    [`${name}.ldtk`]: JSON.stringify(project(defs, levels, layout), null, 2),
    [`${name}/Vault.ldtkl`]: JSON.stringify({ __header__, ...vault }, null, 2),
  }
}
