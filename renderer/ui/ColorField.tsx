import { Popover } from 'radix-ui'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import css from './ColorField.module.css'
import popup from './popup.module.css'
import { TextField, type TextFieldProps } from './TextField'

interface Props extends Pick<TextFieldProps, 'label' | 'placeholder'> {
  /** `#rrggbb` or `#rrggbbaa`. */
  value: string | undefined
  /** Undefined when the field is emptied. */
  onCommit: (color: string | undefined) => void
  /** Refuses a colour with alpha. */
  opaque?: boolean
  /** In rows of eight. */
  presets?: string[]
}

/** Easy to tell apart, in this order. */
const HUES = ['#3fb950', '#4f9dff', '#f2994a', '#b072f5', '#f2d94e', '#38c9c0', '#f0564f', '#ff00ff'] as const

/** One that none of these has, while there is one. */
export function freeHue(owners: { color: string }[]): string {
  return HUES.find((hue) => owners.every(({ color }) => color !== hue)) ?? HUES[owners.length % HUES.length] ?? HUES[0]
}

const GREYS = ['#ffffff', '#d0d4dc', '#9aa0b0', '#6b7180', '#464b58', '#2a2d37', '#14151a', '#000000']

/** A colour to type in hex, or to pick from a few. */
export function ColorField({
  label,
  value,
  onCommit,
  placeholder = t('app.noColor'),
  opaque = false,
  presets = [...HUES, ...GREYS],
}: Props): JSX.Element {
  const isValid = (text: string): boolean => text.trim() === '' || readColor(text, opaque) !== undefined
  return (
    <>
      <Popover.Root>
        <Popover.Trigger
          aria-label={t('app.pickColor', { name: label })}
          className={css.swatch}
          style={{ background: value }}
        />
        <Popover.Portal>
          <Popover.Content aria-label={label} className={popup.popover} sideOffset={4} collisionPadding={8}>
            <div className={css.presets}>
              {presets.map((color) => (
                <Popover.Close
                  key={color}
                  aria-label={color}
                  title={color}
                  className={css.swatch}
                  style={{ background: color }}
                  onClick={() => onCommit(color)}
                />
              ))}
            </div>
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <TextField
        label={label}
        value={value ?? ''}
        placeholder={placeholder}
        validate={(text) => (isValid(text) ? undefined : t('app.needsColor'))}
        onCommit={(text) => onCommit(readColor(text, opaque))}
      />
    </>
  )
}

function readColor(text: string, opaque: boolean): string | undefined {
  const digits = /^#?([\da-f]+)$/.exec(text.normalize('NFKC').trim().toLowerCase())?.[1] ?? ''
  const full = digits.length < 6 ? digits.replace(/./g, '$&$&') : digits
  return full.length === 6 || (!opaque && full.length === 8) ? `#${full}` : undefined
}
