import { derivedId } from '#shared/base/ids'
import { EMPTY, makeCell, tileKey, type TileKey } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import {
  createMap,
  createObject,
  createObjectLayer,
  createTileLayer,
  createTileset,
  withTerrainIds,
} from '#shared/map/create'
import type {
  CollisionKind,
  GameMap,
  MapObject,
  SizedImage,
  TerrainSet,
  Tile,
  TileLayer,
  Tileset,
} from '#shared/map/model'
import { TILE } from './brushes'
import { at, SIGNS, SPAWN, TESTS } from './caveLessons'
import { JOINS, levelTilePlace, propPlace, rockPlace, type Prop } from './caveTiles'
import { LEVEL_TILES } from './levelTiles'

const PLAN = [
  '################################',
  '################################',
  '#######V..v..######V..v....V####',
  '##............v##V............##',
  '##cc,.........................##',
  '#####.....................!...##',
  '###V.......,m.............,$c.##',
  '##........####...---..T#########',
  '##...!....v##V........H.V#######',
  '##....---.............H....v####',
  '##....................H......###',
  '##.m,............!....H......###',
  '######F..---..........H........#',
  '#######F..............T--......#',
  '########}).p.,m.......H..,.p.cc#',
  '################F.x({###########',
  '################################',
  '################################',
]

const PROPS: Record<string, Prop> = {
  '!': 'torch',
  c: 'crystal',
  m: 'mushrooms',
  ',': 'grass',
  v: 'vine',
  V: 'stalactite',
  $: 'chest',
  p: 'pebbles',
}
/** The two halves of a gentle slope are `({` going up and `})` going down. */
const LEVEL_KINDS: Record<string, CollisionKind> = {
  F: 'slopeDown',
  '(': 'slopeUpLow',
  '{': 'slopeUpHigh',
  '}': 'slopeDownHigh',
  ')': 'slopeDownLow',
  H: 'ladder',
  T: 'ladderTop',
  x: 'hazard',
}
const BOUNDS = { x: 0, y: 0, width: 32, height: PLAN.length }
const EVERY_JOIN = Array.from({ length: 16 }, (_, joins) => joins)

const rockKey = (joins: number): TileKey => tileKey(...rockPlace(joins))
const propKey = (prop: Prop): TileKey => tileKey(...propPlace(prop))
const levelKey = (kind: CollisionKind): TileKey => tileKey(...levelTilePlace(kind))

function caveTileset(image: SizedImage): Tileset {
  const flicker = (['torch', 'torch2', 'torch3'] as const).map((prop) => ({ tile: propKey(prop), durationMs: 140 }))
  const tiles = new Map<TileKey, Tile>(EVERY_JOIN.map((joins) => [rockKey(joins), { collision: 'blocked' }]))
  tiles.set(propKey('plank'), { collision: 'oneWay' }).set(propKey('torch'), { animation: flicker })
  for (const collision of LEVEL_TILES.keys()) tiles.set(levelKey(collision), { collision })
  const marksOf = (joins: number): number[] => Object.values(JOINS).flatMap((side) => [joins & side ? 1 : 0, 0])
  const rock: TerrainSet = {
    id: derivedId('rock'),
    name: 'rock',
    kind: 'edge',
    terrains: withTerrainIds([{ name: 'rock', color: '#9be06a', probability: 1 }]),
    tiles: new Map(EVERY_JOIN.slice(1).map((joins) => [rockKey(joins), marksOf(joins)])),
  }
  return { ...createTileset(image, { tileWidth: TILE, tileHeight: TILE }), tiles, terrainSets: [rock] }
}

function layer(
  name: string,
  collides: boolean,
  keyAt: (letter: string, x: number, y: number) => TileKey | undefined,
): TileLayer {
  const keys = PLAN.flatMap((row, y) => row.split('').map((letter, x) => keyAt(letter, x, y)))
  const cells = gridFromCells(
    BOUNDS,
    keys.map((key) => (key === undefined ? EMPTY : makeCell(1, key))),
  )
  return createTileLayer({ id: derivedId(name), name, collides, cells })
}

function groundAt(letter: string, x: number, y: number): TileKey | undefined {
  if (LEVEL_KINDS[letter]) return levelKey(LEVEL_KINDS[letter])
  if (letter !== '#') return letter === '-' ? propKey('plank') : undefined
  const join = (side: number, column: number, row: number): number =>
    '#F({})'.includes(PLAN[row]?.[column] ?? '#') ? side : 0
  return rockKey(
    join(JOINS.top, x, y - 1) + join(JOINS.right, x + 1, y) + join(JOINS.bottom, x, y + 1) + join(JOINS.left, x - 1, y),
  )
}

export function caveMap(image: SizedImage, tankFile: string, heroFile: string): GameMap {
  const objects: MapObject[] = [
    createObject({
      id: derivedId('tank'),
      name: 'tank',
      type: 'enemy',
      ...at(23.5, 15),
      shape: { kind: 'sprite', file: tankFile, animation: 'fire', flipX: true },
    }),
    createObject({ id: derivedId('chest'), name: 'chest', type: 'goal', ...at(27.5, 7), shape: { kind: 'point' } }),
  ]
  const layers = [
    layer('wall', false, () => propKey('wall')),
    layer('ground', true, groundAt),
    layer('props', false, (letter) => PROPS[letter] && propKey(PROPS[letter])),
    createObjectLayer({ id: derivedId('things'), name: 'things', objects }),
    createObjectLayer({ id: derivedId('signs'), name: 'signs', objects: SIGNS }),
  ]
  const player = { sprite: heroFile, bindings: [{ key: 'KeyJ', animation: 'attack' }] }
  return createMap(caveTileset(image), { bounds: BOUNDS, layers, spawn: SPAWN, player, tests: TESTS })
}
