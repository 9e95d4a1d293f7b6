import { ToggleGroup } from 'radix-ui'
import type { JSX } from 'react'
import css from './fields.module.css'
import type { ChoiceProps } from './Select'

/** A choice among a few short options, all in view. */
export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <ToggleGroup.Root type="single" aria-label={label} value={value} className={css.segmented}>
      {options.map((option) => (
        <ToggleGroup.Item key={option.value} value={option.value} onClick={() => onChange(option.value)}>
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  )
}
