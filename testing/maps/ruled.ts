import { tileKey } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { createMap, createRuleLayer, createTileset } from '#shared/map/create'

export const VALUES = [
  { id: 'rock', number: 1, name: 'rock', color: '#808080', collision: 'blocked', group: 'solid' },
  { id: 'ice', number: 2, name: 'ice', color: '#80c0ff', collision: 'oneWay', group: 'solid' },
  { id: 'water', number: 3, name: 'water', color: '#0000ff' },
]

/** By default a rule draws the tile whose column is its own place in the list. */
export const rulesOf = (rules) =>
  rules.map((rule, index) => ({
    id: `rule ${index}`,
    seed: index,
    pattern: [],
    choices: [[tileKey(index, 0)]],
    ...rule,
  }))

/** A map of 8 px cells with one rule layer, `ground`. Each row has a digit for each value, and a dot for none. */
export function ruledMap(rows: string[], rules, { layer = {}, ruleSet = {}, file = '/art/tiles.png' } = {}) {
  const groups = [{ id: 'group', name: 'group', rules: rulesOf(rules) }]
  const tileset = {
    ...createTileset({ file, width: 64, height: 64 }, { tileWidth: 8, tileHeight: 8, margin: 0, spacing: 0 }),
    ruleSets: [{ id: 'set', name: 'set', values: VALUES, groups, ...ruleSet }],
  }
  const bounds = { x: 0, y: 0, width: rows[0].length, height: rows.length }
  const map = createMap(tileset, { bounds })
  const values = gridFromCells(
    bounds,
    Array.from(rows.join(''), (digit) => Number(digit) || 0),
  )
  const ground = { id: 'ground', name: 'ground', tileset: map.tilesets[0].id, ruleSet: 'set', values, ...layer }
  return { ...map, layers: [createRuleLayer(ground)] }
}
