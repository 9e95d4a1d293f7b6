import { clamp } from 'es-toolkit'
import type { ComponentProps, JSX, KeyboardEvent } from 'react'
import type { Point, Size } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { Field } from './Section'
import { TextField, type TextFieldProps } from './TextField'

interface Props extends Pick<
  TextFieldProps,
  'label' | 'title' | 'prefix' | 'suffix' | 'placeholder' | 'disabled' | 'className'
> {
  /** Undefined shows the placeholder: for a mixed selection, or a value that is inherited. */
  value: number | undefined
  onCommit: (value: number) => void
  /** Lets the field be emptied. */
  onClear?: () => void
  min?: number
  max?: number
  /** For the up and down arrows; Shift makes it ten. */
  step?: number
  integer?: boolean
  /** The most that are shown. */
  decimals?: number
}

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 }

export function NumberField(props: Props): JSX.Element {
  const {
    value,
    onCommit,
    onClear,
    min = -Infinity,
    max = Infinity,
    step = 1,
    integer = false,
    decimals = 3,
    ...rest
  } = props
  const format = (number: number): string => String(Number(number.toFixed(decimals)))

  function validate(text: string): string | undefined {
    if (text.trim() === '' && onClear) return undefined
    const number = parse(text)
    if (!Number.isFinite(number)) return t('app.needsNumber')
    if (integer && !Number.isInteger(number)) return t('app.needsInteger')
    if (number < min) return t('app.atLeast', { min: format(min) })
    return number > max ? t('app.atMost', { max: format(max) }) : undefined
  }

  function nudge(event: KeyboardEvent<HTMLInputElement>): void {
    const steps = (ARROWS[event.key] ?? 0) * (event.shiftKey ? 10 : 1)
    const from = parse(event.currentTarget.value || (rest.placeholder ?? ''))
    if (steps === 0 || !Number.isFinite(from)) return
    event.preventDefault()
    const next = from + steps * step
    onCommit(clamp(integer ? Math.round(next) : Number(format(next)), min, max))
  }

  return (
    <TextField
      inputMode="decimal"
      value={value === undefined ? '' : format(value)}
      validate={validate}
      onCommit={(text) => (text.trim() === '' ? onClear?.() : onCommit(parse(text)))}
      onKeyDown={nudge}
      {...rest}
    />
  )
}

// Korean keyboards can type full-width digits.
function parse(text: string): number {
  return text.trim() === '' ? Number.NaN : Number(text.normalize('NFKC'))
}

interface PairProps<Value> extends Pick<
  ComponentProps<typeof NumberField>,
  'min' | 'max' | 'step' | 'integer' | 'disabled'
> {
  label: string
  value: Value
  onCommit: (value: Value) => void
}

/** A captioned X and Y. They are named "LABEL X" and "LABEL Y". */
export function PointField({ label, value, onCommit, ...limits }: PairProps<Point>): JSX.Element {
  return (
    <Field label={label}>
      {(['x', 'y'] as const).map((axis) => (
        <NumberField
          key={axis}
          label={`${label} ${axis.toUpperCase()}`}
          prefix={axis.toUpperCase()}
          value={value[axis]}
          onCommit={(typed) => onCommit({ x: value.x, y: value.y, [axis]: typed })}
          {...limits}
        />
      ))}
    </Field>
  )
}

/** A captioned whole width and height. They are named "LABEL width" and "LABEL height". */
export function SizeField({ label, value, onCommit, ...limits }: PairProps<Size>): JSX.Element {
  return (
    <Field label={label}>
      {(['width', 'height'] as const).map((side) => (
        <NumberField
          key={side}
          label={t(`app.${side}Of`, { name: label })}
          prefix={side === 'width' ? 'W' : 'H'}
          value={value[side]}
          min={1}
          integer
          onCommit={(typed) => onCommit({ width: value.width, height: value.height, [side]: typed })}
          {...limits}
        />
      ))}
    </Field>
  )
}
