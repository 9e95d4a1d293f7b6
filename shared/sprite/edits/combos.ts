import type { AnimationId, ComboTest, Sprite } from '../model'

export function addComboTest(sprite: Sprite, test: ComboTest): Sprite {
  return withComboTests(sprite, [...(sprite.combos ?? []), test])
}

export function removeComboTest(sprite: Sprite, id: string): Sprite {
  return withComboTests(sprite, sprite.combos?.filter((test) => test.id !== id) ?? [])
}

/** For a part of a sprite: it has those of the whole's tests whose moves are all in it. */
export function withComboTestsWithin(part: Sprite, { combos = [] }: Sprite): Sprite {
  const has = (move: string): boolean => part.animations.some(({ id }) => id === move)
  return withComboTests(
    part,
    combos.filter(({ moves }) => moves.every(has)),
  )
}

/** Has them play other animations. Moves in a row that have become one animation are played once. */
export function withMovesMapped(sprite: Sprite, map: (id: AnimationId) => AnimationId): Sprite {
  const mapped = (moves: AnimationId[]): AnimationId[] =>
    moves.flatMap((move, index) => {
      const before = moves[index - 1] ?? move
      return before !== move && map(before) === map(move) ? [] : map(move)
    })
  return withComboTests(sprite, sprite.combos?.map((test) => ({ ...test, moves: mapped(test.moves) })) ?? [])
}

function withComboTests({ combos: _combos, ...bare }: Sprite, combos: ComboTest[]): Sprite {
  return combos.length > 0 ? { ...bare, combos } : bare
}
