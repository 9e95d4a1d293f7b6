// Turns answers into layers' settings, tiles' marks, values' and objects' collision. Only what an answer names is
// changed, so the rest keeps what was done to it by hand.

import weakMemoize from '@emotion/weak-memoize'
import { isEqual } from 'es-toolkit'
import type { CollisionAnswer, CollisionAnswers } from '../../../base/collisionAnswers'
import { mapKeeping, patched } from '../../../base/patching'
import { collisionCode, collisionKindOf, EMPTY } from '../../../map/cell'
import { cellAt } from '../../../map/cellGrid'
import { EMPTY_GRID, type CellGrid } from '../../../map/chunks'
import { resolveCollision } from '../../../map/compile/collision'
import { placedLayers, type PlacedLayer } from '../../../map/drawing/placedLayers'
import { mapLayers } from '../../../map/layers'
import type { CollisionKind, GameMap, Layer, MapObject, Tile, Tileset } from '../../../map/model'
import type { RuleSet } from '../../../map/ruleModel'
import { seeingDefaults, withDefaultsSeen } from '../../../map/seeingDefaults'
import type { Content } from '../../../project/documents'
import type { ProjectTypes } from '../../../types/model'
import { paintChunks } from '../chunks'
import {
  clueOfLayer,
  clueOfShapes,
  clueOfValue,
  cluesOfObject,
  cluesOfTile,
  collides,
  tellingCluesIn,
  itemsOfLayer,
  type Answering,
  type Clue,
  type Ranks,
} from './clues'
import { shapedKind } from './tileShapes'
import { guessSpawn } from './spawn'

interface Change {
  /** Gives only the answers that are new. */
  given: Answering
  /** Gives those, and the ones that hold already. */
  answerOf: (clue: Clue) => CollisionAnswer
}

function changeOver(inEffect: CollisionAnswers, given: Answering): Change {
  return { given, answerOf: (clue) => given(clue) ?? inEffect[clue.key] ?? clue.usual }
}

/** Gives the edit that puts answers into effect, for these maps and for the tilesets that they share. */
export function answerEdit(maps: GameMap[], answering: Answering): <Of extends Content>(content: Of) => Of {
  const given = withoutExceptions(maps, answering)
  const inEffect = Object.fromEntries(maps.flatMap((map) => Object.entries(map.collisionAnswers ?? {})))
  const ofTileset = weakMemoize((tileset: Tileset) => answerTileset(tileset, changeOver(inEffect, given)))
  function edit(content: Content): Content {
    if (content.kind === 'tileset') return ofTileset(content)
    if (content.kind !== 'map') return content
    const tilesets = mapKeeping(content.tilesets, (use) => patched(use, { tileset: ofTileset(use.tileset) }))
    return answerMap(content, tilesets, changeOver(content.collisionAnswers ?? {}, given))
  }
  return <Of extends Content>(content: Of) => edit(content) as Of
}

/** The same, for documents whose tiles and objects take properties from their types. */
export function answerEditWithTypes(
  maps: GameMap[],
  answering: Answering,
  typesOf: (content: GameMap | Tileset) => ProjectTypes,
): (content: Content) => Content {
  const edit = answerEdit(
    maps.map((map) => withDefaultsSeen(map, typesOf(map))),
    answering,
  )
  return (content) =>
    content.kind === 'map' || content.kind === 'tileset' ? seeingDefaults(content, typesOf(content), edit) : content
}

/** A layer that is made to collide does so whole, even if its tiles are coins or say `solid = false`. */
function withoutExceptions(maps: GameMap[], answering: Answering): Answering {
  const lifted = new Set<string>()
  for (const map of maps) {
    const now = (clue: Clue): CollisionAnswer => map.collisionAnswers?.[clue.key] ?? clue.usual
    for (const placed of placedLayers(map)) {
      const layer = clueOfLayer(placed)
      if (!collides(answering(layer)) || collides(now(layer))) continue
      for (const clue of itemsOfLayer(placed, map).clues) if (now(clue) === 'none') lifted.add(clue.key)
    }
  }
  return (clue) => answering(clue) ?? (lifted.has(clue.key) ? 'auto' : undefined)
}

/** A tile is often `solid` as well as `oneway`, or deadly. */
const STRONGEST_FIRST = ['hazard', 'ladder', 'oneWay', 'none', 'blocked'] as const

/** What a tile's or an object's clues come to. Shapes that mean nothing do not keep it from colliding with its layer. */
function verdictOn(ranks: Ranks, answerOf: Change['answerOf']): Exclude<CollisionAnswer, 'auto'> | undefined {
  for (const clues of ranks) {
    if (clues.every((clue) => answerOf(clue) === 'auto')) continue
    const answers = clues.filter((clue) => clue.sort !== 'shapes' || answerOf(clue) !== 'none').map(answerOf)
    const verdict = STRONGEST_FIRST.find((answer) => answers.includes(answer))
    if (verdict) return verdict
  }
  return undefined
}

/** `empty` is a mark too: it keeps the tile from colliding with its layer. */
export function markOf(tile: Tile, tileset: Tileset, answerOf: Change['answerOf']): CollisionKind | undefined {
  const ranks = cluesOfTile(tile, tileset)
  const verdict = verdictOn(ranks, answerOf)
  if (verdict === undefined) return undefined
  if (verdict === 'none') return 'empty'
  const isStoodOn = ranks[0]?.map(answerOf).some((answer) => answer === 'blocked' || answer === 'oneWay')
  if (verdict === 'ladder') return isStoodOn ? 'ladderTop' : 'ladder'
  const usesShapes = answerOf(clueOfShapes(tileset)) !== 'none'
  return shapedKind(usesShapes ? tile : { ...tile, shapes: undefined }, tileset, verdict)
}

function answerTileset(tileset: Tileset, { given, answerOf }: Change): Tileset {
  const marked = [...tileset.tiles].flatMap(([key, tile]) => {
    if (!cluesOfTile(tile, tileset).flat().some(given)) return []
    const answered = patched(tile, { collision: markOf(tile, tileset, answerOf) })
    return answered === tile ? [] : [[key, answered] as const]
  })
  return patched(tileset, {
    tiles: marked.length === 0 ? tileset.tiles : new Map([...tileset.tiles, ...marked]),
    ruleSets: tileset.ruleSets && mapKeeping(tileset.ruleSets, (set) => answerValues(set, given)),
  })
}

function answerValues(set: RuleSet, given: Answering): RuleSet {
  const values = mapKeeping(set.values, (value) => {
    const clue = clueOfValue(value, set)
    const answer = given(clue) ?? clue.usual
    return answer === clue.usual ? value : patched(value, { collision: collides(answer) ? answer : undefined })
  })
  return patched(set, { values })
}

function answerMap(map: GameMap, tilesets: GameMap['tilesets'], change: Change): GameMap {
  const answered = new Map(placedLayers(map).map((placed) => [placed.layer.id, answerLayer(placed, map, change)]))
  const changed = mapLayers(patched(map, { tilesets }), (layer) => answered.get(layer.id) ?? layer)
  const recorded = patched(changed, { collisionAnswers: recordOf(map, change) })
  if (changed === map) return recorded
  const topped = { ...recorded, collision: withLadderTops(map, changed) }
  // A spawn that was guessed stands on the floor, which may have come or gone.
  return isEqual(map.spawn, guessSpawn(map)) ? patched(topped, { spawn: guessSpawn(topped) }) : topped
}

function answerLayer(placed: PlacedLayer, map: GameMap, change: Change): Layer {
  const [{ layer }, clue] = [placed, clueOfLayer(placed)]
  const [isGiven, answer] = [change.given(clue) !== undefined, change.answerOf(clue)]
  if (layer.kind === 'tiles' && isGiven)
    return patched(layer, { collides: answer !== 'none', actsAs: collides(answer) ? answer : undefined })
  if (layer.kind !== 'objects') return layer
  const items = itemsOfLayer(placed, map)
  if (!isGiven && !items.clues.some(change.given)) return layer
  const answered = new Map<MapObject, MapObject>()
  items.objects.forEach((object, index) => {
    const ranks = items.ranks[index] ?? []
    if (!isGiven && !ranks.flat().some(change.given)) return
    const collision = collisionOfObject(verdictOn(ranks, change.answerOf), answer)
    if (collision !== object.collision) answered.set(object, { ...object, collision })
  })
  return patched(layer, { objects: mapKeeping(layer.objects, (object) => answered.get(object) ?? object) })
}

/** What the answers make of one object in that layer. */
export function collisionByAnswers(
  object: MapObject,
  layer: PlacedLayer,
  map: GameMap,
  answerOf: Change['answerOf'],
): MapObject['collision'] {
  return collisionOfObject(verdictOn(cluesOfObject(object, map), answerOf), answerOf(clueOfLayer(layer)))
}

function collisionOfObject(own: CollisionAnswer | undefined, ofLayer: CollisionAnswer): MapObject['collision'] {
  if (ofLayer === 'none') return undefined
  const answer = own === undefined || (own === 'blocked' && collides(ofLayer)) ? ofLayer : own
  return collides(answer) ? answer : undefined
}

/** Tile layers and values have their answers in them. A map that was never asked about keeps no record. */
function recordOf(map: GameMap, { given, answerOf }: Change): CollisionAnswers | undefined {
  const before = map.collisionAnswers
  if (!before) return undefined
  const telling = tellingCluesIn([map], given)
    .filter(({ sort }) => sort !== 'tiles' && sort !== 'value')
    .filter((clue) => answerOf(clue) !== 'auto' || clue.usual !== 'auto' || clue.key in before)
  const after = { ...before, ...Object.fromEntries(telling.map((clue) => [clue.key, answerOf(clue)])) }
  return isEqual(before, after) ? before : after
}

/**
 * Games let the player stand on the end of a ladder, without the map having to say so. This paints the tops of the
 * ladders that have come, and wipes those of the ladders that have gone.
 */
function withLadderTops(before: GameMap, after: GameMap): CellGrid {
  if (![before, after].some(hasLadders)) return after.collision
  const unpainted = (map: GameMap): ReturnType<typeof resolveCollision> =>
    resolveCollision({ ...map, collision: EMPTY_GRID })
  const [old, now] = [unpainted(before), unpainted(after)]
  function paintAt(x: number, y: number): number | undefined {
    const [was, is] = [old, now].map((each) => each.at(x, y) === 'ladder' && each.at(x, y - 1) === 'empty')
    if (was === is) return undefined
    const painted = collisionKindOf(cellAt(after.collision, x, y))
    if (is) return painted === undefined ? collisionCode('ladderTop') : undefined
    return painted === 'ladderTop' ? EMPTY : undefined
  }
  return paintChunks(new Set([...old.chunkKeys(), ...now.chunkKeys()]), paintAt, after.collision)
}

/** Those of a rule layer are left as they are painted. */
function hasLadders(map: GameMap): boolean {
  return tellingCluesIn([map]).some(({ sort, answer }) => answer === 'ladder' && sort !== 'value')
}
