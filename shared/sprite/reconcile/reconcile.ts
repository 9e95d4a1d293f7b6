import { byId } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { uniqueName } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import { posesIn, slicesShownBy } from '../lookup'
import type { Animation, Direction, Slice, SliceId, Source, Sprite, Stray } from '../model'
import { idClaimer, type ClaimId } from './adoptIds'
import { growAnimation } from './growAnimation'
import { mergeAnimation, type Homeless, type MergedAnimation } from './mergeAnimation'
import { readAgain, type Reading } from './readAgain'
import { restoreStrays } from './restoreStrays'
import { seenIn, traceOf } from './seen'
import { withStrays } from './strays'
import { isSame, mergeFields, mergeList, mergeOrder, mergeValue } from './threeWay'

export interface Reconciled {
  /** The very same object when the source changed nothing in it. */
  sprite: Sprite
  /** The guesses that this merge had to make. Strays are in the sprite. */
  problems: Problem[]
}

/**
 * Merges a fresh import of one source into a sprite, three ways: what differs from the source as it was last seen is
 * the designer's work if it is in the sprite, and the artist's if it is in `fresh`.
 */
export function reconcile(sprite: Sprite, source: Source, fresh: Sprite): Reconciled {
  const claim = idClaimer(sprite)
  const reading = readAgain(sprite, source, fresh, claim)
  const { base, theirs } = reading
  const offered = mergeDirections(sprite, reading)
  const merged = mergeAnimations(sprite, source, reading, offered)
  const animations = merged.map(({ animation }) => growAnimation(animation, reading, claim))
  const strays = [
    ...(sprite.strays ?? []),
    ...merged.flatMap(({ homeless }) => straysOf(homeless, sprite, source, claim)),
  ]
  const slices = mergeSlices(sprite, source, reading, animations)
  const directions = keptDirections(offered, sprite, reading, animations)
  const pivot = mergeValue({ base: base.pivot, ours: sprite.pivot, theirs: theirs.pivot })

  const joined = withStrays({ ...sprite, slices, directions, pivot, animations }, strays)
  const result = withoutVanished(restoreStrays(joined, reading), reading)
  if (isSame(result, sprite)) return { sprite, problems: [] }

  const seen = seenIn({
    ...theirs,
    animations: worthRemembering(theirs.animations, sprite, result),
    slices: reading.slices,
  })
  const sources = sprite.sources.map((each) => (each.id === source.id ? { ...each, seen } : each))
  return { sprite: { ...result, sources }, problems: guessWarnings(reading.guessed, slices) }
}

function mergeDirections(sprite: Sprite, { base, theirs }: Reading): Direction[] {
  // Those that have left the source are offered still, until it is known whether anything faces them.
  const left = base.directions.filter(({ id }) => !theirs.directions.some((other) => other.id === id))
  const lists = { base: base.directions, ours: sprite.directions, theirs: [...theirs.directions, ...left] }
  return mergeList(lists, (versions) => mergeFields(versions, ['name', 'angle', 'mirrorOf']))
}

function keptDirections(
  offered: Direction[],
  sprite: Sprite,
  { base, theirs }: Reading,
  animations: Animation[],
): Direction[] {
  const faced = new Set(animations.flatMap(posesIn).map(({ direction }) => direction))
  const [ours, current] = [byId(sprite.directions), byId(theirs.directions)]
  const kept = offered.filter((direction) => {
    const { id, mirrorOf } = direction
    if (faced.has(id) || offered.some((other) => other.mirrorOf === id)) return true
    if (!ours.has(id)) return mirrorOf !== undefined
    return current.has(id) || !base.directions.some((old) => isSame(old, direction))
  })
  const ids = byId(kept)
  const whole = kept.map(({ mirrorOf, ...rest }) => (mirrorOf && ids.has(mirrorOf) ? { ...rest, mirrorOf } : rest))
  return whole.length > 0 ? withUniqueNames(whole, sprite.directions) : sprite.directions
}

function mergeAnimations(sprite: Sprite, source: Source, reading: Reading, directions: Direction[]): MergedAnimation[] {
  const present = byId(reading.slices)
  const gone = new Set(
    sprite.slices.filter((slice) => slice.source === source.id && !present.has(slice.id)).map(({ id }) => id),
  )
  const context = { gone, directions: directions.map(({ id }) => id) }
  const lists = { base: reading.base.animations, ours: sprite.animations, theirs: reading.theirs.animations }
  const [bases, ours, theirs] = [byId(lists.base), byId(lists.ours), byId(lists.theirs)]
  // With no record of the source, only new pictures show that an animation is new rather than deleted.
  const isWelcome = (animation: Animation): boolean =>
    !source.partial && (source.seen !== undefined || posesIn(animation).every(({ slice }) => reading.added.has(slice)))

  const merged = mergeOrder(lists).flatMap((id) => {
    const [our, their] = [ours.get(id), theirs.get(id)]
    const settings = our ?? (their && isWelcome(their) ? their : undefined)
    if (!settings) return []
    const empty = { ...settings, frames: [], notifies: [] }
    return mergeAnimation({ base: bases.get(id) ?? empty, ours: our ?? empty, theirs: their ?? empty }, context)
  })
  const named = withUniqueNames(
    merged.map(({ animation }) => animation),
    sprite.animations,
  )
  return merged.map((each, index) => ({ ...each, animation: named[index] ?? each.animation }))
}

/** A name that the source brings gives way to one that the sprite already has. */
function withUniqueNames<Item extends { id: string; name: string }>(items: Item[], before: Item[]): Item[] {
  const olds = byId(before)
  const isSettled = ({ id, name }: Item): boolean => olds.get(id)?.name === name
  const taken = items.filter(isSettled).map(({ name }) => name)
  return items.map((item) => {
    if (isSettled(item)) return item
    const name = uniqueName(item.name, taken)
    taken.push(name)
    return { ...item, name }
  })
}

function straysOf(homeless: Homeless[], sprite: Sprite, source: Source, claim: ClaimId): Stray[] {
  return homeless.map((each) => {
    const slices = sprite.slices.filter(({ id }) => each.frame.poses.some(({ slice }) => slice === id)).map(traceOf)
    return { id: claim(derivedId('stray', each.animation, each.frame.id)), source: source.id, ...each, slices }
  })
}

/** A new slice joins if it is shown, or if it belongs to no animation that the designer did without. */
function mergeSlices(sprite: Sprite, source: Source, reading: Reading, animations: Animation[]): Slice[] {
  const [ours, fresh] = [byId(sprite.slices), byId(reading.slices)]
  const [shown, animated] = [slicesShownIn(animations), slicesShownIn(reading.theirs.animations)]
  const isSpare = (id: SliceId): boolean => !source.partial && reading.added.has(id) && !animated.has(id)
  const theirs = reading.slices.filter(
    ({ id }) => ours.has(id) || shown.has(id) || reading.returned.has(id) || isSpare(id),
  )
  return mergeOrder({ base: [], ours: sprite.slices, theirs }).flatMap((id) => {
    const [our, their] = [ours.get(id), fresh.get(id)]
    if (our && our.source !== source.id) return our
    return their ? { ...(our?.name !== undefined && { name: our.name }), ...their } : []
  })
}

function slicesShownIn(animations: Animation[]): Set<SliceId> {
  return new Set(animations.flatMap(slicesShownBy))
}

/** An animation that left the source goes too, unless something of the designer's is waiting for its return. */
function withoutVanished(sprite: Sprite, { theirs }: Reading): Sprite {
  const isVanished = (animation: Animation): boolean =>
    animation.frames.length === 0 &&
    theirs.animations.some((their) => isSame(their, animation)) &&
    !sprite.strays?.some((stray) => stray.animation === animation.id)
  return { ...sprite, animations: sprite.animations.filter((animation) => !isVanished(animation)) }
}

/** Forgets the animations that went with their source, so that they count as new if they return. */
function worthRemembering(animations: Animation[], before: Sprite, after: Sprite): Animation[] {
  const [had, has] = [byId(before.animations), byId(after.animations)]
  return animations.filter(({ id }) => has.has(id) || !had.has(id))
}

function guessWarnings(guessed: Slice[], kept: Slice[]): Problem[] {
  return guessed
    .filter((slice) => kept.some(({ id }) => id === slice.id))
    .map(({ name, picture: { file, rect } }) =>
      warning(file, 'import.linkGuessed', { picture: name ?? `(${rect?.x}, ${rect?.y})` }),
    )
}
