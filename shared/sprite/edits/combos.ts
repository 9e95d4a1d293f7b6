import type { ComboTest, Sprite } from '../model'

/** Adds it, or replaces the one with its id. */
export function keepCombo(sprite: Sprite, test: ComboTest): Sprite {
  const { combos = [] } = sprite
  const place = combos.findIndex(({ id }) => id === test.id)
  return { ...sprite, combos: place < 0 ? [...combos, test] : combos.with(place, test) }
}

export function removeCombo({ combos: before = [], ...bare }: Sprite, id: string): Sprite {
  const combos = before.filter((test) => test.id !== id)
  return combos.length > 0 ? { ...bare, combos } : bare
}
