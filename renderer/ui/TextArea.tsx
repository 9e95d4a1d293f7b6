import { useState, type JSX, type KeyboardEvent } from 'react'
import css from './fields.module.css'
import type { TextFieldProps } from './TextField'

type Props = Pick<TextFieldProps, 'label' | 'value' | 'onCommit' | 'placeholder'>

/** A `TextField` that grows with its text, and keeps line breaks. Shift+Enter types one. */
export function TextArea({ label, value, onCommit, placeholder }: Props): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null)

  function handleKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const leaves = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey)
    if (!leaves || event.nativeEvent.isComposing) return
    event.preventDefault()
    if (event.key === 'Escape') event.currentTarget.value = value
    event.currentTarget.blur()
  }

  return (
    <textarea
      aria-label={label}
      className={css.area}
      placeholder={placeholder}
      spellCheck={false}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={handleKey}
      onBlur={({ target }) => {
        setDraft(null)
        // The browser turns every kind of line break into `\n`, which is no edit.
        if (target.value !== value.replace(/\r\n?/g, '\n')) onCommit(target.value)
      }}
    />
  )
}
