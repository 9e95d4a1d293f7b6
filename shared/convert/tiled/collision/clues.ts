// The names in a map that could mean collision. The user is asked about these, and answers by them.

import weakMemoize from '@emotion/weak-memoize'
import {
  LAYER_COLLISIONS,
  type LayerCollision,
  type CollisionAnswer,
  type CollisionAnswers,
} from '../../../base/collisionAnswers'
import { haveSameItems, memoizeByText } from '../../../base/collections'
import { foldName } from '../../../base/names'
import type { Problem } from '../../../base/problems'
import { distinctCells } from '../../../map/bulkCells'
import { keyOf, makeCell, slotOf, type Cell } from '../../../map/cell'
import type { CellGrid } from '../../../map/chunks'
import { hasEdge, roleOf } from '../../../map/compile/collisionOutlines'
import { objectBox } from '../../../map/drawing/blits'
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
  if (folded.size === 0) return () => undefined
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

const clueOfClass = memoizeByText((type) => createClue('class', type, meaningOf(type)))

function cluesOf({ type, properties = [] }: Annotated): Clue[] {
  const clues = type ? [clueOfClass(type)] : []
  for (const property of properties) clues.push(...cluesOfProperty(property))
  return clues
}

function cluesOfName({ name }: MapObject): Clue[] {
  return name === '' ? [] : [createClue('name', name, meaningOf(name))]
}

/** What says outright that it is solid is so, though it is also a "coin", or has `blocked = false`. */
function withSolidPrevailing(clues: Clue[]): Clue[] {
  if (!clues.some(({ meaning }) => meaning === 'collision' || meaning === 'slope')) return clues
  return clues.map((clue) => (clue.usual === 'none' ? { ...clue, usual: 'auto' } : clue))
}

const namesOnTile = weakMemoize((tile: Tile): Clue[] =>
  withSolidPrevailing([
    ...cluesOf(tile),
    ...(tile.shapes ?? []).flatMap((shape) => [...cluesOfName(shape), ...cluesOf(shape)]),
  ]),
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
  const isAmount = ({ sort, name, meaning }: Clue): boolean =>
    sort === 'property' &&
    meaning === 'hazard' &&
    (object.properties ?? []).some((each) => each.name === name && typeof each.value === 'number')
  const own = cluesOf(object).map((clue): Clue => (isAmount(clue) ? { ...clue, usual: 'auto' } : clue))
  const ranks = [withSolidPrevailing(own), cluesOfName(object)]
  return object.shape.kind === 'tile' ? [...ranks, ...cluesOfCell(map, object.shape.cell)] : ranks
}

/** Points, text and the player's start never collide. */
export function canCollide(object: MapObject, map: GameMap): boolean {
  return hasEdge(object, objectBox(map, object)) && spawnScoreOf(object, map) === 0
}

const tilesOfGrid = weakMemoize((cells: CellGrid): Cell[] => [
  ...new Set(Array.from(distinctCells(cells), (cell) => makeCell(slotOf(cell), keyOf(cell)))),
])

/** The different tiles in a layer, without their flips. */
export function tilesIn({ cells }: TileLayer): Cell[] {
  return tilesOfGrid(cells)
}

/** What a layer holds: each different tile, or each object that can collide. */
export interface LayerItems {
  ranks: Ranks[]
  /** In an object layer, the object that each of `ranks` describes. */
  objects: MapObject[]
  /** All their clues. A class's, which they share, is there once. */
  clues: Clue[]
}

/** By a layer's objects or cells, since guessing and answering ask many times. They hold for the same tilesets. */
const itemsCache = new WeakMap<object, { tilesets: GameMap['tilesets']; items: LayerItems }>()

export function itemsOfLayer({ layer }: PlacedLayer, map: GameMap): LayerItems {
  if (layer.kind !== 'tiles' && layer.kind !== 'objects') return { ranks: [], objects: [], clues: [] }
  const content = layer.kind === 'tiles' ? layer.cells : layer.objects
  const known = itemsCache.get(content)
  if (known && haveSameItems(known.tilesets, map.tilesets)) return known.items
  const objects = layer.kind === 'objects' ? layer.objects.filter((object) => canCollide(object, map)) : []
  const ranks =
    layer.kind === 'tiles'
      ? tilesIn(layer).map((cell) => cluesOfCell(map, cell))
      : objects.map((object) => cluesOfObject(object, map))
  const clues = new Set<Clue>()
  for (const ofItem of ranks) for (const rank of ofItem) for (const clue of rank) clues.add(clue)
  const items = { ranks, objects, clues: [...clues] }
  itemsCache.set(content, { tilesets: map.tilesets, items })
  return items
}

export interface AnsweredClue extends Clue {
  /** What it means in the map now. */
  answer: CollisionAnswer
}

/** Each once, by their sorts. Empty layers are left out. */
export function cluesIn(maps: GameMap[]): AnsweredClue[] {
  return answeredClues(maps, () => true)
}

/** The same, without the names that have neither a meaning nor an answer. A map may have thousands of those. */
export function tellingCluesIn(maps: GameMap[], answering?: Answering): AnsweredClue[] {
  const answered = new Set(maps.flatMap(({ collisionAnswers = {} }) => Object.keys(collisionAnswers)))
  const tells = (clue: Clue): boolean =>
    clue.meaning !== undefined ||
    isLayer(clue) ||
    clue.sort === 'value' ||
    (answering?.(clue) ?? 'auto') !== 'auto' ||
    answered.has(clue.key)
  return answeredClues(maps, tells)
}

function answeredClues(maps: GameMap[], isWanted: (clue: Clue) => boolean): AnsweredClue[] {
  const bySort = new Map(CLUE_SORTS.map((sort) => [sort, new Map<string, AnsweredClue>()]))
  // Where its uses differ, the one that takes least collision away speaks for them.
  const rank = (answer: CollisionAnswer): number => (collides(answer) ? 2 : answer === 'auto' ? 1 : 0)
  for (const map of maps) {
    for (const { key, sort, name, names, meaning, usual } of placedLayers(map).flatMap((placed) =>
      cluesInLayer(placed, map).filter(isWanted),
    )) {
      const [byKey, answer] = [bySort.get(sort), map.collisionAnswers?.[key] ?? usual]
      const known = byKey?.get(key)
      if (!known || rank(answer) > rank(known.answer))
        byKey?.set(key, { key, sort, name, names, meaning, usual, answer })
    }
  }
  return [...bySort.values()].flatMap((byKey) => [...byKey.values()])
}

/** With repeats. */
function cluesInLayer(placed: PlacedLayer, map: GameMap): Clue[] {
  const set = placed.layer.kind === 'rules' && !placed.layer.source ? ruleSetOf(map, placed.layer) : undefined
  if (set) return set.values.map((value) => clueOfValue(value, set))
  const { ranks, clues } = itemsOfLayer(placed, map)
  return ranks.length === 0 ? [] : [clueOfLayer(placed)].concat(clues)
}

export function isLayer({ sort }: Clue): boolean {
  return sort === 'tiles' || sort === 'objects'
}

/** Whether a warning says that the user has yet to be asked. */
export function isCollisionQuestion({ key }: Problem): boolean {
  return key === 'collision.guessed' || key === 'collision.noneGuessed'
}
