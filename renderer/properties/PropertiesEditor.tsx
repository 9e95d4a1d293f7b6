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
  type AnnotationEdit,
} from '#shared/map/edits/properties'
import { instanceOf, updateInstance } from '#shared/map/instances'
import type { Annotated, GameMap, Property, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { findDefinition } from '#shared/types/lookup'
import type { Field, ProjectTypes, UsesTypes } from '#shared/types/model'
import type { Action } from '../actions/action'
import { MenuButton } from '../actions/ActionMenu'
import { useLinkedTypes } from '../documents/projectTypes'
import type { Edit } from '../documents/Tab'
import { commonValue, requireName } from '../ui/fields'
import { Hint, Row, Section } from '../ui/Section'
import { TextField } from '../ui/TextField'
import { commonType, TypeChoice, TypeFields, type InstancesProps } from './InstanceFields'
import { addActions, claimFocus, propertyNames, TYPE_ICONS, typeActions, type OwnersProps } from './owners'
import { PickButton } from './PickButton'
import css from './properties.module.css'
import { ValueField } from './ValueField'

interface Props extends OwnersProps, Pick<InstancesProps, 'user'> {
  /** Must also give their `user` the keys of `link`. */
  onEdit: (edit: AnnotationEdit, link?: UsesTypes) => void
}

/** Sections for objects, tiles, layers, a tileset or a map: the fields of their type, and their other properties. */
export function PropertiesEditor({
  title = t('objects.properties'),
  ...whole
}: Props & { title?: string }): JSX.Element {
  const types = useLinkedTypes(whole.user)
  const typed = asInstances(whole, types)
  const fields = commonType(typed.instances, types)?.fields ?? []
  const props = { ...whole, owners: whole.owners.map((owner) => ({ properties: freeProperties(owner, fields) })) }
  const count = propertyNames(props.owners).length
  return (
    <>
      <TypeFields {...typed} />
      <Section
        title={title}
        count={count || undefined}
        tools={<MenuButton icon={Plus} label={t('objects.addProperty')} actions={() => addActions(whole)} />}
      >
        {count > 0 ? <PropertyList {...props} /> : fields.length === 0 && <Hint>{t('objects.noProperties')}</Hint>}
      </Section>
    </>
  )
}

/** What Tiled calls the class. The defined types and `known` are offered as it is typed. */
export function TypeField({ known, ...props }: Props & { known: string[] }): JSX.Element {
  return <TypeChoice {...asInstances(props, useLinkedTypes(props.user))} known={known} />
}

/** For a map or a tileset that is itself the owner. */
export function ownAnnotations<Of extends GameMap | Tileset>(
  tab: Props['tab'],
  owner: Of,
  edit: (change: Edit<Of>) => void,
): Props {
  return { tab, user: owner, owners: [owner], onEdit: (change, link) => edit((old) => ({ ...change(old), ...link })) }
}

function asInstances({ tab, user, owners, onEdit }: Props, types: ProjectTypes): InstancesProps {
  return {
    tab,
    user,
    instances: owners.map(instanceOf),
    onChange: (change, link) => onEdit((owner) => updateInstance(owner, types, change), link),
  }
}

/** Beside a value under a field's own name, one under its former name is free too. */
function freeProperties(owner: Annotated, fields: Field[]): Property[] | undefined {
  return owner.properties?.filter(({ name }) => {
    const field = findDefinition(fields, name)
    return !field || (field.name !== name && findProperty(owner, field.name))
  })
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
    requireName(text) ?? (propertyNames(owners).includes(text) ? t('objects.nameTaken') : undefined)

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
          {property.type === 'object' && (
            <PickButton
              name={name}
              request={{
                kind: 'object',
                onPick: (value, room) => onEdit((owner) => withProperty(owner, { ...property, value, room })),
              }}
            />
          )}
        </Row>
      )}
    </fieldset>
  )
}
