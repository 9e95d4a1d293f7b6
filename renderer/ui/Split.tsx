import { Fragment, type JSX, type ReactNode } from 'react'
import { Group, Panel, Separator } from 'react-resizable-panels'
import css from './Split.module.css'

export interface Pane {
  id: string
  content: ReactNode
  /** A number is pixels, kept when the window is resized; a string is a percentage. Without one, it takes the rest. */
  size?: number | `${number}%`
  minSize?: number
}

/** Panes with draggable borders. Each is a flex column that fills its room. */
export function Split({ direction, panes }: { direction: 'horizontal' | 'vertical'; panes: Pane[] }): JSX.Element {
  return (
    <Group orientation={direction} className={css.split}>
      {panes.map(({ id, content, size, minSize = 96 }, index) => (
        <Fragment key={id}>
          {index > 0 && <Separator className={css.border} />}
          <Panel
            id={id}
            defaultSize={size}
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
