import { isRecord } from '../../../base/text/parseJson'

type Json = Record<string, unknown>

const LISTS = ['layers', 'tilesets', 'objects', 'tiles', 'terrains', 'wangsets']

/** Before Tiled 1.2, properties were keyed by name and tiles by id. This turns both into today's lists. */
export function upgradeOldJson(json: Json): Json {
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
