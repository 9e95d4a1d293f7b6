import { InputError } from '../../../base/problems'
import { decodeText, peekText } from '../../../base/text/decodeText'
import { isRecord, parseJson } from '../../../base/text/parseJson'
import type { SourceFile } from '../../../host/host'
import { fromXml } from './fromXml'

export interface TiledFile {
  kind: 'map' | 'tileset' | 'template'
  /** In the shape of today's JSON, but not yet checked. */
  json: Record<string, unknown>
}

/** Tiled's JavaScript export, which is its JSON as the last argument of a call. */
const SCRIPT_START = /^\(function\(name,data\)\{/

export function looksLikeTiled({ path, bytes }: SourceFile): boolean {
  const start = peekText(bytes).trimStart()
  // An extension is enough for a damaged file, so that it gets a useful error; but `.tsx` is React's too.
  if (/\.(tmx|tmj|tsj|tx|tj)$/i.test(path) && /^[<{]/.test(start)) return true
  if (start.startsWith('<')) return /<(map|tileset)\s[^>]*\btilewidth\s*=/.test(start)
  if (SCRIPT_START.test(start)) return true
  if (!/^[{/]/.test(start) || /"format"\s*:\s*"framefall\./.test(start)) return false
  // Tiled sorts its keys, which puts the telling ones after the layers.
  return /"(tilewidth|tiledversion|compressionlevel)"\s*:/.test(peekText(bytes, bytes.length))
}

/** Reads any of Tiled's files, in either syntax and of any age. */
export function parseTiled({ path, bytes }: SourceFile): TiledFile {
  const whole = decodeText(bytes, path)
  const text = SCRIPT_START.test(whole) ? whole.slice(whole.indexOf('\n{'), whole.lastIndexOf('}') + 1) : whole
  const isXml = /^\s*</.test(text)
  const json = isXml ? fromXml(text, path) : parseJson(text, path)
  const kind = isRecord(json) ? kindOf(json) : undefined
  if (!isRecord(json) || !kind) throw new InputError(path, 'tiled.notTiled')
  return { kind, json: isXml ? json : upgradeOldJson(json) }
}

// Old JSON files have no `type`.
function kindOf(json: Record<string, unknown>): TiledFile['kind'] | undefined {
  if (json.type === 'map' || 'layers' in json) return 'map'
  if (json.type === 'tileset' || 'tilewidth' in json) return 'tileset'
  return json.type === 'template' ? 'template' : undefined
}

type Json = Record<string, unknown>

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
