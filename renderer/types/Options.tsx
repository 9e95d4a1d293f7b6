// The settings that Tiled's classes and enums come with.

import { xor } from 'es-toolkit'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { setAppearance, setEnumOptions, type Appearance } from '#shared/types/edits'
import { numberOf } from '#shared/types/enums'
import { TYPE_USES, type EnumDefinition, type TypeDefinition, type TypeUse } from '#shared/types/model'
import type { TypesTab } from '../documents/projectTypes'
import { CaptionedSwitch } from '../ui/captioned'
import { MultiSelect } from '../ui/MultiSelect'
import { Field, Hint, Section } from '../ui/Section'

export function TypeOptions({ tab, type }: { tab: TypesTab; type: TypeDefinition }): JSX.Element {
  const set = (options: Appearance): void => tab.edit((types) => setAppearance(types, type.id, options))
  const uses = type.usedFor ?? [...TYPE_USES]
  function toggle(use: TypeUse): void {
    const chosen = TYPE_USES.filter((each) => xor(uses, [use]).includes(each))
    set({ usedFor: chosen.length < TYPE_USES.length ? chosen : undefined })
  }
  const listed = uses.map((use) => t(`types.use_${use}`)).join(', ') || t('objects.none')
  return (
    <Section title={t('types.instances')}>
      <Field label={t('types.usedFor')}>
        <MultiSelect
          label={t('types.usedFor')}
          options={TYPE_USES.map((value) => ({ value, label: t(`types.use_${value}`) }))}
          values={uses}
          summary={type.usedFor ? listed : t('types.usedForAll')}
          onToggle={toggle}
        />
      </Field>
      <CaptionedSwitch
        label={t('types.isOpen')}
        checked={type.isOpen === true}
        onChange={(isOpen) => set({ isOpen: isOpen || undefined })}
      />
      {type.isOpen && <Hint>{t('types.isOpenHint')}</Hint>}
    </Section>
  )
}

export function EnumOptions({ tab, of }: { tab: TypesTab; of: EnumDefinition }): JSX.Element {
  const example = of.values.slice(0, 2).map(({ name }) => name)
  const names = (of.flags ? example : example.slice(-1)).join()
  const value = of.numbered ? numberOf(names, of) : JSON.stringify(names)
  return (
    <Section title={t('types.enumValues')}>
      {(['flags', 'numbered'] as const).map((option) => (
        <CaptionedSwitch
          key={option}
          label={t(`types.${option}`)}
          checked={of[option] === true}
          onChange={(isOn) => tab.edit((types) => setEnumOptions(types, of.id, { [option]: isOn || undefined }))}
        />
      ))}
      {names && (of.flags ?? of.numbered) && <Hint>{t('types.exportedAs', { names, value })}</Hint>}
    </Section>
  )
}
