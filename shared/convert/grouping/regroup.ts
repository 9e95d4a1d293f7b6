// A run is first placed by its own path. These rules then move it by what its neighbours turned out to be.
import { groupBy } from '../../base/collections'
import { angleInName, turnsSideways } from '../../sprite/directionNames'
import {
  defaultModeOf,
  isPackaging,
  namesAnEffect,
  namesAPhase,
  namesAState,
  namesEffects,
} from '../../sprite/stateNames'
import type { Art } from './runs'
import { keyOf, nameOf, parentKeysOf, parentOf, type Placed, type Trail } from './trail'

export function regroup<Item extends Art>(placed: Placed<Item>[], opened: Trail): Placed<Item>[] {
  return withEffects(withVariants(withDirectionsAbove(placed, opened), opened))
}

/** In `hero/left/walk/` and `hero/up/walk/`, `left` and `up` are no characters. */
function withDirectionsAbove<Item extends Art>(placed: Placed<Item>[], opened: Trail): Placed<Item>[] {
  const families = groupBy(placed, ({ character }) => keyOf(parentOf(character)))
  return [...families.values()].flatMap((runs) => {
    const names = [...new Set(runs.map(({ character }) => nameOf(character)))]
    const areDirections =
      runs.every(({ character, direction }) => character.length > opened.length && direction === undefined) &&
      names.length > 1 &&
      names.every((name) => angleInName(name) !== undefined || turnsSideways(name)) &&
      names.some(turnsSideways)
    if (!areDirections) return runs
    return runs.map(({ character, state, items }): Placed<Item> => {
      return { character: parentOf(character), state, direction: nameOf(character), items }
    })
  })
}

/** In `hero/attack/light/` and `hero/attack/heavy/`, `attack` is no character. */
function withVariants<Item extends Art>(placed: Placed<Item>[], opened: Trail): Placed<Item>[] {
  return [...byCharacter(placed).values()].flatMap((runs) => {
    const [{ character }] = runs
    const name = nameOf(character)
    const areVariants =
      character.length > opened.length &&
      namesAState(name) &&
      runs.every(({ state, direction, asEffect }) => asEffect && direction === undefined && !namesAState(state))
    if (!areVariants) return runs
    return runs.map(({ state, items }) => {
      return { character: parentOf(character), state: isPackaging(state) ? name : `${name} ${state}`, items }
    })
  })
}

/** Folders of frames are effects, each a sprite, where their names say so or where they stand among characters. */
function withEffects<Item extends Art>(placed: Placed<Item>[]): Placed<Item>[] {
  const holdsCharacters = parentKeysOf(placed.map(({ character }) => character))
  return [...byCharacter(placed)].flatMap(([key, runs]) => {
    if (runs.some(({ state }) => defaultModeOf(state) === 'loop' || namesAPhase(state))) return runs
    const areEffects =
      namesEffects(nameOf(runs[0].character)) ||
      runs.every(({ state }) => namesAnEffect(state)) ||
      (holdsCharacters.has(key) && !runs.some(({ direction }) => direction))
    return areEffects ? runs.map((run) => ({ ...run, ...run.asEffect })) : runs
  })
}

export function byCharacter<Item extends Art>(placed: Placed<Item>[]): Map<string, [Placed<Item>, ...Placed<Item>[]]> {
  return groupBy(placed, ({ character }) => keyOf(character))
}
