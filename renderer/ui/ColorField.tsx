import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import css from './fields.module.css'
import { TextField, type TextFieldProps } from './TextField'

interface Props extends Pick<TextFieldProps, 'label' | 'placeholder'> {
  /** `#rrggbb` or `#rrggbbaa`. */
  value: string | undefined
  /** Undefined when the field is emptied. */
  onCommit: (color: string | undefined) => void
  /** Refuses a colour with alpha. */
  opaque?: boolean
}

export function ColorField({ value, onCommit, opaque = false, ...rest }: Props): JSX.Element {
  const isValid = (text: string): boolean => text.trim() === '' || readColor(text, opaque) !== undefined
  return (
    <>
      {value !== undefined && <span className={css.swatch} style={{ background: value }} />}
      <TextField
        value={value ?? ''}
        validate={(text) => (isValid(text) ? undefined : t('sprite.badColor'))}
        onCommit={(text) => onCommit(readColor(text, opaque))}
        {...rest}
      />
    </>
  )
}

function readColor(text: string, opaque: boolean): string | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1]?.toLowerCase()
  if (!digits || (opaque && digits.length === 8)) return undefined
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`
}
