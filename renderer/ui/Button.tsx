import { clsx } from 'clsx'
import type { LucideIcon } from 'lucide-react'
import { Tooltip } from 'radix-ui'
import type { ComponentProps, JSX } from 'react'
import css from './Button.module.css'
import popup from './popup.module.css'

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon
  variant?: 'plain' | 'primary' | 'quiet'
}

export function Button({ icon: Icon, variant = 'plain', className, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" className={clsx(css.button, css[variant], className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  )
}

interface IconButtonProps extends ComponentProps<'button'> {
  /** Without one, its children are the picture. */
  icon?: LucideIcon
  label: string
  shortcut?: string
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps): JSX.Element {
  return (
    <Tip label={label} shortcut={shortcut}>
      <Button variant="quiet" aria-label={label} className={clsx(css.square, className)} {...rest} />
    </Tip>
  )
}

interface TipProps extends Pick<IconButtonProps, 'label' | 'shortcut'> {
  children: JSX.Element
}

export function Tip({ label, shortcut, children }: TipProps): JSX.Element {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className={popup.tooltip} side="bottom" sideOffset={4}>
          {label}
          {shortcut && <kbd>{shortcut}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}
