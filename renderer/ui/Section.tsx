import { clsx } from 'clsx'
import type { JSX, ReactNode } from 'react'
import { usePanel, type PanelId } from './focus'
import css from './Section.module.css'

interface SectionProps {
  title: string
  count?: number
  /** Buttons at the right of the title. */
  tools?: ReactNode
  /** No padding around the body: for lists and canvases. */
  flush?: boolean
  /** Takes the height that is left, and scrolls inside it. */
  grow?: boolean
  /** Makes it one that can have the focus. */
  panel?: PanelId
  children: ReactNode
}

/** A titled part of a panel. */
export function Section(props: SectionProps): JSX.Element {
  const { title, count, tools, flush = false, grow = false, panel, children } = props
  return (
    <section aria-label={title} className={clsx(css.section, grow && css.grow)} {...usePanel(panel)}>
      <header>
        <h3>{title}</h3>
        <span className={css.count}>{count}</span>
        {tools}
      </header>
      <div className={clsx(css.body, !flush && css.padded)}>{children}</div>
    </section>
  )
}

/** A caption with its controls. The controls carry their own accessible names. */
export function Field({ label, children }: { label: string; children: ReactNode }): JSX.Element {
  return (
    <div className={css.field}>
      <span>{label}</span>
      <Row>{children}</Row>
    </div>
  )
}

export function Row({ children }: { children: ReactNode }): JSX.Element {
  return <div className={css.row}>{children}</div>
}

/** What an empty panel says to do next. */
export function Hint({ children }: { children: ReactNode }): JSX.Element {
  return <p className={css.hint}>{children}</p>
}
