import type { ComponentProps, JSX, ReactNode } from 'react'
import css from './ListRow.module.css'

interface Props extends ComponentProps<'button'> {
  label: string
  selected?: boolean
  /** An icon or a thumbnail. */
  leading?: ReactNode
  /** Quiet text after the label. */
  detail?: ReactNode
  /** Buttons of its own, at the right. */
  tools?: ReactNode
  depth?: number
}

const INDENT = 12

/** One choosable line of a side panel's list or tree. */
export function ListRow({ label, selected = false, leading, detail, tools, depth = 0, ...rest }: Props): JSX.Element {
  return (
    <div className={css.row} data-selected={selected}>
      <button
        type="button"
        className={css.main}
        aria-label={label}
        aria-current={selected}
        title={label}
        {...rest}
        style={{ ...rest.style, paddingLeft: INDENT * (depth + 1) }}
      >
        {leading}
        <span className={css.label}>{label}</span>
        {detail !== undefined && <span className={css.detail}>{detail}</span>}
      </button>
      {tools}
    </div>
  )
}
