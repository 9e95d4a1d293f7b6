import { mapValues, unionBy } from 'es-toolkit'
import { byId, idsOf } from '../../base/collections'
import { derivedId, newId } from '../../base/ids'
import { findNamed } from '../../base/names'
import { patched } from '../../base/patching'
import { isSame } from '../../document/merge'
import { DEFAULT_DIRECTION } from '../create'
import { sourcesOf } from '../graph'
import { inheritedPivot, mapPoses } from '../lookup'
import type { Attachment, Direction, Graph, Parameter, Source, Sprite, Trigger } from '../model'
import { withAllFingerprints } from '../reconcile/mergeBase'
import { addAnimation } from './animations'
import { withStatesMapped } from './graph'

/** Adds all of another sprite's animations, each still linked to its own source, with the work that goes with them. */
export function mergeInto(target: Sprite, other: Sprite): Sprite {
  const { directions, directionIds } = mergedDirections(target, other)
  // Importers derive ids from names, so two characters' `idle` have the same. Parts of one import keep theirs alike.
  const origin = other.sources.map(({ id, path }) => id + path).join()
  const salts = [undefined, origin]
  const fitting = salts
    .map((salt) => withOtherIds(other, directionIds, salt))
    .find((each, index) => fits(target, each, index === 0))
  const added = fitting ?? withOtherIds(other, directionIds, newId())

  const [sources, slices] = [byId(target.sources), byId(target.slices)]
  const joined = patched(target, {
    directions,
    sources: [...target.sources, ...added.sources.filter(({ id }) => !sources.has(id))],
    slices: [...target.slices, ...added.slices.filter(({ id }) => !slices.has(id))],
    strays: unionOrNone(target.strays, added.strays, ({ id }) => id),
    reviews: unionOrNone(target.reviews, added.reviews, ({ id }) => id),
    attachments: unionOrNone(target.attachments, added.attachments, ({ socket }) => socket),
    graph: mergedGraph(target, added),
    combos: unionOrNone(target.combos, added.combos, ({ id }) => id),
    typesFile: target.typesFile ?? added.typesFile,
  })
  const keepsPivots = isSame(target.pivot, added.pivot)
  return added.animations
    .map((each) => (keepsPivots ? each : mapPoses(each, (pose) => ({ pivot: inheritedPivot(added, pose), ...pose }))))
    .reduce((sprite, animation) => addAnimation(sprite, animation), joined)
}

/** What the two have each in its own way, though one sprite can have it in only one. */
export function mergeClashOf(target: Sprite, other: Sprite): 'types' | 'palette' | 'attachment' | undefined {
  if (target.typesFile && other.typesFile && target.typesFile !== other.typesFile) return 'types'
  if (!isSame(target.palette, other.palette)) return 'palette'
  const isRival = (own: Attachment): boolean =>
    other.attachments?.some(({ socket, file }) => socket === own.socket && file !== own.file) ?? false
  return target.attachments?.some(isRival) ? 'attachment' : undefined
}

function unionOrNone<Of>(
  own: Of[] | undefined,
  added: Of[] | undefined,
  keyOf: (item: Of) => string,
): Of[] | undefined {
  return added ? unionBy(own ?? [], added, keyOf) : own
}

/** Inputs go by name. What left any of the other's animations goes on leaving only those. */
export function mergedGraph({ graph: own }: Sprite, other: Sprite): Graph | undefined {
  if (!other.graph) return own
  const inputIds = new Map<string, string>()
  function mergedInputs<Of extends Parameter | Trigger>(inputs: Of[] = [], added: Of[] = []): Of[] {
    const all = [...inputs]
    for (const input of added) {
      const namesake = findNamed(inputs, input.name)
      const id = namesake?.id ?? (idsOf(inputs).includes(input.id) ? newId() : input.id)
      inputIds.set(input.id, id)
      if (!namesake) all.push({ ...input, id })
    }
    return all
  }
  const parameters = mergedInputs(own?.parameters, other.graph.parameters)
  const triggers = mergedInputs(own?.triggers, other.graph.triggers)
  const inputId = (id: string): string => inputIds.get(id) ?? id
  const transitions = other.graph.transitions
    .map((each) => ({
      ...each,
      id: newId(),
      from: sourcesOf(other, each),
      trigger: each.trigger && inputId(each.trigger),
      when: each.when?.map((condition) => ({ ...condition, parameter: inputId(condition.parameter) })),
    }))
    .filter(({ from }) => from.length > 0)
  return {
    ...(own ?? other.graph),
    parameters,
    triggers,
    transitions: [...(own?.transitions ?? []), ...transitions],
    manual: unionOrNone(own?.manual, other.graph.manual, (id) => id),
  }
}

/** Whether ids that the two have in common mean the same things. */
function fits(target: Sprite, other: Sprite, mustShare: boolean): boolean {
  const [sources, animations] = [byId(target.sources), byId(target.animations)]
  const isAlike = ({ id, path, seen }: Source): boolean => {
    const own = sources.get(id)
    return own ? own.path === path && isSame(own.seen, seen) : !mustShare
  }
  return other.sources.every(isAlike) && !other.animations.some(({ id }) => animations.has(id))
}

/** Directions go by name, and a sprite that has none takes the other's first. */
function mergedDirections(
  target: Sprite,
  other: Sprite,
): { directions: Direction[]; directionIds: Map<string, string> } {
  const isPlain = ({ directions }: Sprite): boolean =>
    directions.length === 1 && directions[0]?.name === DEFAULT_DIRECTION.name
  const [first = DEFAULT_DIRECTION] = target.directions
  const directions = isPlain(target)
    ? [{ ...other.directions[0], id: first.id, name: other.directions[0]?.name ?? first.name }]
    : [...target.directions]
  const directionIds = new Map<string, string>()
  for (const direction of other.directions) {
    const own = isPlain(other) ? first : findNamed(directions, direction.name)
    const id = own?.id ?? (directions.some((each) => each.id === direction.id) ? newId() : direction.id)
    directionIds.set(direction.id, id)
    if (!own) directions.push({ ...direction, id })
  }
  const own = byId(isPlain(target) ? [] : target.directions)
  const withMirror = (direction: Direction): Direction =>
    direction.mirrorOf && !own.has(direction.id)
      ? { ...direction, mirrorOf: directionIds.get(direction.mirrorOf) }
      : direction
  return { directions: directions.map(withMirror), directionIds }
}

/** Rewrites the directions' ids and, with a `salt`, all others, in the merge base too. */
function withOtherIds(sprite: Sprite, directionIds: Map<string, string>, salt: string | undefined): Sprite {
  const ID_KEYS = [
    'id',
    'source',
    'slice',
    'direction',
    'mirrorOf',
    'animation',
    'frame',
    'lastFrame',
    'after',
    'moves',
  ]
  const otherId = (id: string): string => directionIds.get(id) ?? (salt === undefined ? id : derivedId(salt, id))
  function rewritten(value: unknown, key: string): unknown {
    if (typeof value === 'string' && ID_KEYS.includes(key)) return otherId(value)
    // An effect's `animation` is a name in another sprite.
    if (typeof value !== 'object' || value === null || key === 'payload' || key === 'effect') return value
    return Array.isArray(value)
      ? value.map((item) => rewritten(item, key))
      : mapValues(value as Record<string, unknown>, rewritten)
  }
  const { sources, slices, animations, strays, reviews, combos } = withAllFingerprints(sprite)
  const parts = rewritten({ sources, slices, animations, strays, reviews, combos }, '') as Partial<Sprite>
  return { ...withStatesMapped(sprite, otherId), ...parts }
}
