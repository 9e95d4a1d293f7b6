import * as edits from '#shared/sprite/edits/graph'
import { GAME_VIEWS, withUsualGraph } from '#shared/sprite/edits/usualGraph'
import { cancelsOf, graphOf } from '#shared/sprite/graph'
import type { Sprite } from '#shared/sprite/model'
import type { Dice } from './dice'

/** The edits of a sprite's graph that the editor could offer while the animation `id` is the current one. */
export function graphEdits(dice: Dice, s: Sprite, id: string) {
  const { parameters, triggers, transitions } = graphOf(s)
  const [to, row, trigger, parameter, cancel] = [s.animations, transitions, triggers, parameters, cancelsOf(s, id)].map(
    (items) => dice.pick<{ id: string }>(items)?.id,
  )
  const when = parameter && [{ parameter, op: dice.pick(['<', '==']), value: dice.int(-2, 2) }]
  return {
    setThenPlay: () => edits.setThenPlay(s, id, dice.maybe(to)),
    addCancel: () => edits.addCancel(s, id, to),
    withUsualGraph: () => withUsualGraph(s, dice.pick(GAME_VIEWS)),
    addTransition: () => edits.addTransition(s, { id: dice.id(), from: dice.maybe([id]), to, trigger, when }),
    addInput: () => (dice.flag() ? edits.addTrigger(s, dice.name()) : edits.addParameter(s, dice.name(), 0)),
    ...(s.graph && {
      setStart: () => edits.setStart(s, id),
      setManual: () => edits.setManual(s, [id], dice.flag()),
      changeCancel: () => edits.changeCancel(s, id, cancel, { to }),
      removeCancel: () => edits.removeCancel(s, id, cancel),
      changeTransition: () =>
        edits.changeTransition(s, row, dice.pick([{ to }, { trigger }, { when }, { from: [id] }])),
      moveTransition: () => edits.moveTransition(s, row, dice.int(0, transitions.length)),
      removeTransition: () => edits.removeTransition(s, row),
      changeTrigger: () => edits.changeTrigger(s, trigger, { name: dice.name(), bufferMs: dice.maybe(80) }),
      removeTrigger: () => edits.removeTrigger(s, trigger),
      changeParameter: () => edits.changeParameter(s, parameter, { name: dice.name() }),
      removeParameter: () => edits.removeParameter(s, parameter),
    }),
  }
}
