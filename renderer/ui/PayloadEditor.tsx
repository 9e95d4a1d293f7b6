import { attempt } from 'es-toolkit'
import { Plus, X } from 'lucide-react'
import type { JSX } from 'react'
import { uniqueName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import type { JsonValue, Payload } from '#shared/runtime/spriteData'
import { Button, IconButton } from './Button'
import { NumberField } from './NumberField'
import css from './PayloadEditor.module.css'
import { Row } from './Section'
import { Select } from './Select'
import { Switch } from './Switch'
import { TextArea, TextField } from './TextField'

const TYPES = ['string', 'number', 'boolean', 'json'] as const
type ValueType = (typeof TYPES)[number]
type Entry = [key: string, value: JsonValue]

/** A payload is the game's data, so it is shown unrounded. */
const EVERY_DECIMAL = 100

interface Props {
  payload: Payload | undefined
  /** Undefined when the last key is removed. */
  onChange: (payload: Payload | undefined) => void
}

/** Typed keys and values, for a notify or a box. */
export function PayloadEditor({ payload = {}, onChange }: Props): JSX.Element {
  const entries = Object.entries(payload)
  // `fromEntries` keeps even a key named `__proto__` as plain data.
  const write = (next: Entry[]): void => onChange(next.length > 0 ? Object.fromEntries(next) : undefined)
  const keyFault = (key: string): string | undefined =>
    key === '' ? t('app.needsName') : Object.hasOwn(payload, key) ? t('app.keyTaken') : undefined

  return (
    <>
      {entries.map(([key, value], index) => (
        <fieldset key={index} aria-label={key} className={css.entry}>
          <TextField
            label={t('app.key')}
            value={key}
            validate={keyFault}
            onCommit={(text) => write(entries.with(index, [text, value]))}
          />
          <Select
            label={t('app.valueType')}
            value={typeOf(value)}
            options={TYPES.map((type) => ({ value: type, label: t(`app.type_${type}`) }))}
            onChange={(type) => write(entries.with(index, [key, convert(value, type)]))}
          />
          <IconButton icon={X} label={t('app.removeKey')} onClick={() => write(entries.toSpliced(index, 1))} />
          <Row>
            <ValueField value={value} onCommit={(next) => write(entries.with(index, [key, next]))} />
          </Row>
        </fieldset>
      ))}
      <Button icon={Plus} onClick={() => write([...entries, [uniqueName('key', Object.keys(payload)), '']])}>
        {t('app.addKey')}
      </Button>
    </>
  )
}

interface ValueProps {
  value: JsonValue
  onCommit: (value: JsonValue) => void
}

function ValueField({ value, onCommit }: ValueProps): JSX.Element {
  const label = t('app.value')
  if (typeof value === 'string') return <TextArea label={label} placeholder={label} value={value} onCommit={onCommit} />
  if (typeof value === 'number')
    return <NumberField label={label} value={value} decimals={EVERY_DECIMAL} onCommit={onCommit} />
  if (typeof value === 'boolean') return <Switch label={label} checked={value} onChange={onCommit} />
  return <JsonField {...{ label, value, onCommit }} />
}

export function JsonField({ label, value, onCommit }: ValueProps & { label: string }): JSX.Element {
  return (
    <TextField
      label={label}
      value={JSON.stringify(value)}
      validate={(text) => (readJson(text) === undefined ? t('app.needsJson') : undefined)}
      onCommit={(text) => onCommit(readJson(text) ?? null)}
    />
  )
}

function typeOf(value: JsonValue): ValueType {
  return TYPES.find((type) => type === typeof value) ?? 'json'
}

function convert(value: JsonValue, type: ValueType): JsonValue {
  const text = typeof value === 'string' ? value : JSON.stringify(value)
  const read = readJson(text)
  if (type === 'string') return text
  if (type === 'number') return Number.isFinite(Number(read)) ? Number(read) : 0
  if (type === 'boolean') return Boolean(read)
  return typeof read === 'object' ? read : text === '' ? [] : [value]
}

function readJson(text: string): JsonValue | undefined {
  const [error, value] = attempt(() => JSON.parse(text) as JsonValue)
  return error ? undefined : value
}
