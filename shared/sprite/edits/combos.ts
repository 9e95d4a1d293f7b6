import type { ComboTest, Sprite } from '../model'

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

function withComboTests({ combos: _combos, ...bare }: Sprite, combos: ComboTest[]): Sprite {
  return combos.length > 0 ? { ...bare, combos } : bare
}
