import { Check } from 'lucide-react'
import { ContextMenu, DropdownMenu, Menubar } from 'radix-ui'
import { Fragment, type ComponentProps, type JSX, type ReactElement } from 'react'
import { t } from '#shared/messages/translate'
import { IconButton } from '../ui/Button'
import { describeChord } from '../ui/keys'
import css from '../ui/popup.module.css'
import { isEnabled, perform, type Action } from './action'
import { menuColumns } from './menuColumns'

interface Props {
  /** Asked when the menu opens. */
  actions: () => Action[]
  children: ReactElement
}

/** The top bar, and a menu's own padding. */
const MARGINS_PX = 56

// Focus left on the trigger would take Enter and Space away from the canvas.
const MENU = { className: css.menu, onCloseAutoFocus: (event: Event) => event.preventDefault() }
const UNDER_TRIGGER = { align: 'start', sideOffset: 4 } as const

export function ActionContextMenu({ actions, children, disabled }: Props & { disabled?: boolean }): JSX.Element {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild disabled={disabled}>
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content {...MENU}>
          <Items parts={ContextMenu} actions={actions} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  )
}

export function ActionDropdown({ actions, children }: Props): JSX.Element {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content {...MENU} {...UNDER_TRIGGER}>
          <Items parts={DropdownMenu} actions={actions} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

export function MenuBarMenu({ actions, children }: Props): JSX.Element {
  return (
    <Menubar.Menu>
      <Menubar.Trigger asChild>{children}</Menubar.Trigger>
      <Menubar.Portal>
        <Menubar.Content {...MENU} {...UNDER_TRIGGER} collisionPadding={8}>
          <Items parts={Menubar} actions={actions} />
        </Menubar.Content>
      </Menubar.Portal>
    </Menubar.Menu>
  )
}

/** An action's icon, label and shortcut, as a row of a menu or of the command palette. */
export function ActionLabel({ action }: { action: Action }): JSX.Element {
  const Icon = action.checked?.() ? Check : action.icon
  const [chord] = action.keys ?? []
  return (
    <>
      <span className={css.mark}>{Icon && <Icon />}</span>
      <span className={css.label}>{t(action.label)}</span>
      {chord && <kbd aria-hidden>{describeChord(chord)}</kbd>}
    </>
  )
}

interface ItemsProps extends Pick<Props, 'actions'> {
  parts: typeof ContextMenu | typeof DropdownMenu | typeof Menubar
}

function Items({ parts: { Item, Separator }, actions }: ItemsProps): JSX.Element[] {
  return menuColumns(actions(), window.innerHeight - MARGINS_PX).map((column) => (
    <div key={column[0]?.label} className={css.column}>
      {column.map((action, index) => (
        <Fragment key={action.label}>
          {action.separated && index > 0 && <Separator className={css.separator} />}
          <Item
            className={css.item}
            disabled={!isEnabled(action)}
            onSelect={() => perform(action)}
            {...(action.checked && { role: 'menuitemcheckbox', 'aria-checked': action.checked() })}
          >
            <ActionLabel action={action} />
          </Item>
        </Fragment>
      ))}
    </div>
  ))
}

/** An icon button that opens a menu. */
export function MenuButton({
  actions,
  ...button
}: Pick<Props, 'actions'> & ComponentProps<typeof IconButton>): JSX.Element {
  return (
    <ActionDropdown actions={actions}>
      <IconButton {...button} />
    </ActionDropdown>
  )
}
