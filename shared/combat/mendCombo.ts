import { changeHitData } from '../sprite/edits/hits'
import type { Sprite } from '../sprite/model'
import { msOfTicks } from '../sprite/ticks'
import { withPayload } from '../types/resolve'
import type { ComboPlay } from './comboPlay'
import { inUnit, shortfall, type TimeUnit } from './verdict'

/** Gives each hit after which the combo drops the least whole stun that lasts until the next. */
export function withStunToCombo(sprite: Sprite, { hits }: ComboPlay, unit: TimeUnit): Sprite {
  const needs = hits.flatMap((hit, index) => {
    const next = hits[index + 1]
    if (!next || next.isCombo || next.timeMs === hit.timeMs) return []
    const stun = shortfall(inUnit(next.timeMs - hit.timeMs - hit.hitStopMs, unit))
    return { ...hit, stunMs: unit === 'ticks' ? msOfTicks(stun) : stun }
  })
  // The longest last, for a swing that comes twice.
  needs.sort((a, b) => a.stunMs - b.stunMs)
  return needs.reduce((mended, { move, boxName, stunMs }) => {
    const id = sprite.animations.find(({ name }) => name === move)?.id ?? ''
    return changeHitData(mended, id, boxName, (data) => withPayload(data, { ...data.payload, stunMs }))
  }, sprite)
}
