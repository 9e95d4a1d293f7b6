// What the opponent is shown before the designer has chosen anything.

import { centerOf, cornersOf, type Point } from '../base/geometry'
import type { AnimationData } from '../runtime/spriteData'
import { placedBoxes } from './comboPlay'
import { attacksOf } from './frameData'
import { playCombo } from './playCombo'
import type { PlayableSprite } from './sparring'

/** The names of the chain of cancels that a move is part of. For an animation that is no move, the first move's. */
export function chainThrough({ animations, graph }: PlayableSprite, name: string | undefined): string[] {
  const moves = attacksOf(animations).map((move) => move.name)
  const links = (graph?.transitions ?? []).flatMap(({ from = [], to }) =>
    moves.includes(to) ? from.filter((each) => moves.includes(each)).map((each) => ({ from: each, to })) : [],
  )
  const start = moves.find((move) => move === name) ?? moves[0]
  if (start === undefined) return []
  const chain = [start]
  const order = (move: string): number => moves.indexOf(move)
  // Backwards only up the list of animations, so that a chain that goes round starts in one place.
  const before = (): string | undefined =>
    links.find(({ from, to }) => to === chain[0] && order(from) < order(to))?.from
  const after = (): string | undefined => links.find(({ from, to }) => from === chain.at(-1) && !chain.includes(to))?.to
  for (let move = before(); move !== undefined; move = before()) chain.unshift(move)
  for (let move = after(); move !== undefined; move = after()) chain.push(move)
  return chain
}

/** Puts the middle of the opponent's hurt box, or else its pivot, at the tip of the move's first hit box. */
export function usualDistance(
  sprite: PlayableSprite,
  opponent: PlayableSprite,
  move: AnimationData,
  direction?: string,
): number {
  const { moments, toward } = playCombo(sprite, opponent, { moves: [move], distance: 0, direction })
  const along = ({ x, y }: Point): number => x * toward.x + y * toward.y
  const tips = moments.map(({ attacker }) => placedBoxes(attacker, 'hit').flatMap(cornersOf).map(along))
  const [hurt] = moments[0] ? placedBoxes(moments[0].opponent, 'hurt') : []
  const tip = Math.max(...(tips.find((each) => each.length > 0) ?? [0]))
  return Math.round(tip - (hurt ? along(centerOf(hurt)) : 0))
}
