import { byId, groupBy } from '../../base/collections'
import type { Point } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { compareNaturally, foldName } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import { angleInName } from '../../sprite/angles'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import { posesByFrame } from '../../sprite/lookup'
import type { Animation, Direction, LinkedSource, Pose, Slice, Sprite } from '../../sprite/model'
import { defaultModeOf } from '../../sprite/stateNames'
import type { State } from './groupFrames'

/** A slice that belongs to no sprite yet. Its name is unique in its source. */
export interface SliceDraft extends Omit<Slice, 'id' | 'source'> {
  name: string
  pivot?: Point
}

interface Shown {
  slice: Slice
  pivot: Point | undefined
}

export function sliceFrom(draft: SliceDraft, { id: source }: LinkedSource): Slice {
  const { name, picture, width, height, hash, durationMs } = draft
  const id = derivedId('slice', source, name)
  return { id, source, name, picture, width, height, hash, ...(durationMs && { durationMs }) }
}

/** One animation for each state. A state without directions goes in the first, which the others fall back on. */
export function buildSprite<Item>(
  source: LinkedSource,
  states: State<Item>[],
  slicesOf: (item: Item) => SliceDraft[],
): Sprite {
  const directions = directionsIn(states)
  const sliced = (draft: SliceDraft): Shown => ({ slice: sliceFrom(draft, source), pivot: draft.pivot })
  const shownIn = new Map(
    states.flatMap((state) => state.directions).map((lane) => [lane, lane.items.flatMap(slicesOf).map(sliced)]),
  )
  const shown = [...shownIn.values()].flat()
  const pivot = commonPivot(shown)

  function poseOf({ slice, pivot: own }: Shown, { id }: Direction): Pose {
    return { direction: id, slice: slice.id, ...(!pivot && own && { pivot: own }) }
  }

  function animationOf(state: State<Item>): Animation {
    const lanes = directions.map((direction, index) => {
      const own = state.directions.find(({ name }) => (name ? directionId(name) === direction.id : index === 0))
      return (own && shownIn.get(own))?.map((each) => poseOf(each, direction)) ?? []
    })
    const id = derivedId('animation', state.name)
    const frames = posesByFrame(lanes).map((poses, index) => ({ id: derivedId('frame', id, index), poses }))
    return createAnimation({ id, name: state.name, mode: defaultModeOf(state.name), frames })
  }

  // An atlas's lists may show one frame several times.
  const slices = [...byId(shown.map(({ slice }) => slice)).values()]
  const animations = states.map(animationOf)
  return createSprite({ sources: [source], slices, directions, animations, ...(pivot && { pivot }) })
}

export function renamingWarnings(states: State<unknown>[], file: string): Problem[] {
  return states
    .filter(({ name, wantedName }) => name !== wantedName)
    .map(({ name, wantedName }) => warning(file, 'import.folderRenamed', { name, wantedName }))
}

function directionsIn(states: State<unknown>[]): Direction[] {
  const names = states.flatMap(({ directions }) => directions.flatMap(({ name }) => name ?? []))
  if (names.length === 0) return [DEFAULT_DIRECTION]
  return Array.from(groupBy(names.sort(compareNaturally), directionId), ([id, [name]]) => {
    const angle = angleInName(name)
    return { id, name, ...(angle !== undefined && { angle }) }
  })
}

function directionId(name: string): string {
  return derivedId('direction', foldName(name))
}

function commonPivot(shown: Shown[]): Point | undefined {
  const first = shown[0]?.pivot
  return shown.every(({ pivot }) => pivot?.x === first?.x && pivot?.y === first?.y) ? first : undefined
}
