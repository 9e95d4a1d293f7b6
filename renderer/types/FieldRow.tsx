import { X } from 'lucide-react'
import type { JSX } from 'react'
import { newId } from '#shared/base/ids'
import { t } from '#shared/messages/translate'
import { changeValueType } from '#shared/types/changes'
import { addEnum, addType, setDefault, setPointsMode, setValueType } from '#shared/types/edits'
import { innermost, mayHold } from '#shared/types/lookup'
import {
  POINTS_MODES,
  SIMPLE_KINDS,
  type Field,
  type ProjectTypes,
  type TypeDefinition,
  type ValueType,
} from '#shared/types/model'
import { holdsPlaces } from '#shared/types/points'
import { withCurrentValue } from '#shared/types/resolve'
import { changeTypes, type TypesTab } from '../documents/projectTypes'
import { attempt } from '../notices/notices'
import { ValueRow } from '../properties/TypedValues'
import { IconButton } from '../ui/Button'
import { NumberField } from '../ui/NumberField'
import { Hint, Row } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import { DefinitionMenu, DefinitionName } from './DefinitionFields'
import css from './editor.module.css'

interface Props {
  tab: TypesTab
  types: ProjectTypes
  type: TypeDefinition
  field: Field
}

const KINDS = ['number', ...SIMPLE_KINDS, 'enum', 'list', 'struct'] as const

/** A field's name, kind and default. */
export function FieldRow(props: Props): JSX.Element {
  const { tab, types, field } = props
  const usual = field.default === undefined ? undefined : withCurrentValue(field.default, field.holds, types)
  return (
    <fieldset aria-label={field.name} className={css.field}>
      <Row>
        <DefinitionName tab={tab} definition={field} label={t('types.fieldName')} />
      </Row>
      <div className={css.kind}>
        <KindFields {...props} holds={field.holds} label={t('types.kind')} whole={(holds) => holds} />
        {holdsPlaces(innermost(field.holds), undefined) && (
          <Row>
            <Select
              label={t('entities.points')}
              value={field.points ?? 'follow'}
              options={POINTS_MODES.map((value) => ({ value, label: t(`entities.points_${value}`) }))}
              onChange={(mode) => tab.edit((old) => setPointsMode(old, field.id, mode))}
            />
          </Row>
        )}
      </div>
      <ValueRow
        {...{ tab, types }}
        holds={field.holds}
        label={t('types.default')}
        stored={[usual]}
        onEdit={(change) => tab.edit((old) => setDefault(old, field.id, change(usual)))}
      >
        {usual !== undefined && (
          <IconButton
            icon={X}
            label={t('types.makeOptional')}
            onClick={() => tab.edit((old) => setDefault(old, field.id, undefined))}
          />
        )}
      </ValueRow>
      <DefinitionMenu tab={tab} definition={field} />
    </fieldset>
  )
}

interface KindProps extends Props {
  /** What the field holds, or the items of a list in it. */
  holds: ValueType
  label: string
  /** What the field would hold with this in place of `holds`. */
  whole: (holds: ValueType) => ValueType
}

function KindFields({ holds, label, whole, ...props }: KindProps): JSX.Element {
  const { tab, types, type, field } = props
  const change = (make: (before: ProjectTypes) => [ProjectTypes, ValueType]): void =>
    void attempt(() =>
      changeTypes(tab, (before) => {
        const [prepared, chosen] = make(before)
        return changeValueType(prepared, field.id, whole(chosen))
      }),
    )

  /** An enum or a struct needs a definition, so one is added where there is none to take. */
  function withKind(kind: ValueType['kind'], before: ProjectTypes): [ProjectTypes, ValueType] {
    const id = newId()
    if (kind === 'list') return [before, { kind, item: holds }]
    if (kind === holdsInside(holds)?.kind) return [before, holdsInside(holds) ?? holds]
    if (kind === 'enum') {
      const last = before.enums.at(-1)
      return [last ? before : addEnum(before, id, newId()), { kind, enum: last?.id ?? id }]
    }
    if (kind !== 'struct') return [before, { kind }]
    const last = before.types.findLast((other) => mayHold(before, type, other))
    return [last ? before : addType(before, id), { kind, type: last?.id ?? id }]
  }

  return (
    <>
      <Row>
        <Select
          label={label}
          value={holds.kind}
          options={KINDS.map((value) => ({ value, label: t(`types.kind_${value}`) }))}
          onChange={(kind) => change((before) => withKind(kind, before))}
        />
        {holds.kind === 'enum' && (
          <Select
            label={t('types.kind_enum')}
            value={holds.enum}
            options={types.enums.map(asOption)}
            onChange={(id) => change((before) => [before, { ...holds, enum: id }])}
          />
        )}
        {holds.kind === 'struct' && (
          <Select
            label={t('types.kind_struct')}
            value={holds.type}
            options={types.types.filter((other) => mayHold(types, type, other)).map(asOption)}
            onChange={(id) => change((before) => [before, { ...holds, type: id }])}
          />
        )}
      </Row>
      {holds.kind === 'number' && (
        <Limits holds={holds} onChange={(limits) => tab.edit((old) => setValueType(old, field.id, whole(limits)))} />
      )}
      {holds.kind === 'list' && (
        <KindFields
          {...props}
          holds={holds.item}
          label={t('types.itemKind')}
          whole={(item) => whole({ ...holds, item })}
        />
      )}
    </>
  )
}

function holdsInside(holds: ValueType): ValueType | undefined {
  return holds.kind === 'list' ? holds.item : undefined
}

function asOption({ id, name }: { id: string; name: string }): { value: string; label: string } {
  return { value: id, label: name }
}

type NumberType = Extract<ValueType, { kind: 'number' }>

function Limits({ holds, onChange }: { holds: NumberType; onChange: (holds: NumberType) => void }): JSX.Element {
  const limit = (end: 'min' | 'max'): JSX.Element => (
    <NumberField
      label={t(`types.${end}`)}
      placeholder={t(`types.${end}`)}
      value={holds[end]}
      decimals={10}
      {...(end === 'min' ? { max: holds.max } : { min: holds.min })}
      onCommit={(typed) => onChange({ ...holds, [end]: typed })}
      onClear={() => onChange({ ...holds, [end]: undefined })}
    />
  )
  return (
    <Row>
      {limit('min')}
      {limit('max')}
      <Switch
        label={t('types.integer')}
        checked={holds.integer ?? false}
        onChange={(integer) => onChange({ ...holds, integer: integer || undefined })}
      />
      <Hint>{t('types.integer')}</Hint>
    </Row>
  )
}
