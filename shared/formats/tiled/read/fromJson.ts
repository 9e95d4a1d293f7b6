import { attempt } from 'es-toolkit'
import { isRecord, parseJson } from '../../../base/text/parseJson'

type Json = Record<string, unknown>

/** A TMJ, TSJ or TJ file of any age, in today's shape. Its values are left for the schema to judge. */
export function fromJson(text: string, file: string): unknown {
  const json = withCellsAsCsv(text, file) ?? parseJson(text, file)
  return isRecord(json) ? upgradeOldJson(json) : json
}

const CELL_LIST = /"data"\s*:\s*\[(\s*\d[\d,\s]*)\]/g

/**
 * Keeps each layer's cells as the CSV that they already are, since lists of millions cost more time and memory.
 * Undefined if the file is not sound without them, or if such a list is no layer's.
 */
function withCellsAsCsv(text: string, file: string): unknown {
  const lifted = new Map<unknown, string>()
  const rest = text.replace(CELL_LIST, (_whole, csv: string) => {
    const label = `cells ${lifted.size}`
    lifted.set(label, csv)
    return `"data":"${label}"`
  })
  if (lifted.size === 0) return undefined

  function putBack(layer: Json): void {
    for (const block of [layer, ...recordsIn(layer.chunks)]) {
      const csv = lifted.get(block.data)
      if (!lifted.delete(block.data)) continue
      block.data = csv
      layer.encoding = 'csv'
    }
    recordsIn(layer.layers).forEach(putBack)
  }
  const [, json] = attempt(() => parseJson(rest, file))
  if (isRecord(json)) recordsIn(json.layers).forEach(putBack)
  return lifted.size === 0 ? json : undefined
}

function recordsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isRecord) : []
}

const LISTS = ['layers', 'tilesets', 'objects', 'tiles', 'terrains', 'wangsets']

/** Before Tiled 1.2, properties were keyed by name and tiles by id. This turns both into today's lists. */
function upgradeOldJson(json: Json): Json {
  const upgraded = { ...json }
  if (isRecord(json.properties)) upgraded.properties = listProperties(json.properties, json.propertytypes)
  if (isRecord(json.tiles) || isRecord(json.tileproperties)) upgraded.tiles = listTiles(json)
  if (isRecord(json.objectgroup)) upgraded.objectgroup = upgradeOldJson(json.objectgroup)
  for (const key of LISTS) {
    const list = upgraded[key]
    if (Array.isArray(list)) upgraded[key] = list.map((item: unknown) => (isRecord(item) ? upgradeOldJson(item) : item))
  }
  return upgraded
}

function listProperties(values: Json, types: unknown): Json[] {
  const typeByName = entriesOf(types)
  return Object.entries(values).map(([name, value]) => ({ name, type: typeByName.get(name), value }))
}

function listTiles(tileset: Json): Json[] {
  const tiles = entriesOf(tileset.tiles)
  const properties = entriesOf(tileset.tileproperties)
  const types = entriesOf(tileset.tilepropertytypes)
  return Array.from(new Set([...tiles.keys(), ...properties.keys()]), (id) => ({
    id: Number(id),
    properties: properties.get(id),
    propertytypes: types.get(id),
    ...Object.fromEntries(entriesOf(tiles.get(id))),
  }))
}

function entriesOf(value: unknown): Map<string, unknown> {
  return new Map(isRecord(value) ? Object.entries(value) : [])
}
