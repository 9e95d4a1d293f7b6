import { clsx } from 'clsx'
import { ToggleGroup } from 'radix-ui'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import css from './fields.module.css'
import type { ChoiceProps } from './Select'
import { Toolbar } from './Toolbar'

interface Props<Value> extends ChoiceProps<Value> {
  /** As wide as its text, for a toolbar. */
  compact?: boolean
}

/** A choice among a few short options, all in view. */
export function Segmented<Value extends string>(props: Props<Value>): JSX.Element {
  const { label, value, options, onChange, compact = false } = props
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      // Given undefined, the widget would keep a choice of its own.
      value={value ?? ''}
      className={clsx(css.segmented, compact && css.snug)}
    >
      {options.map((option) => (
        <ToggleGroup.Item key={option.value} value={option.value} onClick={() => onChange(option.value)}>
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  )
}

/** The row at the top of an inspector that chooses its page. */
export function InspectorPages<Page extends string>(props: Omit<ChoiceProps<Page>, 'label'>): JSX.Element {
  return (
    <Toolbar label={t('app.inspector')}>
      <Segmented label={t('app.inspector')} {...props} />
    </Toolbar>
  )
}
