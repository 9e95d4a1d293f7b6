// What a type or an object does in play: one picker, and the settings of what is picked.

import { Plus, RotateCcw, X } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { t } from '#shared/messages/translate'
import type { Behavior } from '#shared/runtime/mapData'
import { BEHAVIOR_KINDS, MOVER_ACTS } from '#shared/runtime/rooms'
import type { BehaviorKind, BehaviorSettings } from '#shared/types/behaviorModel'
import type { UsesTypes } from '#shared/types/model'
import { IconButton } from '../ui/Button'
import { commonValue } from '../ui/fields'
import { NumberField } from '../ui/NumberField'
import { Field, Hint, Row } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import css from './behaviors.module.css'
import { BodyChanges } from './BodyChanges'
import { ItemField, ItemList } from './ItemFields'

interface KindProps {
  kinds: (BehaviorKind | undefined)[]
  /** Without it, "Nothing" is offered. */
  inherited?: BehaviorKind
  onChange: (kind: BehaviorKind | undefined) => void
}

export function KindChoice({ kinds, inherited, onChange }: KindProps): JSX.Element {
  const offered = inherited ? BEHAVIOR_KINDS : (['none', ...BEHAVIOR_KINDS] as const)
  return (
    <Field label={t('behaviors.actsAs')}>
      <Select<BehaviorKind | 'none'>
        label={t('behaviors.actsAs')}
        value={commonValue(kinds, (kind) => kind ?? ('none' as const))}
        placeholder={t('objects.mixed')}
        options={offered.map((value) => ({ value, label: t(`behaviors.kind_${value}`) }))}
        onChange={(kind) => onChange(kind === 'none' || kind === inherited ? undefined : kind)}
      />
    </Field>
  )
}

type Key = Exclude<keyof BehaviorSettings, 'kind' | 'to' | 'room'>

interface Props extends UsesTypes {
  /** Those of the whole selection, which are of one kind. */
  behaviors: Behavior[]
  /** Whether it differs from a type's, to which it can then be reset. */
  isOverruled?: (key: Key) => boolean
  onChange: (changes: BehaviorSettings) => void
}

const MAX_AMOUNT = 1e6

/** All but a door's target, which only an object has. */
export function BehaviorFields({ behaviors, typesFile, isOverruled, onChange }: Props): ReactNode {
  const all: BehaviorSettings[] = behaviors
  function shared<Of extends Key>(key: Of): BehaviorSettings[Of] {
    return commonValue(all, (each) => JSON.stringify(each[key]) ?? '') === undefined ? undefined : all[0]?.[key]
  }
  const named = (key: Key): { label: string; placeholder: string } => ({
    label: t(`behaviors.${key}`),
    placeholder: t('objects.mixed'),
  })
  const row = (key: Key, control: ReactNode, below?: ReactNode): JSX.Element => (
    <div key={key} className={css.setting} data-marked={isOverruled?.(key)}>
      <Field label={t(`behaviors.${key}`)}>
        {control}
        {isOverruled?.(key) && (
          <IconButton
            icon={RotateCcw}
            label={t('types.reset', { name: t(`behaviors.${key}`) })}
            onClick={() => onChange({ [key]: undefined })}
          />
        )}
      </Field>
      {below}
    </div>
  )
  const item = (key: 'gives' | 'needs'): JSX.Element =>
    row(
      key,
      <ItemField
        {...named(key)}
        typesFile={typesFile}
        item={shared(key)}
        onCommit={(name) => onChange({ [key]: name })}
      />,
    )
  const amount = (key: 'height' | 'periodMs', suffix: string, step: number, min: number): JSX.Element =>
    row(
      key,
      <NumberField
        {...named(key)}
        {...{ suffix, step, min }}
        title={t(`behaviors.help_${key}`)}
        max={MAX_AMOUNT}
        value={shared(key)}
        onCommit={(value) => onChange({ [key]: value })}
      />,
    )

  switch (behaviors[0]?.kind) {
    case 'pickup': {
      const body = shared('body') ?? {}
      const count = Object.keys(body).length
      const summary = <Hint>{count > 0 ? t('behaviors.changes', { count }) : t('behaviors.noChanges')}</Hint>
      return [
        item('gives'),
        row('body', summary, <BodyChanges body={body} onChange={(to) => onChange({ body: to })} />),
      ]
    }
    case 'lock': {
      const [label, checked] = [t('behaviors.consumes'), shared('consumes') === true]
      return [
        item('needs'),
        row('consumes', <Switch {...{ label, checked }} onChange={(consumes) => onChange({ consumes })} />),
      ]
    }
    case 'spring':
      return amount('height', 'px', 1, 0)
    case 'mover': {
      const options = MOVER_ACTS.map((value) => ({ value, label: t(`behaviors.acts_${value}`) }))
      const path = { path: shared('path'), onChange: (to: Path) => onChange({ path: to }) }
      return [
        row(
          'acts',
          <Select
            {...named('acts')}
            value={shared('acts')}
            options={options}
            onChange={(acts) => onChange({ acts })}
          />,
        ),
        amount('periodMs', 'ms', 100, 1),
        row('path', <PathSummary {...path} />, <Waypoints {...path} />),
      ]
    }
    case 'goal':
      return row(
        'after',
        <ItemList typesFile={typesFile} items={shared('after') ?? []} onChange={(after) => onChange({ after })} />,
      )
    default:
      return null
  }
}

type Path = [number, number][]

interface PathProps {
  /** Undefined where the selection's differ. */
  path: Path | undefined
  onChange: (path: Path) => void
}

/** In pixels: far enough from the last one for both to be seen. */
const NEW_WAYPOINT_PX = 32

function PathSummary({ path, onChange }: PathProps): JSX.Element {
  const [x, y] = path?.at(-1) ?? [0, 0]
  return (
    <>
      <Hint>{path ? t('behaviors.waypoints', { count: path.length }) : t('objects.mixed')}</Hint>
      <IconButton
        icon={Plus}
        label={t('behaviors.addWaypoint')}
        onClick={() => onChange([...(path ?? []), [x, y - NEW_WAYPOINT_PX]])}
      />
    </>
  )
}

function Waypoints({ path = [], onChange }: PathProps): JSX.Element[] {
  return path.map(([x, y], index) => {
    const name = t('behaviors.waypoint', { number: index + 1 })
    const limits = { min: -MAX_AMOUNT, max: MAX_AMOUNT }
    const move = (to: [number, number]): void => onChange(path.with(index, to))
    return (
      <Row key={index}>
        <NumberField label={`${name} X`} prefix="X" {...limits} value={x} onCommit={(typed) => move([typed, y])} />
        <NumberField label={`${name} Y`} prefix="Y" {...limits} value={y} onCommit={(typed) => move([x, typed])} />
        <IconButton icon={X} label={t('types.remove', { name })} onClick={() => onChange(path.toSpliced(index, 1))} />
      </Row>
    )
  })
}
