// The names in a map that could mean collision. The user is asked about these, and answers by them.

import weakMemoize from '@emotion/weak-memoize'
import {
  LAYER_COLLISIONS,
  type LayerCollision,
  type CollisionAnswer,
  type CollisionAnswers,
} from '../../../base/collisionAnswers'
import { foldName } from '../../../base/names'
import type { Problem } from '../../../base/problems'
import { distinctCells } from '../../../map/bulkCells'
import { keyOf, makeCell, slotOf, type Cell } from '../../../map/cell'
import type { CellGrid } from '../../../map/chunks'
import { roleOf } from '../../../map/compile/collisionOutlines'
import { placedLayers, type PlacedLayer } from '../../../map/drawing/placedLayers'
import type {
  Annotated,
  CollisionKind,
  GameMap,
  MapObject,
  Property,
  Tile,
  TileLayer,
  Tileset,
} from '../../../map/model'
import { ruleSetOf } from '../../../map/ruleLayers'
import type { CellValue, RuleSet } from '../../../map/ruleModel'
import { tilesetOf } from '../../../map/tiles'
import { collisionMeantBy, meaningOf, meaningsOfProperty, OFF, ON, type Meaning } from './meanings'
import { hasSolidShapes } from './tileShapes'
import { worldOutline } from './outline'
import { spawnScoreOf } from './spawn'

/** A tile layer, an object layer, a rule layer's value, a class, an object's name, a property, a tileset's shapes. */
const CLUE_SORTS = ['tiles', 'objects', 'value', 'class', 'name', 'property', 'shapes'] as const
export type ClueSort = (typeof CLUE_SORTS)[number]

export interface Clue {
  /** `class:Platform`, which tells it from a layer of that name. */
  key: string
  sort: ClueSort
  name: string
  /** The names that an answer may give it by, the most exact first. */
  names: string[]
  meaning?: Meaning
  /** What it comes to unless the map says otherwise. A tile layer and a value have this in them. */
  usual: CollisionAnswer
}

/** Gives the answer for a clue, if there is one. */
export type Answering = (clue: Clue) => CollisionAnswer | undefined

/** Names are matched in any case. */
export function answeringBy(answers: CollisionAnswers): Answering {
  const folded = new Map(Object.entries(answers).map(([name, answer]) => [foldName(name), answer]))
  return ({ names }) => names.map((name) => folded.get(foldName(name))).find((answer) => answer !== undefined)
}

export function collides(answer: CollisionAnswer | undefined): answer is LayerCollision {
  return LAYER_COLLISIONS.some((each) => each === answer)
}

function createClue(sort: ClueSort, name: string, meaning?: Meaning, aliases: string[] = []): Clue {
  const key = `${sort}:${name}`
  const usual = collisionMeantBy(meaning) ?? (meaning === 'passable' || meaning === 'pickup' ? 'none' : 'auto')
  return { key, sort, name, names: [key, name, ...aliases], meaning, usual }
}

/** It also goes by its class and its groups. */
export function clueOfLayer({ layer, groups }: PlacedLayer): Clue {
  const aliases = [layer.type ?? [], groups.map(({ name }) => name).toReversed()].flat()
  if (layer.kind !== 'tiles') return createClue('objects', layer.name, undefined, aliases)
  return {
    ...createClue('tiles', layer.name, undefined, aliases),
    usual: layer.collides ? (layer.actsAs ?? 'auto') : 'none',
  }
}

/** `Collisions.stone`, which also goes by `stone`, by its group and by `Collisions`. */
export function clueOfValue({ name, group, collision }: CellValue, set: RuleSet): Clue {
  const clue = createClue('value', `${set.name}.${name}`, undefined, [name, group ?? [], set.name].flat())
  return { ...clue, usual: answerOfMark(collision) }
}

export function answerOfMark(mark: CollisionKind = 'empty'): CollisionAnswer {
  const role = mark === 'empty' ? 'none' : roleOf(mark)
  return role === 'ladderTop' ? 'ladder' : role
}

/** Longer than this, it is a sentence or a path. */
const LONGEST_VALUE = 24

/** `solid` while it is on, and otherwise with its value: `solid=false`, `type=wall`. */
function cluesOfProperty(property: Property): Clue[] {
  const { name, type, value } = property
  if (type === 'class') return cluesOf({ type: property.customType, properties: property.value })
  if (!['string', 'bool', 'int', 'float'].includes(type) || typeof value === 'object') return []
  const [[meaning], text] = [meaningsOfProperty(property), String(value).trim()]
  if (OFF.test(text)) return meaning ? [createClue('property', `${name}=${text}`, meaning)] : []
  const isAmount = meaning === 'slope' || (meaning === 'hazard' && meaningOf(name) === 'hazard')
  if (ON.test(text) || isAmount) return [createClue('property', name, meaning)]
  return text.length > LONGEST_VALUE ? [] : [createClue('property', `${name}=${text}`, meaning, [text, name])]
}

function cluesOf({ type, properties = [] }: Annotated): Clue[] {
  return [...(type ? [createClue('class', type, meaningOf(type))] : []), ...properties.flatMap(cluesOfProperty)]
}

function cluesOfName({ name }: MapObject): Clue[] {
  return name === '' ? [] : [createClue('name', name, meaningOf(name))]
}

/** What says outright that it is solid is so, though it is also a "coin", or has `blocked = false`. */
function weighed(clues: Clue[]): Clue[] {
  if (!clues.some(({ meaning }) => meaning === 'collision' || meaning === 'slope')) return clues
  return clues.map((clue) => (clue.usual === 'none' ? { ...clue, usual: 'auto' } : clue))
}

const namesOnTile = weakMemoize((tile: Tile): Clue[] =>
  weighed([...cluesOf(tile), ...(tile.shapes ?? []).flatMap((shape) => [...cluesOfName(shape), ...cluesOf(shape)])]),
)

/** A tileset is often named as one of the layers is, so its shapes do not go by its bare name. */
export function clueOfShapes({ name }: Tileset): Clue {
  const clue = createClue('shapes', name, 'collision')
  return { ...clue, names: [clue.key, 'shapes'] }
}

/** What a thing is called, in ranks. The first rank that says anything decides. */
export type Ranks = Clue[][]

export function cluesOfTile(tile: Tile, tileset: Tileset): Ranks {
  return [namesOnTile(tile), hasSolidShapes(tile, tileset) ? [clueOfShapes(tileset)] : []]
}

export function cluesOfCell(map: GameMap, cell: Cell): Ranks {
  const tileset = tilesetOf(map, cell)?.tileset
  const tile = tileset?.tiles.get(keyOf(cell))
  return tileset && tile ? cluesOfTile(tile, tileset) : []
}

export function cluesOfObject(object: MapObject, map: GameMap): Ranks {
  // On an object, `damage = 3` means a weapon or an enemy more often than a hazard.
  const amounts = object.properties?.filter(({ value }) => typeof value === 'number').map(({ name }) => name) ?? []
  const isAmount = ({ sort, name, meaning }: Clue): boolean =>
    sort === 'property' && meaning === 'hazard' && amounts.includes(name)
  const own = cluesOf(object).map((clue): Clue => (isAmount(clue) ? { ...clue, usual: 'auto' } : clue))
  return [
    weighed(own),
    cluesOfName(object),
    ...(object.shape.kind === 'tile' ? cluesOfCell(map, object.shape.cell) : []),
  ]
}

/** Points, text and the player's start never collide. */
export function canCollide(object: MapObject, map: GameMap): boolean {
  return worldOutline(object, { x: 0, y: 0 }, map) !== undefined && spawnScoreOf(object, map) === 0
}

const tilesOfGrid = weakMemoize((cells: CellGrid): Cell[] => [
  ...new Set(Array.from(distinctCells(cells), (cell) => makeCell(slotOf(cell), keyOf(cell)))),
])

/** The different tiles in a layer, without their flips. */
export function tilesIn({ cells }: TileLayer): Cell[] {
  return tilesOfGrid(cells)
}

/** The clues of each different tile in a layer, or of each object that can collide. */
export function thingsIn({ layer }: PlacedLayer, map: GameMap): Ranks[] {
  if (layer.kind === 'tiles') return tilesIn(layer).map((cell) => cluesOfCell(map, cell))
  if (layer.kind !== 'objects') return []
  return layer.objects.filter((object) => canCollide(object, map)).map((object) => cluesOfObject(object, map))
}

export interface AnsweredClue extends Clue {
  /** What it means in the map now. */
  answer: CollisionAnswer
}

/** Each once, by their sorts. Empty layers are left out. */
export function cluesIn(maps: GameMap[]): AnsweredClue[] {
  const byKey = new Map<string, AnsweredClue>()
  // Where its uses differ, the one that takes least collision away speaks for them.
  const rank = ({ answer }: AnsweredClue): number => (collides(answer) ? 2 : answer === 'auto' ? 1 : 0)
  for (const clue of maps.flatMap((map) => cluesInMap(map))) {
    const known = byKey.get(clue.key)
    if (!known || rank(clue) > rank(known)) byKey.set(clue.key, clue)
  }
  return CLUE_SORTS.flatMap((sort) => [...byKey.values()].filter((clue) => clue.sort === sort))
}

const cluesInMap = weakMemoize((map: GameMap): AnsweredClue[] => {
  const clues = placedLayers(map).flatMap((placed) => {
    const set = placed.layer.kind === 'rules' && !placed.layer.source ? ruleSetOf(map, placed.layer) : undefined
    if (set) return set.values.map((value) => clueOfValue(value, set))
    const things = thingsIn(placed, map)
    return things.length === 0 ? [] : [clueOfLayer(placed), ...things.flat(2)]
  })
  return clues.map((clue) => ({ ...clue, answer: map.collisionAnswers?.[clue.key] ?? clue.usual }))
})

export function isLayer({ sort }: Clue): boolean {
  return sort === 'tiles' || sort === 'objects'
}

/** Whether a warning says that the user has yet to be asked. */
export function isCollisionQuestion({ key }: Problem): boolean {
  return key === 'collision.guessed' || key === 'collision.noneGuessed'
}
