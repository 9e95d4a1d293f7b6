import { Plus, Trash2 } from 'lucide-react'
import type { JSX } from 'react'
import {
  convertProperty,
  findProperty,
  membersOf,
  updateMembers,
  updateProperty,
  withoutProperty,
  withProperty,
} from '#shared/map/edits/properties'
import type { Property } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../actions/action'
import { MenuButton } from '../actions/ActionMenu'
import { commonValue } from '../ui/fields'
import { NameField } from '../ui/NameField'
import { Field, Hint, Row, Section } from '../ui/Section'
import { TextField } from '../ui/TextField'
import { addActions, claimFocus, propertyNames, TYPE_ICONS, typeActions, type OwnersProps } from './owners'
import css from './properties.module.css'
import { ValueField } from './ValueField'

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
      tools={<MenuButton icon={Plus} label={t('objects.addProperty')} actions={() => addActions(props)} />}
    >
      {count > 0 ? <PropertyList {...props} /> : <Hint>{t('objects.noProperties')}</Hint>}
    </Section>
  )
}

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

function PropertyList(props: OwnersProps): JSX.Element[] {
  // By place rather than by name, so that Tab goes on from a renamed property to its value.
  return propertyNames(props.owners).map((name, place) => <PropertyRow key={place} name={name} {...props} />)
}

function PropertyRow({ name, ...props }: OwnersProps & { name: string }): JSX.Element | undefined {
  const { tab, owners, onEdit } = props
  const held = owners.map((owner) => findProperty(owner, name))
  const property = held.find((each) => each !== undefined)
  if (!property) return undefined

  const update = (change: (old: Property) => Property): void => onEdit(updateProperty(name, change))
  const members: OwnersProps = { tab, owners: held.map(membersOf), onEdit: (edit) => onEdit(updateMembers(name, edit)) }
  const menu = (): Action[] => [
    ...typeActions((type) => update((old) => convertProperty(old, type))),
    {
      label: 'objects.removeProperty',
      icon: Trash2,
      separated: true,
      run: () => onEdit((owner) => withoutProperty(owner, name)),
    },
  ]
  const nameFault = (text: string): string | undefined =>
    text.trim() === '' ? t('app.needsName') : propertyNames(owners).includes(text) ? t('objects.nameTaken') : undefined

  return (
    <fieldset aria-label={name} className={css.property}>
      <MenuButton
        icon={TYPE_ICONS[property.type]}
        label={t('objects.propertyMenu', { type: property.customType ?? t(`objects.type_${property.type}`) })}
        actions={menu}
      />
      <TextField
        ref={(input) => {
          // The menu that added it holds the focus until it has closed.
          if (input && claimFocus(name)) setTimeout(() => input.focus())
        }}
        className={css.name}
        label={t('objects.propertyName')}
        title={name}
        value={name}
        validate={nameFault}
        onCommit={(text) => update((old) => ({ ...old, name: text }))}
      />
      {property.type === 'class' ? (
        <>
          <Row>
            <TextField
              label={t('objects.className')}
              placeholder={t('objects.type_class')}
              value={commonValue(held, (each) => each?.customType) ?? ''}
              onCommit={(text) => update((old) => ({ ...old, customType: text.trim() || undefined }))}
            />
            <MenuButton icon={Plus} label={t('objects.addMember')} actions={() => addActions(members)} />
          </Row>
          <div className={css.members}>
            <PropertyList {...members} />
          </div>
        </>
      ) : (
        <Row>
          <ValueField
            tab={tab}
            property={property}
            isMixed={commonValue(held, (each) => each?.value) === undefined}
            onCommit={(changed) => onEdit((owner) => withProperty(owner, changed))}
          />
        </Row>
      )}
    </fieldset>
  )
}
