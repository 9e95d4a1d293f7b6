import { useState, type JSX, type KeyboardEvent } from 'react'
import { stemOf, uniqueName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { nameFault, takenFiles } from '../../documents/newFiles'
import { attempt } from '../../notices/notices'
import { newWorldFrom } from '../../rooms/membership'
import { Dialog, showDialog } from '../../ui/Dialog'
import { Field } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import type { MapProps, MapTab } from '../view'

export function askForNewWorld(tab: MapTab): void {
  showDialog((close) => <NewWorldDialog tab={tab} close={close} />)
}

function NewWorldDialog({ tab, close }: MapProps & { close: () => void }): JSX.Element {
  const [name, setName] = useState(() => uniqueName(t('world.newName'), takenFiles().map(stemOf)))
  const create = (typed: string): void => void attempt(() => newWorldFrom(tab, typed.trim().normalize()))

  function acceptOnEnter(event: KeyboardEvent<HTMLInputElement>): void {
    const typed = event.currentTarget.value
    if (event.key !== 'Enter' || nameFault(typed) !== undefined) return
    event.preventDefault()
    close()
    create(typed)
  }

  return (
    <Dialog title={t('world.newTitle')} onClose={close} accept={{ label: t('world.create'), run: () => create(name) }}>
      <Field label={t('world.worldName')}>
        <TextField
          data-default
          label={t('world.worldName')}
          value={name}
          validate={nameFault}
          onCommit={setName}
          onKeyDown={acceptOnEnter}
        />
      </Field>
    </Dialog>
  )
}
