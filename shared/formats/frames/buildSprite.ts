import { byId, groupBy } from '../../collections'
import type { Point } from '../../geometry'
import { derivedId } from '../../ids'
import { compareNaturally, foldName } from '../../names'
import { warning, type Problem } from '../../problems'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import type { Animation, Direction, LinkedSource, Pose, Slice, Sprite } from '../../sprite/model'
import { angleInName } from './directionNames'
import type { State } from './groupFrames'
import { defaultModeOf } from './stateNames'

/** A slice that belongs to no sprite yet. Its name is unique in its source. */
export interface Cut extends Omit<Slice, 'id' | 'source'> {
  name: string
  pivot?: Point
}

export function sliceFrom(
  { name, picture, width, height, hash, durationMs }: Cut,
  { id: source }: LinkedSource,
): Slice {
  return {
    id: derivedId('slice', source, name),
    source,
    name,
    picture,
    width,
    height,
    hash,
    ...(durationMs && { durationMs }),
  }
}

/** One animation for each state. A state without directions goes in the first, which the others fall back on. */
export function buildSprite<Item>(source: LinkedSource, states: State<Item>[], cutsOf: (item: Item) => Cut[]): Sprite {
  const directions = directionsIn(states)
  const cuts = states.flatMap((state) => state.directions.flatMap(({ items }) => items.flatMap(cutsOf)))
  const pivot = commonPivot(cuts)

  function poseOf(cut: Cut, { id }: Direction): Pose {
    return { direction: id, slice: sliceFrom(cut, source).id, ...(!pivot && cut.pivot && { pivot: cut.pivot }) }
  }

  function animationOf(state: State<Item>): Animation {
    const lanes = directions.map((direction, index) => {
      const own = state.directions.find(({ name }) => (name ? directionId(name) === direction.id : index === 0))
      return own?.items.flatMap(cutsOf).map((cut) => poseOf(cut, direction)) ?? []
    })
    const id = derivedId('animation', state.name)
    const frames = Array.from({ length: Math.max(...lanes.map(({ length }) => length)) }, (_, index) => ({
      id: derivedId('frame', id, index),
      poses: lanes.flatMap((lane) => lane[index] ?? []),
    }))
    return createAnimation({ id, name: state.name, mode: defaultModeOf(state.name), frames })
  }

  // An atlas's lists may show one frame several times.
  const slices = [...byId(cuts.map((cut) => sliceFrom(cut, source))).values()]
  return createSprite({
    sources: [source],
    slices,
    directions,
    animations: states.map(animationOf),
    ...(pivot && { pivot }),
  })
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

function commonPivot(cuts: Cut[]): Point | undefined {
  const first = cuts[0]?.pivot
  return cuts.every(({ pivot }) => pivot?.x === first?.x && pivot?.y === first?.y) ? first : undefined
}
