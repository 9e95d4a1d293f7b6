import { Command } from 'cmdk'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Dialog } from '../ui/Dialog'
import fields from '../ui/fields.module.css'
import css from '../ui/popup.module.css'
import { isEnabled, perform, type Action } from './action'
import { ActionLabel } from './ActionMenu'

export function CommandPalette({ actions, close }: { actions: Action[]; close: () => void }): JSX.Element {
  function choose(action: Action): void {
    close()
    perform(action)
  }
  return (
    <Dialog title={t('app.commands')} onClose={close}>
      <Command label={t('app.searchCommands')}>
        <div className={fields.box}>
          <Command.Input placeholder={t('app.searchCommands')} />
        </div>
        <Command.List label={t('app.suggestions')} className={css.commands}>
          <Command.Empty className={css.item}>{t('app.noCommands')}</Command.Empty>
          {actions.filter(isEnabled).map((action) => (
            <Command.Item
              key={action.label}
              value={t(action.label)}
              className={css.item}
              onSelect={() => choose(action)}
            >
              <ActionLabel action={action} />
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  )
}
