import { useId, useState, type JSX, type KeyboardEvent } from 'react'
import { foldName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import css from './NameField.module.css'
import { requireName } from './fields'
import popup from './popup.module.css'
import { TextField, type TextFieldProps } from './TextField'

interface Props extends Pick<TextFieldProps, 'label' | 'value' | 'onCommit' | 'onKeyDown' | 'placeholder' | 'ref'> {
  /** Names in use elsewhere, so that one thing is not spelt two ways. */
  known: string[]
  /** Lets it be emptied. */
  optional?: boolean
}

const MOST_SUGGESTIONS = 8

/** A name, with completion. */
export function NameField({ known, optional = false, value, onCommit, onKeyDown, ...rest }: Props): JSX.Element {
  const listId = useId()
  const [typed, setTyped] = useState<string | null>(null)
  const [highlighted, setHighlighted] = useState(-1)
  const suggestions = typed === null ? [] : suggest(known, typed).filter((name) => name !== value)

  function showSuggestions(text: string | null): void {
    setTyped(text)
    setHighlighted(-1)
  }

  function accept(input: Element | null, name: string): void {
    if (!(input instanceof HTMLInputElement)) return
    input.value = name
    input.blur()
  }

  function handleKey(event: KeyboardEvent<HTMLInputElement>): void {
    onKeyDown?.(event)
    const chosen = suggestions[highlighted]
    if (event.key === 'ArrowDown') setHighlighted(Math.min(highlighted + 1, suggestions.length - 1))
    else if (event.key === 'ArrowUp') setHighlighted(Math.max(highlighted - 1, -1))
    else if (event.key === 'Enter' && chosen !== undefined) {
      event.preventDefault()
      accept(event.currentTarget, chosen)
    }
  }

  return (
    <span className={css.field} onFocus={() => showSuggestions('')}>
      <TextField
        value={value}
        aria-autocomplete="list"
        aria-controls={suggestions.length > 0 ? listId : undefined}
        aria-activedescendant={highlighted < 0 ? undefined : `${listId}-${highlighted}`}
        validate={optional ? undefined : requireName}
        onCommit={(text) => onCommit(text.trim())}
        onInput={(event) => showSuggestions(event.currentTarget.value)}
        onBlur={() => showSuggestions(null)}
        onKeyDown={handleKey}
        {...rest}
      />
      {suggestions.length > 0 && (
        <span id={listId} role="listbox" aria-label={t('app.suggestions')} className={css.list}>
          {suggestions.map((name, index) => (
            <button
              key={name}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === highlighted}
              data-selected={index === highlighted}
              className={popup.item}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => accept(document.activeElement, name)}
            >
              {name}
            </button>
          ))}
        </span>
      )}
    </span>
  )
}

function suggest(known: string[], typed: string): string[] {
  const at = (name: string): number => foldName(name).indexOf(foldName(typed.trim()))
  const matching = [...new Set(known)].filter((name) => at(name) >= 0)
  return matching.sort((a, b) => at(a) - at(b) || a.localeCompare(b)).slice(0, MOST_SUGGESTIONS)
}
