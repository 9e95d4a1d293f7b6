// A first answer for each clue in a map. `bench/collision` measures it against the code of real games.

import type { CollisionAnswer } from '../../../base/collisionAnswers'
import { boundsOfPoints, union } from '../../../base/geometry'
import { countCells } from '../../../map/bulkCells'
import { cellAt, forEachCell } from '../../../map/cellGrid'
import { floorsOutside } from '../../../map/compile/bakeObjects'
import { mapLayers } from '../../../map/layers'
import type { GameMap, MapObject, ObjectLayer, TileLayer } from '../../../map/model'
import { refuseHugeColliders } from '../../hugeInput'
import { labelOf, type Notes } from '../../notes'
import { wholeChunks } from '../chunks'
import { answerEdit } from './answers'
import {
  clueOfLayer,
  cluesOfObject,
  cluesOfTile,
  collides,
  tellingCluesIn,
  itemsOfLayer,
  type Clue,
  type Ranks,
  type LayerItems,
} from './clues'
import { noteLevelSlopes } from './markTiles'
import { isScenery, layerRoles, type LayerRole, type Meaning } from './meanings'
import { guessSpawn, worldOutline } from './spawn'

/** A layer that is not empty. */
interface Candidate<Of extends TileLayer | ObjectLayer = TileLayer | ObjectLayer> extends LayerRole<Of> {
  items: LayerItems
}

/** Gives a map that has no collision yet our guess at it, and a spawn. */
export function guessCollision(imported: GameMap, notes: Notes): GameMap {
  const bare = mapLayers(imported, (layer) => (layer.kind === 'tiles' ? { ...layer, collides: true } : layer))
  const map = { ...bare, collisionAnswers: {} }
  const guesses = new Guesses(map)
  const guessed = grownToFloors(answerEdit([map], (clue) => guesses.of(clue))(map))
  refuseHugeColliders(guessed, notes.file)
  for (const { object } of floorsOutside(guessed)) notes.add('tiled.collisionOutside', labelOf(object))
  for (const { tileset } of guessed.tilesets) noteLevelSlopes(tileset, notes)
  return { ...guessed, spawn: guessSpawn(guessed, notes) }
}

/** In cells. An object that is farther off is a stray, and would make every export huge. */
const LONGEST_GROWN_SIDE = 4096

/** An infinite map has no edge, so it takes in the floors and walls that lie beyond its tiles. */
function grownToFloors(map: GameMap): GameMap {
  const beyond = map.infinite && !map.orientation ? floorsOutside(map) : []
  const bounds = beyond.map(({ cells }) => wholeChunks(cells)).reduce(union, map.bounds)
  return beyond.length > 0 && Math.max(bounds.width, bounds.height) <= LONGEST_GROWN_SIDE ? { ...map, bounds } : map
}

/** For a map whose rule layers hold its collision: its objects may be asked about, but only spikes and the like are guessed. */
export function guessHazards(map: GameMap): GameMap {
  const ofObjects = layerRoles(map).flatMap((each) =>
    each.layer.kind === 'objects' ? itemsOfLayer(each, map).clues : [],
  )
  const named = ofObjects.filter(({ usual }) => collides(usual))
  const asked: GameMap = { ...map, collisionAnswers: Object.fromEntries(named.map(({ key }) => [key, 'auto'])) }
  return named.some(isHazardClass)
    ? answerEdit([asked], (clue) => (isHazardClass(clue) ? 'hazard' : undefined))(asked)
    : asked
}

const isHazardClass = ({ sort, usual }: Clue): boolean => sort === 'class' && usual === 'hazard'

const STATED: Partial<Record<Meaning, CollisionAnswer>> = {
  collision: 'blocked',
  oneWay: 'oneWay',
  ladder: 'ladder',
  hazard: 'hazard',
}

const isAmong = (meaning: Meaning | undefined, ...meanings: Meaning[]): boolean =>
  meaning !== undefined && meanings.includes(meaning)
const stops = (answer: CollisionAnswer): boolean => answer === 'blocked' || answer === 'oneWay'

/** From the plainest evidence to the vaguest, which counts only while nothing stops the player. */
class Guesses {
  readonly #byKey = new Map<string, CollisionAnswer>()
  readonly #tiles: Candidate<TileLayer>[]
  readonly #objects: Candidate<ObjectLayer>[]

  constructor(private readonly map: GameMap) {
    const layers = layerRoles(map)
      .map((each) => ({ ...each, items: itemsOfLayer(each, map) }))
      .filter(({ items }) => items.ranks.length > 0)
    this.#tiles = layers.filter((each): each is Candidate<TileLayer> => each.layer.kind === 'tiles')
    this.#objects = layers.filter((each): each is Candidate<ObjectLayer> => each.layer.kind === 'objects')
    for (const { key, answer } of tellingCluesIn([map])) this.#byKey.set(key, answer)

    this.#guessPlatforms()
    this.#guessObjectLayers()
    this.#guessTileLayers()
    for (const lastResort of [this.#looseObjects, this.#unnamedGround, this.#props])
      if (!this.#all().some((each) => this.#isSolid(each))) lastResort()
  }

  of(clue: Clue): CollisionAnswer {
    return this.#byKey.get(clue.key) ?? clue.usual
  }

  #all(): Candidate[] {
    return [...this.#tiles, ...this.#objects]
  }

  #set(layer: Candidate, answer: CollisionAnswer): void {
    this.#byKey.set(clueOfLayer(layer).key, answer)
  }

  #isSolid(layer: Candidate): boolean {
    const answer = this.of(clueOfLayer(layer))
    return answer === 'auto' ? layer.items.clues.some((clue) => stops(this.of(clue))) : stops(answer)
  }

  /** Whether some of its items are said to be solid, which implies that the rest are not. Slopes imply nothing. */
  #singlesOut({ items }: Candidate): boolean {
    const isSaid = (clue: Clue): boolean => clue.sort !== 'shapes' && isAmong(clue.meaning, 'collision', 'wall')
    return items.clues.some(isSaid)
  }

  /** A "platform" that is taller than it is wide is a wall. Outside a solid layer, it is more likely a moving one. */
  #guessPlatforms(): void {
    // A tileset may be shared, so what its tiles are called means the same in every map.
    const ofTiles = this.map.tilesets.flatMap(({ tileset }) =>
      [...tileset.tiles.values()].flatMap((tile) => cluesOfTile(tile, tileset).flat()),
    )
    const settled = new Set(ofTiles.map(({ key }) => key))
    const uses = this.#objects.flatMap((layer) =>
      ownCluesMeaning(layer, 'platform').flatMap((use) => (settled.has(use.key) ? [] : { ...use, role: layer.role })),
    )
    for (const { key } of uses) this.#byKey.set(key, 'auto')
    for (const { key, role } of uses) if (namesSolidObjects(role)) this.#byKey.set(key, 'oneWay')
    for (const { key, object } of uses) if (isTall(object, this.map)) this.#byKey.set(key, 'blocked')
  }

  #guessObjectLayers(): void {
    const hasGround = this.#objects.some(({ role }) => namesSolidObjects(role))
    for (const each of this.#objects) {
      const { role, layer, items } = each
      const stated = role && STATED[role]
      if (stated) this.#set(each, stated)
      else if (namesSolidObjects(role) || (role === 'prop' && hasGround && layer.objects.every(isBareShape))) {
        const isSilent = (object: MapObject): boolean =>
          cluesOfObject(object, this.map).every((clues) => clues.every((clue) => this.of(clue) === 'auto'))
        if (!this.#singlesOut(each) || layer.objects.filter(isSilent).some(isBareShape)) this.#set(each, 'blocked')
      } else if (isScenery(role) || role === 'pickup') {
        const marks = items.clues.filter((clue) => collides(this.of(clue)))
        if (marks.some(({ sort }) => isScenery(role) || sort === 'shapes')) this.#set(each, 'none')
      }
    }
  }

  #guessTileLayers(): void {
    const inPlay = this.#tiles.filter(({ role }) => !isScenery(role) && role !== 'pickup')
    for (const each of this.#tiles) {
      const stated = each.role && STATED[each.role]
      const isOnlyBackdrop = each.role === 'backdrop' && this.#tiles.length === 1
      if (!inPlay.includes(each) && !isOnlyBackdrop) this.#set(each, 'none')
      else if (stated && (stated !== 'blocked' || !this.#singlesOut(each))) this.#set(each, stated)
    }
    const isExplicit =
      inPlay.some(({ role }) => role === 'collision') ||
      this.#objects.some((each) => namesSolidObjects(each.role) && each.role !== 'wall' && this.#isSolid(each)) ||
      this.#objects.some((each) => each.role === 'wall' && !/bound/i.test(each.layer.name) && this.#isSolid(each))
    if (!isExplicit) this.#guessByVagueNames(inPlay)

    const overhead = inPlay.filter(({ role }) => role === 'overhead')
    if (this.#all().some((each) => each.role !== 'overhead' && this.#isSolid(each)))
      for (const each of overhead) if (this.#isSolid(each)) this.#set(each, 'none')
  }

  #guessByVagueNames(inPlay: Candidate<TileLayer>[]): void {
    const hasShapes = (ranks: Ranks): boolean => ranks.flat().some(({ sort }) => sort === 'shapes')
    const isShaped = ({ items }: Candidate): boolean => items.ranks.filter(hasShapes).length >= items.ranks.length / 2
    const unmarked = inPlay.filter((each) => !this.#singlesOut(each) && !isShaped(each))
    const walls = inPlay.filter(({ role }) => role === 'wall').map(({ layer }) => layer)
    const goesByProperties = inPlay.some((each) => this.#singlesOut(each))
    const grounds = unmarked.filter(
      ({ role, layer }) =>
        isAmong(role, 'platform', 'ground') && !goesByProperties && isSeenFromTheSide(layer, walls, this.map),
    )
    for (const each of unmarked)
      if (isAmong(each.role, 'wall', 'slope') || grounds.includes(each)) this.#set(each, 'blocked')

    // A game that collides by shapes has them on its ground, so these are the hitboxes of other things.
    if (grounds.length === 0 || grounds.some(({ items }) => items.ranks.some(hasShapes))) return
    for (const each of this.#all()) {
      const marks = each.items.clues.filter((clue) => collides(this.of(clue)))
      const hasOnlyShapes = marks.length > 0 && marks.every(({ sort }) => sort === 'shapes')
      if (hasOnlyShapes && each.role === undefined) this.#set(each, 'none')
    }
  }

  /** Objects that are called platforms or ground wherever they are, or else a layer of many bare boxes. */
  readonly #looseObjects = (): void => {
    const inPlay = this.#objects.filter(({ role }) => role === undefined)
    const named = inPlay.flatMap((layer) => ownCluesMeaning(layer, 'platform', 'ground'))
    for (const { key } of named) this.#byKey.set(key, 'blocked')
    for (const each of named.length === 0 ? inPlay : [])
      if (each.layer.objects.filter(isBareShape).length >= MANY_BOXES) this.#set(each, 'blocked')
  }

  /** The fullest layer that looks like a platformer's level. */
  readonly #unnamedGround = (): void => {
    const [fullest] = this.#tiles
      .filter(({ role }) => role === undefined || role === 'overhead')
      .map((each) => ({ each, count: countCells(each.layer.cells), share: shareOf(each.layer, this.map) }))
      .filter(({ count, share }) => count >= MANY_CELLS && share <= MAX_LEVEL_SHARE)
      .sort((a, b) => b.count - a.count)
    if (fullest && !this.map.orientation && !this.#hasFloor()) this.#set(fullest.each, 'blocked')
  }

  /** Trees and houses, on a floor seen from above. */
  readonly #props = (): void => {
    for (const each of this.#hasFloor() ? this.#tiles : []) if (each.role === 'prop') this.#set(each, 'blocked')
  }

  #hasFloor(): boolean {
    return this.#tiles.some(({ role, layer }) => !isScenery(role) && shareOf(layer, this.map) > MAX_GROUND_SHARE)
  }
}

const MANY_BOXES = 5
const MANY_CELLS = 40
/** A "ground" that covers more of the map than this is a floor seen from above. */
const MAX_GROUND_SHARE = 0.7
/** The same, for a layer whose name says nothing. */
const MAX_LEVEL_SHARE = 0.5

/** What objects themselves are called, and not their tiles. */
function ownCluesMeaning({ items }: Candidate, ...meanings: Meaning[]): { key: string; object: MapObject }[] {
  const isMeant = ({ meaning }: Clue): boolean => isAmong(meaning, ...meanings)
  if (!items.clues.some(isMeant)) return []
  return items.objects.flatMap((object, index) =>
    (items.ranks[index] ?? [])
      .slice(0, 2)
      .flat()
      .filter(isMeant)
      .map(({ key }) => ({ key, object })),
  )
}

function namesSolidObjects(role: Meaning | undefined): boolean {
  return isAmong(role, 'collision', 'oneWay', 'wall', 'slope', 'platform', 'ground')
}

function isBareShape({ name, type, shape, width }: MapObject): boolean {
  return name === '' && !type && (shape.kind === 'polygon' || (shape.kind === 'rectangle' && width > 0))
}

function isTall(object: MapObject, map: GameMap): boolean {
  const { width, height } = boundsOfPoints(worldOutline(object, { x: 0, y: 0 }, map)?.points ?? [])
  return height > width && height > map.tileHeight
}

/** Ground that is stood on has open sky over it. A floor seen from above fills the map, or ends at walls. */
function isSeenFromTheSide(layer: TileLayer, walls: TileLayer[], map: GameMap): boolean {
  if (map.orientation || shareOf(layer, map) > MAX_GROUND_SHARE) return false
  // How many of its tops have nothing over them, and how many a wall or the map's edge.
  let [open, closed] = [0, 0]
  forEachCell(layer.cells, (_, x, y) => {
    if (cellAt(layer.cells, x, y - 1)) return
    if (y === map.bounds.y || walls.some((wall) => cellAt(wall.cells, x, y - 1) || cellAt(wall.cells, x, y))) closed++
    else open++
  })
  return open > closed
}

/** Of the map's cells. */
function shareOf({ cells }: TileLayer, { bounds }: GameMap): number {
  return countCells(cells) / (bounds.width * bounds.height)
}
