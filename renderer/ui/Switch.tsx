import { Switch as Radix } from 'radix-ui'
import type { JSX } from 'react'
import css from './fields.module.css'

interface Props {
  label: string
  checked: boolean
  onChange: (checked: boolean) => void
  disabled?: boolean
}

export function Switch({ label, onChange, ...rest }: Props): JSX.Element {
  return (
    <Radix.Root aria-label={label} className={css.switch} onCheckedChange={onChange} {...rest}>
      <Radix.Thumb className={css.thumb} />
    </Radix.Root>
  )
}
