import { Fragment, useSyncExternalStore, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Button, IconButton, Tip } from '../ui/Button'
import { describeChord } from '../ui/keys'
import { ToolbarDivider } from '../ui/Toolbar'
import { bind, isEnabled, perform, type Action } from './action'

interface Subscribable {
  subscribe: (listener: () => void) => () => void
}

interface Props<Context> {
  action: Action<Context>
  tab: Context
  /** Shows the label beside the icon instead of in a tooltip. */
  labelled?: boolean
}

/** A button for an action on a tab. It follows the tab's document and views. */
export function ActionButton<Context extends Subscribable>({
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

/** Keyed by place, so that a button keeps the focus when its action is swapped, as Play is for Pause. */
export function ActionButtons<Context extends Subscribable>({
  actions,
  divided = false,
  ...rest
}: Omit<Props<Context>, 'action'> & { actions: Action<Context>[]; divided?: boolean }): JSX.Element[] {
  return actions.map((action, index) => (
    <Fragment key={index}>
      {divided && action.separated && index > 0 && <ToolbarDivider />}
      <ActionButton action={action} {...rest} />
    </Fragment>
  ))
}
