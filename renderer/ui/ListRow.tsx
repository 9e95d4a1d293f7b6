import type { ComponentProps, JSX, KeyboardEvent, ReactNode } from 'react'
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
        onKeyDown={handleArrows}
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

/** Up and Down go through the list. Right and Left open and close a row that has others inside. */
function handleArrows(event: KeyboardEvent<HTMLButtonElement>): void {
  const { key, altKey, ctrlKey, metaKey, shiftKey, currentTarget } = event
  if (!key.startsWith('Arrow') || altKey || ctrlKey || metaKey || shiftKey) return
  const step = { ArrowUp: -1, ArrowDown: 1 }[key]
  const toggles = currentTarget.ariaExpanded === String(key === 'ArrowLeft')
  if (step === undefined && !toggles) return
  event.preventDefault()
  if (step === undefined) return currentTarget.click()
  const rows = Array.from(currentTarget.closest('section')?.querySelectorAll<HTMLElement>(`.${css.main}`) ?? [])
  rows[rows.indexOf(currentTarget) + step]?.focus()
}
