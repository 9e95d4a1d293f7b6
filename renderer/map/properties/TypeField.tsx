import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { commonValue } from '../../ui/commonValue'
import { NameField } from '../../ui/NameField'
import { Field } from '../../ui/Section'
import type { OwnersProps } from './owners'

/** What Tiled calls the class. `known` are offered as it is typed. */
export function TypeField({ owners, onEdit, known }: Omit<OwnersProps, 'tab'> & { known: string[] }): JSX.Element {
  const type = commonValue(owners, (owner) => owner.type ?? '')
  return (
    <Field label={t('objects.type')}>
      <NameField
        optional
        label={t('objects.type')}
        known={known}
        value={type ?? ''}
        placeholder={type === undefined ? t('objects.mixed') : undefined}
        onCommit={(text) => onEdit((owner) => ({ ...owner, type: text || undefined }))}
      />
    </Field>
  )
}
