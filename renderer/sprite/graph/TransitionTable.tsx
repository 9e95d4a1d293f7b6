import { TriangleAlert } from 'lucide-react'
import { useEffect, useRef, useState, type JSX, type KeyboardEvent, type PointerEvent } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { moveTransition } from '#shared/sprite/edits/graph'
import { describeEnds, describeRequirements, describeSources, graphOf, nameAmong } from '#shared/sprite/graph'
import { bindAll } from '../../actions/action'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { trackDrag } from '../../canvas/drag'
import { useContent } from '../../documents/Tab'
import { commitTyping } from '../../ui/fields'
import { graphPlayback } from '../playback/liveGraph'
import type { SpriteTab } from '../view'
import { ROW_ACTIONS } from './actions'
import css from './graph.module.css'
import { graphProblemsOf, graphView, selectTransition } from './view'

const DRAG_SLACK = 5

/** A row for each transition, in the order that they are tested. The inspector edits the selected one. */
export function TransitionTable({ tab }: { tab: SpriteTab }): JSX.Element {
  const sprite = useContent(tab)
  const { transitions } = graphOf(sprite)
  const selectedId = useStore(graphView(tab), (view) => view.transitionId)
  const takenId = useStore(graphPlayback(tab), ({ isLive, taken }) => isLive && taken?.id)
  const list = useRef<HTMLOListElement>(null)
  const [dropGap, setDropGap] = useState<number>()
  const rows = (): HTMLElement[] => Array.from(list.current?.querySelectorAll('button') ?? [])

  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [selectedId])

  function press(id: string, start: PointerEvent): void {
    commitTyping()
    selectTransition(tab, id)
    if (start.button !== 0) return
    let gap: number | undefined
    trackDrag({
      move({ clientY }) {
        if (gap === undefined && Math.abs(clientY - start.clientY) < DRAG_SLACK) return
        const boxes = rows().map((row) => row.getBoundingClientRect())
        gap = boxes.filter(({ top, height }) => top + height / 2 < clientY).length
        setDropGap(gap)
      },
      end() {
        setDropGap(undefined)
        tab.edit((now) => (gap === undefined ? now : moveTransition(now, id, gap)))
      },
      cancel: () => setDropGap(undefined),
    })
  }

  function step(index: number, event: KeyboardEvent): void {
    const by = event.altKey ? undefined : { ArrowUp: -1, ArrowDown: 1 }[event.key]
    const next = by && transitions[index + by]
    if (!next) return
    event.preventDefault()
    selectTransition(tab, next.id)
    rows()[index + by]?.focus()
  }

  return (
    <ActionContextMenu actions={() => bindAll(ROW_ACTIONS, tab)}>
      <ol ref={list} className={css.table} data-drop-at-end={dropGap === transitions.length}>
        {transitions.map((transition, index) => {
          const { id, to } = transition
          const problem = graphProblemsOf(sprite).find((each) => each.transition === id)
          const [ends, cause] = [describeEnds(sprite, transition), describeRequirements(sprite, transition)]
          return (
            <li key={id} data-drop-before={dropGap === index}>
              <button
                type="button"
                className={css.row}
                aria-label={`${ends}: ${cause}`}
                aria-current={id === selectedId}
                data-taken={id === takenId}
                title={problem ? t(problem.key, problem.values) : `${ends}\n${cause}`}
                onPointerDown={(event) => press(id, event)}
                onClick={() => selectTransition(tab, id)}
                onKeyDown={(event) => step(index, event)}
              >
                <span className={css.place}>{problem ? <TriangleAlert /> : index + 1}</span>
                <span>{describeSources(sprite, transition)}</span>
                <span className={css.target}>→ {nameAmong(sprite.animations, to)}</span>
                <span className={css.cause}>{cause}</span>
              </button>
            </li>
          )
        })}
      </ol>
    </ActionContextMenu>
  )
}
