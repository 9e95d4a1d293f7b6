import type { JSX, ReactNode } from 'react'
import css from './Toolbar.module.css'

export function Toolbar({ label, children }: { label: string; children: ReactNode }): JSX.Element {
  return (
    <div role="toolbar" aria-label={label} className={css.toolbar}>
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
