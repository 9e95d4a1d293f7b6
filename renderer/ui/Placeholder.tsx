import type { JSX, ReactNode } from 'react'
import css from './Placeholder.module.css'

/** Stands where a canvas would be, and says what to do. */
export function Placeholder({ children }: { children: ReactNode }): JSX.Element {
  return <div className={css.placeholder}>{children}</div>
}
