// A combo's result, in words.

import { namesOf } from '../base/collections'
import { stemOf } from '../base/names'
import { t } from '../messages/translate'
import type { Combo, Sprite } from '../sprite/model'
import { ticksOfMs } from '../sprite/ticks'
import type { ComboPlay, ComboOutcome, PlayedMove } from './comboPlay'
import { playCombo } from './playCombo'
import type { PlayableSprite } from './sparring'

export type TimeUnit = 'ms' | 'ticks'

/** `gone` is for a move that has been deleted or has no frames, and `noOpponent` for one with nothing to play. */
export type ComboResult = ComboPlay | 'gone' | 'noOpponent'

const SUCCESSES: ComboOutcome['kind'][] = ['plays', 'hits', 'combos']
/** Less than this is a rounding error. */
const EPSILON = 1e-6

/** `played` and `opponent` are compiled with their types' defaults, as for an export. */
export function runCombo(
  sprite: Sprite,
  played: PlayableSprite,
  opponent: PlayableSprite | undefined,
  combo: Combo,
): ComboResult {
  const names = combo.moves.map((move) => sprite.animations.find(({ id }) => id === move)?.name)
  const [first, ...others] = names.flatMap((name) => played.animations.find((each) => each.name === name) ?? [])
  if (!first || others.length + 1 < names.length) return 'gone'
  if (!opponent?.animations.length) return 'noOpponent'
  const direction = sprite.directions.find(({ id }) => id === combo.direction)?.name
  const manual = namesOf(sprite.animations.filter(({ id }) => sprite.graph?.manual?.includes(id)))
  return playCombo(played, opponent, { moves: [first, ...others], distance: combo.distance, direction, manual })
}

export function hasFailed({ outcome }: PlayedMove): boolean {
  return !SUCCESSES.includes(outcome.kind)
}

/** Every move was played, every attack hit, and every hit but the first found the opponent stunned. */
export function hasPassed(result: ComboResult): boolean {
  return typeof result === 'object' && !result.moves.some(hasFailed) && result.hits.length > 0
}

export function describeMoves({ animations }: Sprite, { moves }: Combo): string {
  return moves.map((move) => animations.find(({ id }) => id === move)?.name ?? '?').join(' → ')
}

export function describeDistance({ opponent, distance }: Combo): string {
  return opponent === undefined
    ? t('combat.atDistance', { distance })
    : t('combat.againstAtDistance', { name: stemOf(opponent), distance })
}

export function describeCombo(sprite: Sprite, combo: Combo): string {
  return `${describeMoves(sprite, combo)} (${describeDistance(combo)})`
}

export function describeResult(result: ComboResult, unit: TimeUnit): string {
  if (typeof result === 'string') return t(`combat.${result}`)
  const failed = result.moves.find(hasFailed)
  if (failed) return t('combat.failedMove', { move: failed.name, outcome: describeOutcome(failed.outcome, unit) })
  const count = result.hits.length
  return count === 0 ? t('combat.noHitBox') : count === 1 ? t('combat.hitsOnce') : t('combat.combos', { count })
}

/** The least whole amount that closes a gap. A gap of exactly 0 still fails, so it gives 1. */
export function shortfall(gap: number): number {
  return Math.floor(gap + EPSILON) + 1
}

export function describeOutcome(outcome: ComboOutcome, unit: TimeUnit): string {
  switch (outcome.kind) {
    case 'combos': {
      const spare = Math.max(Math.ceil(inUnit(outcome.stunLeftMs, unit) - EPSILON) - 1, 0)
      return t('combat.outcome_combos', { time: t(`combat.time_${unit}`, { count: spare }) })
    }
    case 'drops':
      return t('combat.outcome_drops', {
        time: t(`combat.time_${unit}`, { count: shortfall(inUnit(outcome.freeMs, unit)) }),
      })
    case 'misses':
      return t('combat.outcome_misses', { pixels: shortfall(outcome.gapPx) })
    default:
      return t(`combat.outcome_${outcome.kind}`)
  }
}

export function formatTime(ms: number, unit: TimeUnit): string {
  return ms === Infinity ? '∞' : String(Number(inUnit(ms, unit).toFixed(1)))
}

export function formatAdvantage(ms: number | undefined, unit: TimeUnit): string {
  const text = ms === undefined ? '' : formatTime(ms, unit)
  return Number(text) > 0 ? `+${text}` : text
}

export function inUnit(ms: number, unit: TimeUnit): number {
  return unit === 'ticks' ? ticksOfMs(ms) : ms
}
