import { clsx } from 'clsx'
import { Check, ChevronDown } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { JSX } from 'react'
import css from './fields.module.css'
import popup from './popup.module.css'
import type { ChoiceProps } from './Select'

interface Props<Value> extends Pick<ChoiceProps<Value>, 'label' | 'options'> {
  values: Value[]
  /** What it shows while it is closed. */
  summary: string
  onToggle: (value: Value) => void
}

/** A choice of several. It stays open until it is dismissed. */
export function MultiSelect<Value>({ label, options, values, summary, onToggle }: Props<Value>): JSX.Element {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger aria-label={label} title={summary} className={clsx(css.box, css.select)}>
        <span>{summary}</span>
        <ChevronDown />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={popup.popup} align="start" sideOffset={4}>
          {options.map((option, position) => (
            <DropdownMenu.CheckboxItem
              key={position}
              className={popup.item}
              checked={values.includes(option.value)}
              onCheckedChange={() => onToggle(option.value)}
              onSelect={(event) => event.preventDefault()}
            >
              <span className={popup.mark}>{values.includes(option.value) && <Check />}</span>
              {option.label}
            </DropdownMenu.CheckboxItem>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
