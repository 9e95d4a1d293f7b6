import { isEqual } from 'es-toolkit'
import { isRecord } from '../../base/text/parseJson'
import type { Json, KindDescriptor, Migration } from '../../document/gate'
import { isNamedKind } from '../cellParts'
import { SECOND_BODY_SETTINGS } from '../compile/compile'
import { withTerrainIds } from '../create'
import type { GameMap, Tileset } from '../model'
import { visitMapReferences } from '../references'
import { SHARED_TILESETS } from '../sharedTilesets'
import { SHARED_CHUNKS, withoutBulk } from './bulk'
import { mapSchema } from './mapSchema'
import { mergeMaps, takeSideInMap } from './mergeMaps'
import { mergeTileset, takeSideInTileset } from './mergeTileset'
import { tilesetSchema } from './tilesetSchema'

const listedKeys = ['exports', 'rows', 'objects', 'tiles', 'terrains', 'properties', 'route', 'rules', 'pins']

export const tilesetKind: KindDescriptor<Tileset> = {
  format: 'framefall.tileset-document',
  migrations: [secondVersion((tileset) => [tileset])],
  schema: tilesetSchema,
  listedKeys,
  visitReferences: visitMapReferences,
  merge: mergeTileset,
  takeSide: takeSideInTileset,
  canBePart: true,
}

export const mapKind: KindDescriptor<GameMap> = {
  format: 'framefall.map-document',
  migrations: [secondVersion((map) => recordsIn(map.tilesets).map(({ tileset }) => tileset))],
  schema: mapSchema,
  listedKeys,
  visitReferences: visitMapReferences,
  merge: mergeMaps,
  takeSide: takeSideInMap,
  parts: SHARED_TILESETS,
  canBePart: true,
  withoutBulk,
  sharedBulk: SHARED_CHUNKS,
}

/**
 * Version 2 has rules, worlds, types and their looks, `json` properties, keys for triggers, root motion in runs, and ids
 * for terrains. Those of version 1 are derived from their names, and need not be written.
 */
function secondVersion(tilesetsIn: (json: Json) => unknown[]): Migration {
  const listsIn = (json: Json): Json[][] =>
    recordsIn(tilesetsIn(json)).flatMap(({ terrainSets }) =>
      recordsIn(terrainSets).map((set) => recordsIn(set.terrains)),
    )
  const derivedIds = (terrains: Json[]): string[] =>
    withTerrainIds(terrains.map(({ name }) => ({ name: typeof name === 'string' ? name : '' }))).map(({ id }) => id)
  return {
    up(json) {
      for (const terrains of listsIn(json)) {
        const ids = derivedIds(terrains)
        terrains.forEach((terrain, index) => (terrain.id ??= ids[index]))
      }
    },
    down(json) {
      if (recordsIn([json, ...tilesetsIn(json)]).some(hasNewKey) || playsAnew(json) || holdsAnythingNew(json))
        return false
      const lists = listsIn(json)
      const areDerived = lists.every((terrains) =>
        isEqual(
          derivedIds(terrains),
          terrains.map(({ id }) => id),
        ),
      )
      if (areDerived) for (const terrain of lists.flat()) delete terrain.id
      return areDerived
    },
  }
}

function playsAnew({ player, tests }: Json): boolean {
  const trials = recordsIn(recordsIn(tests).map(({ trial }) => trial))
  const { triggerKeys, animations } = isRecord(player) ? player : ({} as Json)
  const anyHas = (records: Json[], ...keys: string[]): boolean =>
    records.some((record) => keys.some((key) => record[key] !== undefined))
  return (
    triggerKeys !== undefined ||
    anyHas(recordsIn([animations]), 'dash', 'wallSlide') ||
    anyHas(recordsIn(tests), 'endsIn', 'endsWith') ||
    anyHas(trials, 'items', 'used', 'roomTicks', 'facing') ||
    anyHas(
      trials.flatMap(({ route }) => recordsIn(route)),
      'motion',
      'dash',
    )
  )
}

function hasNewKey({ typesFile, ruleSets, clip, world, orientation, body }: Json): boolean {
  if (isRecord(body) && SECOND_BODY_SETTINGS.some((key) => body[key] !== undefined)) return true
  return (typesFile ?? ruleSets ?? clip ?? world ?? orientation) !== undefined
}

/** A layer, a shape or a property, at any depth. */
function holdsAnythingNew(json: unknown): boolean {
  if (typeof json !== 'object' || json === null) return false
  return (isRecord(json) && isNew(json)) || Object.values(json).some(holdsAnythingNew)
}

function isNew(record: Json): boolean {
  const { kind, shape, type, room } = record
  if (collidesAnew(record) || (record.behavior ?? record.blendMode) !== undefined) return true
  if (kind === 'tiles' && record.actsAs !== undefined) return true
  if (isRecord(shape)) return (record.opacity ?? (shape.kind === 'sprite' ? shape.pivot : shape.flipX)) !== undefined
  return kind === 'rules' || ('value' in record && (type === 'json' || room !== undefined))
}

/** An object that collides, a mark that is a part of a cell, or a chunk in which one is painted. */
function collidesAnew({ collision, shape, rows }: Json): boolean {
  if (typeof collision === 'string') return shape !== undefined || !isNamedKind(collision)
  return Array.isArray(rows) && rows.some((row) => typeof row === 'string' && row.includes('('))
}

function recordsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isRecord) : []
}
