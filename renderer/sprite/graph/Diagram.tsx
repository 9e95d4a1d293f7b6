import { sortBy } from 'es-toolkit'
import { Play } from 'lucide-react'
import { useId, useMemo, useRef, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { describeEnds, describeRequirements, nameAmong, startOf } from '#shared/sprite/graph'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { useElementSize } from '../../ui/useElementSize'
import { graphPlayback } from '../playback/liveGraph'
import { currentAnimation, showAnimation, type SpriteTab } from '../view'
import css from './graph.module.css'
import { ANY_STATE, layOutDiagram, STATE_SIZE, type Arrow } from './layOutDiagram'
import { graphProblemsOf, graphView, selectTransition } from './view'

/** Drawn in this order, the later over the earlier. `open` is a way out of the current state. */
const EMPHASES = ['faint', 'open', 'selected', 'taken'] as const

export function Diagram({ tab }: { tab: SpriteTab }): JSX.Element {
  const sprite = useContent(tab)
  const element = useRef<HTMLDivElement>(null)
  const room = useElementSize(element)
  const layout = useMemo(() => layOutDiagram(sprite, room ?? STATE_SIZE), [sprite, room])
  const { width, height, states, arrows } = layout
  const currentId = useTabValue(tab, currentAnimation)?.id
  const selectedId = useStore(graphView(tab), (view) => view.transitionId)
  const taken = useStore(graphPlayback(tab), (state) => (state.isLive ? state.taken : undefined))
  const head = useId()

  function emphasisOf({ transition: { id }, from }: Arrow): (typeof EMPHASES)[number] {
    if (id === taken?.id && (from === taken.from || from === ANY_STATE)) return 'taken'
    if (id === selectedId) return 'selected'
    return from === currentId || from === ANY_STATE ? 'open' : 'faint'
  }

  function choose(id: string): void {
    graphPlayback(tab).setState({ isLive: false })
    showAnimation(tab, id)
    selectTransition(tab, undefined)
  }

  return (
    <div ref={element} role="group" aria-label={t('graph.diagram')} className={css.diagram}>
      <div style={{ width, height }}>
        {/* The keyboard selects transitions in the table. */}
        <svg aria-hidden width={width} height={height}>
          <marker
            id={head}
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0,0 L8,4 L0,8 z" fill="context-stroke" />
          </marker>
          {sortBy(arrows, [(arrow) => EMPHASES.indexOf(emphasisOf(arrow))]).map((arrow) => (
            <g
              key={`${arrow.transition.id} ${arrow.from}`}
              className={css.arrow}
              data-emphasis={emphasisOf(arrow)}
              onPointerDown={() => selectTransition(tab, arrow.transition.id)}
            >
              <title>{`${describeEnds(sprite, arrow.transition)}\n${describeRequirements(sprite, arrow.transition)}`}</title>
              <path d={arrow.path} />
              <path d={arrow.path} markerEnd={`url(#${head})`} />
            </g>
          ))}
        </svg>
        {Array.from(states, ([id, { x, y }]) => {
          const style = { left: x, top: y, ...STATE_SIZE }
          if (id === ANY_STATE)
            return (
              <span key={id} className={css.any} style={style}>
                {t('graph.any')}
              </span>
            )
          const name = nameAmong(sprite.animations, id)
          const isStart = id === startOf(sprite)?.id
          return (
            <button
              key={id}
              type="button"
              className={css.state}
              style={style}
              title={name}
              aria-current={id === currentId}
              data-warned={graphProblemsOf(sprite).some((problem) => problem.states?.includes(id))}
              onClick={() => choose(id)}
            >
              {isStart && <Play aria-label={t('graph.isStart')} />}
              <span>{name}</span>
            </button>
          )
        })}
      </div>
    </div>
  )
}
