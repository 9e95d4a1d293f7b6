import { clsx } from 'clsx'
import { useState, type ComponentProps, type JSX, type KeyboardEvent } from 'react'
import css from './fields.module.css'
import { chordOf } from './keys'

export interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'prefix'> {
  label: string
  value: string
  /** Called on Enter or on leaving the field, and only with text that is valid and changed. */
  onCommit: (text: string) => void
  /** Says what is wrong with some text, if anything is. */
  validate?: (text: string) => string | undefined
  prefix?: string
  suffix?: string
}

const HISTORY_CHORDS = ['Mod+Z', 'Mod+Shift+Z', 'Mod+Y']

/** Typing is one edit, however many keys it takes. Escape puts the old text back. */
export function TextField(props: TextFieldProps): JSX.Element {
  const { label, value, onCommit, validate, prefix, suffix, className, onKeyDown, onBlur, ...rest } = props
  const [draft, setDraft] = useState<string | null>(null)
  const isTyping = draft !== null && draft !== value
  const fault = isTyping ? validate?.(draft) : undefined

  function handleKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return
    // With nothing typed here to take back, undo is meant for the document.
    const isForDocument = draft === null && !event.currentTarget.closest('[role=dialog]')
    if (isForDocument && HISTORY_CHORDS.includes(chordOf(event))) return event.currentTarget.blur()
    onKeyDown?.(event)
    if (event.defaultPrevented) return setDraft(null)
    if (event.key === 'Escape') event.currentTarget.value = value
    else if (event.key !== 'Enter' || fault !== undefined) return
    // With the focus gone, the same press would otherwise reach the canvas as a shortcut.
    event.preventDefault()
    event.currentTarget.blur()
  }

  return (
    <span className={clsx(css.box, className)} data-invalid={fault !== undefined}>
      {prefix && <span className={css.affix}>{prefix}</span>}
      <input
        aria-label={label}
        aria-invalid={fault !== undefined}
        data-typing={isTyping}
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
        onFocus={(event) => event.target.select()}
        onKeyDown={handleKey}
        onBlur={(event) => {
          const text = event.target.value
          setDraft(null)
          // The browser drops line breaks from an input, which is no edit.
          if (text !== value.replace(/[\r\n]/g, '') && validate?.(text) === undefined) onCommit(text)
          onBlur?.(event)
        }}
        {...rest}
      />
      {suffix && <span className={css.affix}>{suffix}</span>}
      {fault !== undefined && (
        <span role="alert" className={css.fault}>
          {fault}
        </span>
      )}
    </span>
  )
}

type TextAreaProps = Pick<TextFieldProps, 'label' | 'value' | 'onCommit' | 'placeholder'>

/** A `TextField` that grows with its text, and keeps line breaks. Shift+Enter types one. */
export function TextArea({ label, value, onCommit, placeholder }: TextAreaProps): JSX.Element {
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
