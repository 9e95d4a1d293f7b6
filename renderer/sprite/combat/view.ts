import weakMemoize from '@emotion/weak-memoize'
import { chainThrough, usualDistance } from '#shared/combat/usualCombo'
import { runCombo, type ComboResult } from '#shared/combat/verdict'
import { isSame } from '#shared/document/merge'
import type { CompiledSprite } from '#shared/sprite/compile'
import type { AnimationId, Combo, ComboTest, Sprite } from '#shared/sprite/model'
import type { CameraState } from '../../canvas/camera'
import { spriteNow } from '../../documents/referredDocuments'
import { defineView } from '../../documents/Tab'
import { compiledOf } from '../../spriteDrawing/playback'
import { previewView } from '../preview/view'
import { chosenDirection, currentAnimation, focusOn, hasFocus, showDirection, type SpriteTab } from '../view'

interface CombatView {
  isOpen: boolean
  /** Until they are chosen, the chain that the current animation is part of. */
  moves?: AnimationId[] | undefined
  opponent?: string | undefined
  /** Absent until there is a move to measure by. */
  distance?: number | undefined
}

export const combatView = defineView<Sprite, CombatView>(() => ({ isOpen: false }))

export const arenaCamera = defineView<Sprite, CameraState>(() => ({ camera: null }))

/** It gives way to the sheet and the graph while they are worked on. */
export function showsCombat(tab: SpriteTab): boolean {
  const isInView = !hasFocus(tab, 'slices') && !hasFocus(tab, 'graph') && !previewView(tab).getState().isEnlarged
  return isInView && combatView(tab).getState().isOpen
}

export function openCombat(tab: SpriteTab): void {
  combatView(tab).setState({ isOpen: true })
  previewView(tab).setState({ isEnlarged: false })
  focusOn(tab, 'timeline')
}

/** Undefined while it loads, and null when it cannot be read. */
export function opponentOf(tab: SpriteTab, { opponent }: Pick<Combo, 'opponent'>): Sprite | null | undefined {
  return opponent === undefined ? tab.content : spriteNow(opponent)
}

export function shownCombo(tab: SpriteTab): Combo {
  const { animations, directions } = tab.content
  const { moves, opponent, distance = 0 } = combatView(tab).getState()
  const chain = (): AnimationId[] =>
    chainThrough(compiledOf(tab.content), currentAnimation(tab)?.name).flatMap(
      (move) => animations.find(({ name }) => name === move)?.id ?? [],
    )
  const direction = directions.length > 1 ? chosenDirection(tab)?.id : undefined
  return { moves: moves ?? chain(), ...(opponent && { opponent }), distance, ...(direction && { direction }) }
}

/** Chooses a distance at which the first move hits, unless there is one. */
export function placeOpponent(tab: SpriteTab): void {
  if (combatView(tab).getState().distance !== undefined) return
  const [combo, played] = [shownCombo(tab), compiledOf(tab.content)]
  const opponent = opponentOf(tab, combo)
  const first = tab.content.animations.find(({ id }) => id === combo.moves[0])?.name
  const move = played.animations.find(({ name }) => name === first)
  if (!move || !opponent || compiledOf(opponent).animations.length === 0) return
  const distance = usualDistance(played, compiledOf(opponent), move, chosenDirection(tab)?.name)
  combatView(tab).setState({ distance })
}

export function showTest(tab: SpriteTab, { moves, opponent, distance, direction }: ComboTest): void {
  combatView(tab).setState({ moves, opponent, distance })
  showDirection(tab, direction)
  arenaCamera(tab).setState({ camera: null })
}

/** The one that says what is on screen. */
export function shownTest(tab: SpriteTab): ComboTest | undefined {
  const shown = shownCombo(tab)
  const [first] = tab.content.directions
  const whole = (combo: Combo): object => ({ ...combo, id: '', direction: combo.direction ?? first?.id })
  return tab.content.combos?.find((test) => isSame(whole(test), whole(shown)))
}

/** A combo is played again only when one of the two sprites has changed. */
const resultsOf = weakMemoize(
  (_played: CompiledSprite) => new Map<string, { opponent?: CompiledSprite; result: ComboResult }>(),
)
/** Dragging the opponent makes a new combo at every pixel. */
const MOST_KEPT_RESULTS = 200

/** Undefined while the opponent loads. */
export function resultOf(tab: SpriteTab, combo: Combo): ComboResult | undefined {
  const other = opponentOf(tab, combo)
  if (other === undefined) return undefined
  const [played, opponent] = [compiledOf(tab.content), other ? compiledOf(other) : undefined]
  const [results, key] = [resultsOf(played), JSON.stringify(combo)]
  const known = results.get(key)
  if (known && known.opponent === opponent) return known.result
  if (results.size >= MOST_KEPT_RESULTS) results.clear()
  const result = runCombo(tab.content, played, opponent, combo)
  results.set(key, { opponent, result })
  return result
}
