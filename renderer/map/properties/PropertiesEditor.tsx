import { Plus } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { ActionDropdown } from '../../actions/ActionMenu'
import { IconButton } from '../../ui/Button'
import { Hint, Section } from '../../ui/Section'
import { addActions, propertyNames, type OwnersProps } from './owners'
import { PropertyList } from './PropertyList'

/** A section for the typed properties of objects, tiles, layers, a tileset or a map. */
export function PropertiesEditor({
  title = t('objects.properties'),
  ...props
}: OwnersProps & { title?: string }): JSX.Element {
  const count = propertyNames(props.owners).length
  return (
    <Section
      title={title}
      count={count || undefined}
      tools={
        <ActionDropdown actions={() => addActions(props)}>
          <IconButton icon={Plus} label={t('objects.addProperty')} />
        </ActionDropdown>
      }
    >
      {count > 0 ? <PropertyList {...props} /> : <Hint>{t('objects.noProperties')}</Hint>}
    </Section>
  )
}
