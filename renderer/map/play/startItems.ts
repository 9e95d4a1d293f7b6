import { itemsOf } from '#shared/playtest/actors'
import { playableOf } from '../playable'
import type { MapTab } from '../view'
import { gameKeyOf, useStartItems } from './view'

/** Those that the game still has. */
export function startItemsOf(tab: MapTab): string[] {
  const known = itemsOf(playableOf(tab))
  return (useStartItems.getState()[gameKeyOf(tab)] ?? []).filter((item) => known.includes(item))
}
