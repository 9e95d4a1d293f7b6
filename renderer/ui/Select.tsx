import { clsx } from 'clsx'
import { Check, ChevronDown, type LucideIcon } from 'lucide-react'
import { Select as Radix } from 'radix-ui'
import { useRef, type JSX } from 'react'
import css from './fields.module.css'
import popup from './popup.module.css'

export interface ChoiceProps<Value> {
  label: string
  value: Value | undefined
  options: { value: Value; label: string; icon?: LucideIcon }[]
  onChange: (value: Value) => void
}

interface Props<Value> extends ChoiceProps<Value> {
  /** Shown while the value is none of the options. */
  placeholder?: string
  /** As wide as its text, for a toolbar. */
  compact?: boolean
  /** Shows the chosen option's icon in place of its text, and this one while none is chosen. */
  icon?: LucideIcon
  disabled?: boolean
}

export function Select<Value>(props: Props<Value>): JSX.Element {
  const { label, value, options, onChange, placeholder, compact = false, icon, disabled } = props
  const openedByPointer = useRef(false)
  // Options go by position, since the widget only takes strings that are not empty.
  const chosen = options.findIndex((option) => option.value === value)
  const Icon = icon && (options[chosen]?.icon ?? icon)

  function choose(position: string): void {
    const option = options[Number(position)]
    if (option) onChange(option.value)
  }

  return (
    <Radix.Root value={chosen < 0 ? '' : String(chosen)} onValueChange={choose} disabled={disabled}>
      <Radix.Trigger
        aria-label={label}
        className={clsx(css.box, css.select, compact && css.compact, Icon && css.iconic)}
        title={Icon && (options[chosen]?.label ?? label)}
        onPointerDown={() => (openedByPointer.current = true)}
        onKeyDown={() => (openedByPointer.current = false)}
      >
        {Icon ? <Icon /> : <Radix.Value placeholder={placeholder} />}
        <ChevronDown />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={popup.popup}
          position="popper"
          sideOffset={4}
          onCloseAutoFocus={(event) => {
            // Someone using the mouse expects the next key to reach the canvas.
            if (openedByPointer.current) event.preventDefault()
          }}
        >
          <Radix.Viewport>
            {options.map((option, position) => (
              <Radix.Item key={position} value={String(position)} className={popup.item}>
                <span className={popup.mark}>{position === chosen && <Check />}</span>
                {option.icon && <option.icon />}
                <Radix.ItemText>{option.label}</Radix.ItemText>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
