// The controls for a field's value, of any kind. They edit what is stored, and show it over what is inherited.

import { Plus, RotateCcw, X } from 'lucide-react'
import { use, type JSX, type ReactNode } from 'react'
import { t } from '#shared/messages/translate'
import type { JsonValue, Payload } from '#shared/runtime/spriteData'
import { namesInValue, toggled } from '#shared/types/enums'
import { describeMisfit, shownValue } from '#shared/types/faults'
import { fileLink, isStruct, linkedFile, linkedTarget, mapMembers, memberOf, objectLink } from '#shared/types/links'
import { enumOf, isBounded, structOf } from '#shared/types/lookup'
import type { Field, ProjectTypes, TypeDefinition, ValueType } from '#shared/types/model'
import { holdsPlaces } from '#shared/types/points'
import { memberOrDefault, withMember } from '#shared/types/resolve'
import { blankValue, fits, isPoint } from '#shared/types/values'
import type { Tab } from '../documents/Tab'
import { IconButton } from '../ui/Button'
import { ColorField } from '../ui/ColorField'
import { commonValue } from '../ui/fields'
import { MultiSelect } from '../ui/MultiSelect'
import { NumberField } from '../ui/NumberField'
import { Hint, Row } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import { TextArea } from '../ui/TextField'
import { ObjectChoice } from './ObjectChoice'
import { PickButton, PickingContext } from './PickButton'
import css from './TypedValues.module.css'
import { FileField } from './ValueField'

type Stored = JsonValue | undefined

interface Scope {
  /** Where file paths are measured from, and objects are found. */
  tab: Tab
  types: ProjectTypes
}

interface Layers {
  /** What each of the selection stores. */
  stored: Stored[]
  /** What holds where nothing is stored. */
  inherited?: Stored
}

interface MembersProps extends Scope, Layers {
  struct: TypeDefinition
  /** Of the struct, where it is itself a value. */
  label?: string
  onEdit: (change: (stored: Payload) => Payload) => void
}

/** A row for each field. One that differs from what it inherits is marked, and can be reset. */
export function Members({ struct, label, stored, inherited, onEdit, ...scope }: MembersProps): JSX.Element[] {
  function row(field: Field): JSX.Element {
    const own = stored.map((each) => memberOf(each, field.name))
    const usual = memberOrDefault(inherited, field, scope.types)
    const name = label === undefined ? field.name : `${label}.${field.name}`
    const isOwn = own.some((each) => each !== undefined)
    const edit = (change: (old: Stored) => Stored): void =>
      onEdit((old) => withMember(old, field, change(memberOf(old, field.name)), usual, scope.types))
    return (
      <ValueRow
        key={field.id}
        {...scope}
        caption={field.name}
        label={name}
        holds={field.holds}
        field={field}
        stored={own}
        inherited={usual}
        isMarked={isOwn}
        onEdit={edit}
      >
        {isOwn && (
          <IconButton icon={RotateCcw} label={t('types.reset', { name })} onClick={() => edit(() => undefined)} />
        )}
      </ValueRow>
    )
  }
  return struct.fields.map(row)
}

interface ValueProps extends Scope, Layers {
  holds: ValueType
  /** The field that it is the value of, or an item in. */
  field?: Field
  caption?: string
  /** The controls' accessible name. */
  label: string
  isMarked?: boolean
  onEdit: (change: (stored: Stored) => Stored) => void
  /** A button at the right. */
  children?: ReactNode
}

/** One value. A list's items and a struct's members come below it. */
export function ValueRow(props: ValueProps): JSX.Element {
  const { holds, field, caption, label, stored, inherited, isMarked = false, onEdit, children, tab, types } = props
  const values = stored.map((each) => (each === undefined ? inherited : each))
  const isMixed = commonValue(values, (each) => JSON.stringify(each) ?? '') === undefined
  const misfit = values.find((each) => each !== undefined && !fits(each, holds, types))
  const value = isMixed || misfit !== undefined ? undefined : values[0]
  const fault = misfit === undefined ? undefined : describeMisfit(misfit, holds, label, types)
  const placeholder = isMixed ? t('objects.mixed') : fault ? '' : t('types.notSet')
  const commit = (changed: JsonValue): void => onEdit(() => changed)

  const picking = use(PickingContext)
  const struct = structOf(types, holds)
  const item: ValueType | undefined =
    holds.kind === 'list' ? holds.item : holds.kind === 'path' ? { kind: 'point' } : undefined
  const items = Array.isArray(value) ? value : []
  const showsMembers = struct && isBounded(types, struct) && values.every(isStruct)

  function summary(): JSX.Element {
    if (showsMembers) return <Hint>{struct.name}</Hint>
    const last = items.at(-1)
    // A new place starts where it can be seen: beside the last one, or beside the object.
    const place =
      holdsPlaces(item, field) && item?.kind === 'point' && picking?.beside(isPoint(last) ? last : undefined)
    const added = item ? [...items, place ? { ...place } : blankValue(item, types)] : {}
    return (
      <>
        <Hint>{Array.isArray(value) ? t('types.items', { count: items.length }) : placeholder}</Hint>
        {place && (
          <PickButton
            name={label}
            request={{
              kind: 'points',
              after: holds.kind === 'path' && isPoint(last) ? last : undefined,
              onPick: (point) => commit([...items, { ...point }]),
            }}
          />
        )}
        {item?.kind === 'reference' && (
          <PickButton
            name={label}
            request={{ kind: 'objects', onPick: (id, room) => commit([...items, objectLink(id, room)]) }}
          />
        )}
        <IconButton
          icon={Plus}
          label={t(item ? 'types.addItem' : 'types.set', { name: label })}
          onClick={() => commit(added)}
        />
      </>
    )
  }

  function itemRow(held: ValueType, each: JsonValue, index: number): JSX.Element {
    const name = `${label} ${index + 1}`
    const own = each ?? undefined
    const edit = (change: (old: Stored) => Stored): void => commit(items.with(index, change(own) ?? each))
    return (
      <ValueRow key={index} {...{ tab, types, field }} label={name} holds={held} stored={[own]} onEdit={edit}>
        <IconButton icon={X} label={t('types.remove', { name })} onClick={() => commit(items.toSpliced(index, 1))} />
      </ValueRow>
    )
  }

  const editMembers = (change: (old: Payload) => Payload): void => onEdit((old) => change(isStruct(old) ? old : {}))
  return (
    <div className={css.value} data-marked={isMarked} data-captioned={caption !== undefined}>
      {caption !== undefined && (
        <span className={css.caption} title={caption}>
          {caption}
        </span>
      )}
      <Row>
        {item || holds.kind === 'struct' ? (
          summary()
        ) : (
          <Control {...{ tab, types, holds, label, value, placeholder, commit }} />
        )}
        {holds.kind === 'point' && holdsPlaces(holds, field) && caption !== undefined && (
          <PickButton name={label} request={{ kind: 'point', onPick: (point) => commit({ ...point }) }} />
        )}
        {holds.kind === 'reference' && (
          <PickButton name={label} request={{ kind: 'object', onPick: (id, room) => commit(objectLink(id, room)) }} />
        )}
      </Row>
      {children}
      {fault && (
        <p role="alert" className={css.fault}>
          {t(fault.key, fault.values)}
        </p>
      )}
      <div className={css.inside}>
        {item && items.map((each, index) => itemRow(item, each, index))}
        {showsMembers && <Members {...{ tab, types, struct, label, stored, inherited }} onEdit={editMembers} />}
        {showsMembers && <Leftovers struct={struct} value={stored[0]} onEdit={editMembers} />}
      </div>
    </div>
  )
}

/** The members of a struct whose fields have been removed. They stay until the user removes them too. */
function Leftovers({
  struct,
  value,
  onEdit,
}: Pick<MembersProps, 'struct' | 'onEdit'> & { value: Stored }): JSX.Element[] {
  const members = Object.entries(isStruct(value) ? value : {})
  const leftovers = members.filter(([name]) => struct.fields.every((field) => field.name !== name))
  return leftovers.map(([name, member]) => (
    <div key={name} className={css.value} data-captioned title={t('types.noSuchField', { holder: name })}>
      <span className={css.caption}>{name}</span>
      <Hint>{shownValue(member)}</Hint>
      <IconButton
        icon={X}
        label={t('types.remove', { name })}
        onClick={() => onEdit((old) => mapMembers(old, (each, key) => (key === name ? undefined : each)))}
      />
    </div>
  ))
}

interface ControlProps extends Scope, Pick<ValueProps, 'holds' | 'label'> {
  /** It fits its kind. Undefined shows the placeholder. */
  value: Stored
  placeholder: string
  commit: (value: JsonValue) => void
}

function Control({ tab, types, holds, label, value, placeholder, commit }: ControlProps): ReactNode {
  const common = { label, placeholder: value === undefined ? placeholder : t('objects.none') }
  const text = typeof value === 'string' ? value : undefined
  switch (holds.kind) {
    case 'number': {
      const { integer, min, max } = holds
      const number = typeof value === 'number' ? value : undefined
      return <NumberField {...{ ...common, integer, min, max }} decimals={10} value={number} onCommit={commit} />
    }
    case 'bool':
      return (
        <>
          <Switch label={label} checked={value === true} onChange={commit} />
          {value === undefined && <Hint>{placeholder}</Hint>}
        </>
      )
    case 'color':
      return <ColorField {...common} value={text || undefined} onCommit={(color = '') => commit(color)} />
    case 'enum': {
      const choices = enumOf(types, holds)
      const options = (choices?.values ?? []).map(({ name }) => ({ value: name, label: name }))
      if (!choices?.flags) return <Select {...common} value={text} options={options} onChange={commit} />
      const values = namesInValue(text ?? '', choices)
      return (
        <MultiSelect
          {...{ label, options, values }}
          summary={values.join(', ') || common.placeholder}
          onToggle={(name) => commit(toggled(text ?? '', name, choices))}
        />
      )
    }
    case 'point': {
      const point = isPoint(value) ? value : undefined
      return (['x', 'y'] as const).map((axis) => (
        <NumberField
          key={axis}
          label={`${label} ${axis.toUpperCase()}`}
          prefix={axis.toUpperCase()}
          placeholder="–"
          value={point?.[axis]}
          onCommit={(typed) => commit({ x: 0, y: 0, ...point, [axis]: typed })}
        />
      ))
    }
    case 'file':
      return (
        <FileField
          {...common}
          tab={tab}
          value={linkedFile(value)?.value ?? ''}
          onCommit={(file) => commit(fileLink({ value: file }))}
        />
      )
    case 'reference':
      if (tab.content.kind !== 'map') return <Hint>{t('types.onlyOnMaps')}</Hint>
      return (
        <ObjectChoice
          {...common}
          tab={tab}
          target={linkedTarget(value) ?? { value: '' }}
          onCommit={(target) => commit(objectLink(target.value, target.room))}
        />
      )
    default:
      return (
        <TextArea
          label={label}
          placeholder={text === undefined ? placeholder : undefined}
          value={text ?? ''}
          onCommit={commit}
        />
      )
  }
}
