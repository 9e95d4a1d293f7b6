// A link is imported again at every refresh. What it held last time is not guessed again, so that neither a new
// neighbour nor a better guess cuts up or regroups pictures that have work on them.

import { sortBy } from 'es-toolkit'
import { byId, groupBy, mostCommon } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { compareNaturally, foldName, nameAllocator } from '../../base/names'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { imageNameOf } from '../../sprite/arrangement'
import { DEFAULT_DIRECTION } from '../../sprite/create'
import { posesIn } from '../../sprite/lookup'
import type { LinkedSource, SliceFingerprint, Sprite, StripGrid } from '../../sprite/model'
import { knownFingerprints } from '../../sprite/reconcile/mergeBase'
import type { GroupedSprite, State } from './groupFrames'
import { runKeyOf, type NamedImage } from './runs'

export interface LinkOptions extends ImportOptions {
  strips?: StripGrid[]
  /** By a file's path in its folder, or a frame's name in its atlas. */
  known?: Map<string, KnownImage>
  /** Of all its slices, with those that no animation shows. */
  sliceNames?: Set<string>
}

/** Where an image was last time. */
export interface KnownImage extends KnownCuts {
  state: string
  direction?: string
  /** Its position among the source's images, animation by animation. */
  order: number
}

/** How it was cut. */
export interface KnownCuts {
  cuts: Pick<SliceFingerprint, 'rect' | 'hash'>[]
  /** Of one cut. Only the sprite's own slices tell this and the key. */
  size?: Size
  colorKey?: string
}

export function linkOptionsOf(sprite: Sprite, source: LinkedSource): LinkOptions {
  const { directions = [], animations = [] } = source.seen ?? {}
  const directionNames = new Map(directions.map(({ id, name }) => [id, name]))
  const [fingerprints, slices] = [byId(knownFingerprints(sprite, source)), byId(sprite.slices)]
  const known = new Map<string, KnownImage>()
  for (const animation of animations) {
    for (const pose of posesIn(animation)) {
      const { name, rect, hash } = fingerprints.get(pose.slice) ?? {}
      if (name === undefined) continue
      const [direction, slice] = [directionNames.get(pose.direction), slices.get(pose.slice)]
      const image = known.get(imageNameOf(name)) ?? {
        state: animation.name,
        order: known.size,
        ...(direction !== DEFAULT_DIRECTION.name && { direction }),
        cuts: [],
        ...(slice && { size: { width: slice.width, height: slice.height }, colorKey: slice.picture.colorKey }),
      }
      image.cuts.push({ rect, hash })
      known.set(imageNameOf(name), image)
    }
  }
  const sliceNames = new Set([...fingerprints.values()].flatMap(({ name }) => name ?? []))
  return { ...source.options, known, sliceNames }
}

type Lane<Item> = State<Item>['directions'][number]

interface Guess<Item> {
  character: GroupedSprite<Item>
  state: State<Item>
  lane: Lane<Item>
}

type Place = Pick<KnownImage, 'state' | 'direction' | 'order'>

/** The one character that the known items make, with the new items that belong to it. Without any, the guesses. */
export function keepGrouping<Item extends NamedImage>(
  guessed: GroupedSprite<Item>[],
  items: Item[],
  knownOf: (item: Item) => KnownImage | undefined,
): GroupedSprite<Item>[] {
  const places = new Map<Item, KnownImage>()
  for (const item of items) {
    const place = knownOf(item)
    if (place) places.set(item, place)
  }
  if (places.size === 0) return guessed
  const guesses = new Map<Item, Guess<Item>>()
  for (const character of guessed)
    for (const state of character.states)
      for (const lane of state.directions) for (const item of lane.items) guesses.set(item, { character, state, lane })

  const known = [...places.keys()]
  const main = mostCommon(known.map((item) => guesses.get(item)?.character))
  const laneKeyOf = (item: Item): string => `${places.get(item)?.state}/${places.get(item)?.direction}`
  function facesAsBefore(item: Item): boolean {
    const before = places.get(item)?.direction
    return before === undefined || foldName(before) === foldName(guesses.get(item)?.lane.name ?? '')
  }
  const agrees =
    known.every((item) => guesses.get(item)?.character === main && facesAsBefore(item)) &&
    groupAlike(known, laneKeyOf, (item) => guesses.get(item)?.lane) &&
    groupAlike(
      known,
      (item) => places.get(item)?.state,
      (item) => guesses.get(item)?.state,
    )
  if (main && agrees) return [{ ...main, folders: [] }]

  const [byRun, byLane] = [groupBy(known, runKeyOf), groupBy(known, (item) => guesses.get(item)?.lane)]
  const stateOf = (item: Item): string | undefined => places.get(item)?.state
  const stateNames = new Map(known.map((item) => [guesses.get(item)?.state, stateOf(item)]))
  const unique = nameAllocator([...new Set(known.flatMap((item) => stateOf(item) ?? []))])
  for (const state of main?.states ?? []) if (!stateNames.has(state)) stateNames.set(state, unique(state.name))

  function placeFor(item: Item): Place | undefined {
    const guess = guesses.get(item)
    const beside = places.has(item) ? [item] : (byRun.get(runKeyOf(item)) ?? (guess && byLane.get(guess.lane)) ?? [])
    // Its like have been split into an animation each.
    if (new Set(beside.map(stateOf)).size > 1) return { state: unique(item.name), order: Number.MAX_SAFE_INTEGER }
    if (beside[0]) return places.get(beside[0])
    const state = guess && stateNames.get(guess.state)
    return state === undefined ? undefined : { state, direction: guess?.lane.name, order: Number.MAX_SAFE_INTEGER }
  }

  // A run stays where it was among the runs that were joined to it, and plays in the order of its numbers.
  const runKeyIn = (item: Item, { state }: Place): string => `${state}/${runKeyOf(item)}`
  const runOrders = new Map(Array.from(places, ([item, place]) => [runKeyIn(item, place), place.order]))
  const placed = items.flatMap((item) => {
    const place = placeFor(item)
    return place ? { ...place, item, runOrder: runOrders.get(runKeyIn(item, place)) ?? Number.MAX_SAFE_INTEGER } : []
  })
  const states = Array.from(
    groupBy(sortBy(placed, ['order']), ({ state }) => state),
    ([name, members]): State<Item> => {
      members.sort((a, b) => a.runOrder - b.runOrder || compareNaturally(a.item.name, b.item.name))
      const lanes = [...groupBy(members, ({ direction }) => direction)]
      const directions = lanes.map(([direction, lane]) => ({ name: direction, items: lane.map(({ item }) => item) }))
      return { name, wantedName: name, directions }
    },
  )
  return [{ name: main?.name ?? 'sprite', folders: [], states }]
}

/** Whether two keys sort the items into the same groups. */
function groupAlike<Item>(items: Item[], first: (item: Item) => unknown, second: (item: Item) => unknown): boolean {
  const groups = [...groupBy(items, first).values()]
  const areWhole = groups.every((group) => group.every((item) => second(item) === second(group[0])))
  return areWhole && new Set(groups.map(([item]) => second(item))).size === groups.length
}
