import { sumBy } from 'es-toolkit'
import { Fragment, useMemo, useRef, type JSX, type ReactNode } from 'react'
import { Group, Panel, Separator, type Layout } from 'react-resizable-panels'
import { createStore } from 'zustand'
import { persist } from 'zustand/middleware'
import css from './Split.module.css'

/** A number is pixels, kept when the window is resized; a string is a percentage. */
type PaneSize = number | `${number}%`

export interface Pane {
  id: string
  content: ReactNode
  /** Until the user drags it. Without one, it takes the rest. */
  size?: PaneSize
  minSize?: number
}

/** Where the borders were dragged to: by the ids of a split's panes together, then by pane. */
const draggedSizes = createStore<Record<string, Record<string, PaneSize>>>()(persist(() => ({}), { name: 'panes' }))

/** Panes with draggable borders. Each is a flex column that fills its room. */
export function Split({ direction, panes }: { direction: 'horizontal' | 'vertical'; panes: Pane[] }): JSX.Element {
  const element = useRef<HTMLDivElement>(null)
  const name = panes.map(({ id }) => id).join(' ')
  // Read once, since a new default size would lay the panes out again.
  const dragged = useMemo(() => draggedSizes.getState()[name], [name])

  function remember(percents: Layout): void {
    const side = direction === 'horizontal' ? 'offsetWidth' : 'offsetHeight'
    const shown = element.current?.querySelectorAll<HTMLElement>(':scope > [data-panel]') ?? []
    const roomPx = sumBy([...shown], (pane) => pane[side])
    const sizes: Record<string, PaneSize> = {}
    for (const { id, size } of panes) {
      const percent = percents[id]
      if (size === undefined || percent === undefined) continue
      sizes[id] = typeof size === 'number' ? Math.round((roomPx * percent) / 100) : `${percent}%`
    }
    draggedSizes.setState({ [name]: sizes })
  }

  return (
    <Group
      orientation={direction}
      className={css.split}
      elementRef={element}
      onLayoutChanged={(layout, { isUserInteraction }) => isUserInteraction && remember(layout)}
    >
      {panes.map(({ id, content, size, minSize = 96 }, index) => (
        <Fragment key={id}>
          {index > 0 && <Separator className={css.border} />}
          <Panel
            id={id}
            defaultSize={dragged?.[id] ?? size}
            minSize={minSize}
            groupResizeBehavior={typeof size === 'number' ? 'preserve-pixel-size' : 'preserve-relative-size'}
            className={css.pane}
          >
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  )
}
