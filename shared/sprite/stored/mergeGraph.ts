import { difference, union } from 'es-toolkit'
import { idsOf } from '../../base/collections'
import { compareCodes } from '../../base/names'
import {
  keepUsed,
  listBy,
  mapVersions,
  mergeDeep,
  mergeValue,
  SIDES,
  withDistinctNames,
  within,
  type MergeContext,
  type Rules,
  type Versions,
} from '../../document/merge'
import { describeEnds, EMPTY_GRAPH, graphOf, isEmptyGraph } from '../graph'
import type { AnimationId, Graph, Sprite, Transition } from '../model'

const USED = {
  animations: ({ start, transitions }: Graph) =>
    [...transitions.flatMap(({ from = [], to }) => [...from, to]), start ?? []].flat(),
  triggers: ({ transitions }: Graph) => transitions.flatMap(({ trigger }) => trigger ?? []),
  parameters: ({ transitions }: Graph) =>
    transitions.flatMap(({ when = [] }) => when.map(({ parameter }) => parameter)),
}

/** A conflict calls a transition by its ends, which only the `sprites` can name. */
export function mergeGraph(sprites: Versions<Sprite>, at: MergeContext): Graph | undefined {
  const animations = [sprites.ours, sprites.theirs, sprites.base].flatMap((sprite) => sprite.animations)
  const nameOf = (transition: Transition): string => describeEnds({ ...sprites.ours, animations }, transition)
  const rules: Rules = {
    transitions: listBy<Transition>(({ id }) => id, mergeDeep, nameOf),
    from: (lists: Versions<AnimationId[] | undefined>, place) =>
      lists.ours && lists.theirs ? mergeIds(lists) : mergeValue(lists, place),
    manual: (lists: Versions<AnimationId[] | undefined>) => (mergeIds(lists).length > 0 ? mergeIds(lists) : undefined),
  }
  // A graph goes when its last row does, which deletes nothing that the other side has added.
  const start = sprites.base.graph?.start
  const graphs = mapVersions(sprites, ({ graph }): Graph => graph ?? { start, ...EMPTY_GRAPH })
  const merged = mergeDeep(graphs, { ...at, rules })
  const graph = { ...merged, transitions: merged.transitions.filter(({ from }) => from?.length !== 0) }

  function inputs<Key extends 'parameters' | 'triggers'>(key: Key): Graph[Key][number][] {
    const lists = mapVersions(graphs, (each): Graph[Key][number][] => each[key])
    const kept = keepUsed<Graph[Key][number]>(graph[key], lists, neededBy(graph, sprites, key), within(at, key))
    return withDistinctNames(kept, lists, within(at, key))
  }
  const whole = { ...graph, parameters: inputs<'parameters'>('parameters'), triggers: inputs<'triggers'>('triggers') }
  return isEmptyGraph(whole) ? undefined : whole
}

/** The ids that it uses, except those that a side was already using without having them. */
export function neededBy(graph: Graph | undefined, sprites: Versions<Sprite>, key: keyof typeof USED): string[] {
  const missing = SIDES.flatMap((side) => {
    const sprite = sprites[side]
    return difference(USED[key](graphOf(sprite)), idsOf(key === 'animations' ? sprite[key] : graphOf(sprite)[key]))
  })
  return difference(USED[key](graph ?? EMPTY_GRAPH), missing)
}

/** As sets: what either side added or removed. */
function mergeIds(versions: Versions<string[] | undefined>): string[] {
  const { base, ours, theirs } = mapVersions(versions, (ids) => ids ?? [])
  const kept = base.filter((id) => ours.includes(id) && theirs.includes(id))
  return [...kept, ...difference(union(ours, theirs), base).toSorted(compareCodes)]
}
