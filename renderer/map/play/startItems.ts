import { itemsOf } from '#shared/playtest/actors'
import { gameKeyOf } from '../../rooms/playable'
import { playableOf } from '../playable'
import type { MapTab } from '../view'
import { useStartItems } from './view'

/** Those that the game still has. */
export function startItemsOf(tab: MapTab): string[] {
  const known = itemsOf(playableOf(tab))
  return (useStartItems.getState()[gameKeyOf(tab)] ?? []).filter((item) => known.includes(item))
}
