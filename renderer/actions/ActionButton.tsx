import { useSyncExternalStore, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Button, IconButton, Tip } from '../ui/Button'
import { describeChord } from '../ui/keys'
import { bind, isEnabled, perform, type Action } from './action'

interface Props<Context> {
  action: Action<Context>
  tab: Context
  /** Shows the label beside the icon instead of in a tooltip. */
  labelled?: boolean
}

/** A button for an action on a tab. It follows the tab's document and views. */
export function ActionButton<Context extends { subscribe: (listener: () => void) => () => void }>({
  action,
  tab,
  labelled = false,
}: Props<Context>): JSX.Element {
  const bound = bind(action, tab)
  const enabled = useSyncExternalStore(tab.subscribe, () => isEnabled(bound))
  const checked = useSyncExternalStore(tab.subscribe, () => bound.checked?.())
  const shared = { disabled: !enabled, 'aria-pressed': checked, onClick: () => perform(bound) }
  const [chord] = action.keys ?? []
  const tip = { label: t(action.label), shortcut: chord && describeChord(chord) }
  if (action.icon && !labelled) return <IconButton icon={action.icon} {...tip} {...shared} />
  const button = (
    <Button icon={action.icon} {...shared}>
      {tip.label}
    </Button>
  )
  return chord ? <Tip {...tip}>{button}</Tip> : button
}
