import type { JSX, ReactNode } from 'react'
import css from './Toolbar.module.css'

interface Props {
  label: string
  vertical?: boolean
  children: ReactNode
}

export function Toolbar({ label, vertical = false, children }: Props): JSX.Element {
  return (
    <div role="toolbar" aria-label={label} aria-orientation={vertical ? 'vertical' : undefined} className={css.toolbar}>
      {children}
    </div>
  )
}

export function ToolbarDivider(): JSX.Element {
  return <span className={css.divider} />
}

/** Pushes what follows to the far end. */
export function ToolbarSpace(): JSX.Element {
  return <span className={css.space} />
}
