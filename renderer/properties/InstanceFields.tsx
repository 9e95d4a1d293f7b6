// What the inspectors of objects, tiles, notifies and boxes share: the choice of a type, and its fields.

import { Shapes } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX, ReactNode } from 'react'
import { namesOf } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import type { Payload } from '#shared/runtime/spriteData'
import { mapMembers } from '#shared/types/links'
import { findDefinition } from '#shared/types/lookup'
import { NO_TYPES, type Instance, type ProjectTypes, type TypeDefinition, type UsesTypes } from '#shared/types/model'
import { typeOf, withCurrentNames, withCurrentType, withPayload } from '#shared/types/resolve'
import { TypeBadge } from '../canvas/TypeBadge'
import { defineInUse, openTypes, typesFileFor, typesView, useLinkedTypes } from '../documents/projectTypes'
import { typesNow } from '../documents/referredDocuments'
import type { Tab } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { Button, IconButton } from '../ui/Button'
import { commonValue } from '../ui/fields'
import { NameField } from '../ui/NameField'
import { PayloadEditor } from '../ui/PayloadEditor'
import { Field, Hint, Section } from '../ui/Section'
import { Select } from '../ui/Select'
import { useWorkspace } from '../workspace/workspace'
import { Members } from './TypedValues'

export interface InstancesProps {
  tab: Tab
  /** The sprite, map or tileset that they are in. */
  user: UsesTypes
  /** The whole selection. */
  instances: Instance[]
  /** Must change each of them, and give their `user` the keys of `link`, as one undo step. */
  onChange: (change: <Of extends Instance>(instance: Of) => Of, link?: UsesTypes) => void
  /** Members of their payloads that another section edits. */
  elsewhere?: readonly string[]
}

/** The definition that they all have. */
export function commonType(instances: Instance[], types: ProjectTypes): TypeDefinition | undefined {
  return commonValue(instances, (instance) => typeOf(instance, types))
}

/** With `known`, which are offered too, any text will do. Without, it shows only once there are types to choose from. */
export function TypeChoice({ user, instances, onChange, known }: InstancesProps & { known?: string[] }): ReactNode {
  useLinkedTypes(user)
  const file = useWorkspace(() => typesFileFor(user))
  const read = file === undefined ? undefined : typesNow(file)
  const types = read ?? NO_TYPES
  const name = commonValue(instances, (instance) => withCurrentType(instance, types).type ?? '')
  const defined = findDefinition(types.types, name)
  const isLinked = user.typesFile !== undefined
  if (!known && name === '' && types.types.length === 0 && !(isLinked && read === null)) return null

  const choose = (type: string): void =>
    onChange(
      (instance) => ({ ...instance, type: type || undefined }),
      findDefinition(types.types, type) && { typesFile: file },
    )
  const relink = (typesFile?: string): void => onChange((instance) => instance, { typesFile })
  const common = { label: t('objects.type'), placeholder: name === undefined ? t('objects.mixed') : undefined }
  const names = new Set(['', ...namesOf(types.types), name ?? ''])

  async function showDefinition(wanted: string): Promise<void> {
    const tab = await openTypes(file)
    if (defined) typesView(tab).setState({ selected: defined.id })
    else await defineInUse(tab, [wanted])
  }

  return (
    <>
      <Field label={common.label}>
        {known ? (
          <NameField
            {...common}
            optional
            known={[...namesOf(types.types), ...known]}
            value={name ?? ''}
            onCommit={choose}
          />
        ) : (
          <Select
            {...common}
            value={name}
            options={Array.from(names, (value) => ({ value, label: value || t('objects.none') }))}
            onChange={choose}
          />
        )}
        {name && read !== null && (
          <IconButton
            icon={defined ? undefined : Shapes}
            label={t(defined ? 'types.editType' : 'types.defineType', { name })}
            onClick={() => void attempt(() => showDefinition(name))}
          >
            {defined && <TypeBadge looks={defined} />}
          </IconButton>
        )}
      </Field>
      {defined && instances.some((each) => !typeOf(each, types)) && <Hint>{t('types.notUsedHere')}</Hint>}
      {defined && !isLinked && (
        <>
          <Hint>{t('types.notLinked', { file: basename(file ?? '') })}</Hint>
          <Button onClick={() => relink(file)}>{t('types.link')}</Button>
        </>
      )}
      {isLinked && read === null && (
        <>
          <Hint>{t('types.unreadable', { file: basename(file ?? '') })}</Hint>
          <Button onClick={() => relink(undefined)}>{t('types.unlink')}</Button>
        </>
      )}
    </>
  )
}

/** A section for the fields of the type that they all have, if it has any. */
export function TypeFields({ tab, user, instances, onChange, elsewhere = [] }: InstancesProps): ReactNode {
  const types = useLinkedTypes(user)
  const type = commonType(instances, types)
  const fields = type?.fields.filter(({ name }) => !elsewhere.includes(name))
  if (!type || !fields?.length) return null
  const edit = (change: (stored: Payload) => Payload): void =>
    onChange((old) => {
      const instance = withCurrentNames(old, types)
      return withPayload(instance, change(instance.payload ?? {}))
    })
  return (
    <Section title={t('types.fields')}>
      <Members
        {...{ tab, types }}
        struct={{ ...type, fields }}
        stored={instances.map((each) => withCurrentNames(each, types).payload)}
        onEdit={edit}
      />
    </Section>
  )
}

/** The fields of notifies or boxes, and then whatever else their payloads have. */
export function PayloadSections(props: InstancesProps): JSX.Element {
  const { user, instances, onChange, elsewhere = [] } = props
  const types = useLinkedTypes(user)
  const type = commonType(instances, types)
  const fields = new Set([...namesOf(type?.fields ?? []), ...elsewhere])
  const part = (instance: Instance, ofFields: boolean): Payload =>
    mapMembers((type ? withCurrentNames(instance, types) : instance).payload ?? {}, (member, name) =>
      fields.has(name) === ofFields ? member : undefined,
    )
  const free = instances.map((instance) => part(instance, false))
  return (
    <>
      <TypeFields {...props} />
      <Section title={t('timeline.payload')}>
        {commonValue(free, (each) => JSON.stringify(each)) === undefined && <Hint>{t('timeline.payloadsDiffer')}</Hint>}
        <PayloadEditor
          payload={free[0]}
          onChange={(payload) => onChange((each) => withPayload(each, { ...part(each, true), ...payload }))}
        />
      </Section>
    </>
  )
}
