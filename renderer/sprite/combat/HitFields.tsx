// A box's role and its swing's hit data, in the inspector.

import { Swords } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { t } from '#shared/messages/translate'
import type { BoxRole } from '#shared/runtime/spriteData'
import { suggestedRoles, takeSuggestedRoles } from '#shared/sprite/edits/hits'
import { HIT_FIELDS, rolesOf } from '#shared/sprite/hitData'
import { mapMembers } from '#shared/types/links'
import type { Instance } from '#shared/types/model'
import { resolveInstance, withCurrentNames, withPayload } from '#shared/types/resolve'
import { ActionButton } from '../../actions/ActionButton'
import { useLinkedTypes } from '../../documents/projectTypes'
import { useContent } from '../../documents/Tab'
import { PayloadSections, type InstancesProps } from '../../properties/InstanceFields'
import { Button } from '../../ui/Button'
import { commonValue } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { fromMs, toMs } from '../durationUnit'
import type { SpriteTab } from '../view'
import { toggleCombat } from './actions'
import { useTimeUnit } from './unit'

const ROLES = ['none', 'hit', 'hurt'] as const

interface RoleProps {
  tab: SpriteTab
  name: string
  onChange: (role: BoxRole | undefined) => void
}

export function RoleField({ tab, name, onChange }: RoleProps): JSX.Element {
  const sprite = useContent(tab)
  return (
    <>
      <Field label={t('combat.role')}>
        <Segmented
          label={t('combat.role')}
          value={rolesOf(sprite).get(name) ?? 'none'}
          options={ROLES.map((value) => ({ value, label: t(`combat.role_${value}`) }))}
          onChange={(role) => onChange(role === 'none' ? undefined : role)}
        />
      </Field>
      {suggestedRoles(sprite).has(name) && <RoleOffer tab={tab} />}
    </>
  )
}

/** Boxes that were saved without a role get none by themselves, since their exports would change. */
export function RoleOffer({ tab }: { tab: SpriteTab }): ReactNode {
  const names = [...suggestedRoles(useContent(tab)).keys()].join(', ')
  return (
    names && (
      <>
        <Hint>{t('combat.rolesInNames', { names })}</Hint>
        <Button icon={Swords} onClick={() => tab.edit(takeSuggestedRoles)}>
          {t('combat.takeRoles')}
        </Button>
      </>
    )
  )
}

/** `instances` has the data of each of the swing's boxes. They differ only where they did before they had a role. */
export function HitSections(props: InstancesProps & { tab: SpriteTab; animation: string }): JSX.Element {
  const { tab, instances, animation } = props
  // A value that is no number is left to the payload's editor, where it can be seen.
  const fields = HIT_FIELDS.filter((field) =>
    instances.every(({ payload }) => ['number', 'undefined'].includes(typeof payload?.[field])),
  )
  return (
    <>
      <Section title={t('combat.hitData')} tools={<ActionButton action={toggleCombat} tab={tab} />}>
        {fields.map((field) => (
          <HitField key={field} {...props} field={field} />
        ))}
        <Hint>
          {commonValue(instances, (each) => JSON.stringify(each)) === undefined
            ? t('combat.framesDiffer')
            : t('combat.holdsForSwing', { animation })}
        </Hint>
      </Section>
      <PayloadSections {...props} elsewhere={fields} />
    </>
  )
}

function HitField({
  user,
  instances,
  onChange,
  field,
}: InstancesProps & { field: (typeof HIT_FIELDS)[number] }): JSX.Element {
  const [types, timeUnit] = [useLinkedTypes(user), useTimeUnit()]
  const unit = field === 'damage' ? undefined : timeUnit
  function shown({ payload }: Instance): number | undefined {
    const value = payload?.[field]
    return typeof value !== 'number' ? undefined : unit ? fromMs(value, unit) : value
  }
  const usual = commonValue(instances, (each) => shown(resolveInstance(each, types)) ?? 0)
  const set = (value: number | undefined): void =>
    onChange((old) => {
      const instance = withCurrentNames(old, types)
      const payload = { ...instance.payload, [field]: null }
      return withPayload(
        instance,
        mapMembers(payload, (member, name) => (name === field ? value : member)),
      )
    })
  return (
    <Field label={t(`combat.field_${field}`)}>
      <NumberField
        label={t(`combat.field_${field}`)}
        value={commonValue(instances, (each) => shown(withCurrentNames(each, types)))}
        placeholder={usual === undefined ? t('timeline.mixed') : String(Number(usual.toFixed(3)))}
        suffix={unit && t(`timeline.unit_${unit}`)}
        min={unit && 0}
        step={unit === 'ms' ? 10 : 1}
        onCommit={(value) => set(unit ? toMs(value, unit) : value)}
        onClear={() => set(undefined)}
      />
    </Field>
  )
}
