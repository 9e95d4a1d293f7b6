import { Search } from 'lucide-react'
import type { JSX, KeyboardEvent, Ref } from 'react'
import css from './fields.module.css'

interface Props {
  label: string
  value: string
  onChange: (text: string) => void
  /** Enter or Down goes on to what was found. */
  onAccept: () => void
  ref?: Ref<HTMLInputElement>
}

/** Narrows a list with every key. Escape empties it, and then leaves it. */
export function SearchField({ label, value, onChange, onAccept, ref }: Props): JSX.Element {
  function handleKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing || !['Escape', 'Enter', 'ArrowDown'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Escape' && value !== '') return onChange('')
    event.currentTarget.blur()
    if (event.key !== 'Escape') onAccept()
  }

  return (
    <span className={css.box}>
      <Search className={css.affix} />
      <input
        ref={ref}
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={handleKey}
      />
    </span>
  )
}
