import { ArrowDown, ArrowUp, CirclePlay, Plus, Trash2, Workflow } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { t } from '#shared/messages/translate'
import { addTransition, moveTransition, removeTransition } from '#shared/sprite/edits/graph'
import { GAME_VIEWS, withUsualGraph } from '#shared/sprite/edits/usualGraph'
import { graphOf, startOf } from '#shared/sprite/graph'
import { actionOn, type Action } from '../../actions/action'
import { showStatus } from '../../notices/notices'
import { canPlayGraph, graphPlayback } from '../playback/liveGraph'
import { playerOf } from '../playback/Player'
import { currentAnimation, focusOn, hasFocus, type SpriteTab } from '../view'
import { closeGraph, selectedTransition, selectTransition, showsGraph } from './view'

const hasAnimations = (tab: SpriteTab): boolean => tab.content.animations.length > 0

export const transitionCount = (tab: SpriteTab): number => graphOf(tab.content).transitions.length

export const toggleGraph: Action<SpriteTab> = {
  label: 'graph.show',
  icon: Workflow,
  menu: 'animation',
  separated: true,
  enabled: (tab) => hasAnimations(tab) || showsGraph(tab),
  checked: showsGraph,
  run: (tab) => (showsGraph(tab) ? closeGraph(tab) : focusOn(tab, 'graph')),
}

export const playGraph: Action<SpriteTab> = {
  label: 'graph.play',
  icon: CirclePlay,
  enabled: canPlayGraph,
  checked: (tab) => graphPlayback(tab).getState().isLive,
  run(tab) {
    if (graphPlayback(tab).getState().isLive) return graphPlayback(tab).setState({ isLive: false })
    if (!showsGraph(tab)) focusOn(tab, 'graph')
    playerOf(tab).playGraph()
  },
}

export const USUAL_GRAPH_ACTIONS = GAME_VIEWS.map((view): Action<SpriteTab> => ({
  label: `graph.usual_${view}`,
  menu: 'animation',
  enabled: hasAnimations,
  run(tab) {
    const before = transitionCount(tab)
    tab.edit((sprite) => withUsualGraph(sprite, view))
    const count = transitionCount(tab) - before
    showStatus(count > 0 ? t('graph.added', { count }) : t('graph.nothingToAdd'))
    focusOn(tab, 'graph')
    playerOf(tab).playGraph()
  },
}))

/** Out of the current animation, and under the selected row. It waits for the end until it is told otherwise. */
export const newTransition = actionOn(currentAnimation, { label: 'graph.add', icon: Plus }, (tab, { id: from }) => {
  const { animations } = tab.content
  const to = [startOf(tab.content), ...animations].find((each) => each?.id !== from)?.id ?? from
  const [id, gap] = [newId(), selectedIndex(tab) + 1 || Infinity]
  graphPlayback(tab).setState({ isLive: false })
  tab.edit((sprite) => addTransition(sprite, { id, from: [from], to, atEnd: true }, gap))
  selectTransition(tab, id)
})

function selectedIndex(tab: SpriteTab): number {
  const selected = selectedTransition(tab)
  return selected ? graphOf(tab.content).transitions.indexOf(selected) : -1
}

function moveBy(step: 1 | -1, parts: Pick<Action, 'label' | 'icon' | 'keys'>): Action<SpriteTab> {
  const enabled = (tab: SpriteTab): boolean =>
    hasFocus(tab, 'graph') && graphOf(tab.content).transitions[selectedIndex(tab) + step] !== undefined
  return actionOn(selectedTransition, { ...parts, panels: ['graph'], enabled }, (tab, { id }) =>
    tab.edit((sprite) => moveTransition(sprite, id, selectedIndex(tab) + (step > 0 ? 2 : -1))),
  )
}

export const ROW_ACTIONS = [
  moveBy(-1, { label: 'graph.moveUp', icon: ArrowUp, keys: ['Alt+ArrowUp'] }),
  moveBy(1, { label: 'graph.moveDown', icon: ArrowDown, keys: ['Alt+ArrowDown'] }),
  actionOn(
    selectedTransition,
    { label: 'graph.delete', icon: Trash2, keys: ['Delete', 'Backspace'], panels: ['graph'], enabled: showsGraph },
    (tab, { id }) => {
      const [{ transitions }, index] = [graphOf(tab.content), selectedIndex(tab)]
      tab.edit((sprite) => removeTransition(sprite, id))
      selectTransition(tab, (transitions[index + 1] ?? transitions[index - 1])?.id)
    },
  ),
]

export const GRAPH_ACTIONS = [toggleGraph, ...USUAL_GRAPH_ACTIONS, playGraph, newTransition, ...ROW_ACTIONS]
