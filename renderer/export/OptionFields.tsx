import type { JSX, ReactNode } from 'react'
import { GAPS, layeredOptions, PAGE_SIZES, RUNTIME_LANGUAGES, type ExportOptions } from '#shared/document/exportOptions'
import { optionsFor } from '#shared/formats/formats'
import { DEFAULT_ATLAS } from '#shared/imaging/packing/atlas'
import { t } from '#shared/messages/translate'
import { NumberField } from '../ui/NumberField'
import { Field, Hint, Section } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import { TextField } from '../ui/TextField'
import type { DraftProps } from './TargetFields'
import { RUNTIME_NAMES } from './wording'

type Key = keyof ExportOptions

const STANDARD: ExportOptions = { ...DEFAULT_ATLAS, types: false }

const SECTIONS = [
  { title: 'export.pages', keys: ['pageSize', 'powerOfTwo', 'padding', 'extrusion', 'trim', 'sharedPages'] },
  { title: 'export.forTheGame', keys: ['chunk', 'types', 'runtime'] },
] as const

/** The controls for the options that apply to the draft's format. `sharing` is shown while pages are shared. */
export function OptionFields({ scope, draft, sharing, onChange }: DraftProps & { sharing?: ReactNode }): JSX.Element {
  const inherited = layeredOptions(STANDARD, scope.defaults)
  const options = layeredOptions(inherited, draft.target)
  const applying = scope.kinds.flatMap((kind) => optionsFor(kind, draft.target.format))
  const isLevel = scope.kinds.some((kind) => kind === 'map' || kind === 'world')
  const offersPage = isLevel && draft.target.format === 'phaser' && 'export.phaserOffer'
  const phaserHint = options.runtime === 'phaser' ? 'export.phaserPage' : offersPage

  // A target keeps only what differs, so that the rest goes on following framefall.json.
  function set<Of extends Key>(key: Of, value: ExportOptions[Of]): void {
    onChange({ ...draft, target: { ...draft.target, [key]: value === inherited[key] ? undefined : (value ?? null) } })
  }

  const toggle = (key: 'powerOfTwo' | 'trim' | 'types'): JSX.Element => (
    <Switch label={t(`export.${key}`)} checked={options[key] ?? false} onChange={(checked) => set(key, checked)} />
  )
  const pixels = (key: 'pageSize' | 'padding' | 'extrusion', range: typeof GAPS): JSX.Element => (
    <NumberField
      label={t(`export.${key}`)}
      title={t(`export.${key}Hint`)}
      value={options[key]}
      suffix="px"
      integer
      {...range}
      onCommit={(value) => set(key, value)}
      onClear={() => set(key, inherited[key])}
    />
  )
  const controls: Record<Key, JSX.Element> = {
    pageSize: pixels('pageSize', PAGE_SIZES),
    powerOfTwo: toggle('powerOfTwo'),
    padding: pixels('padding', GAPS),
    extrusion: pixels('extrusion', GAPS),
    trim: toggle('trim'),
    types: toggle('types'),
    sharedPages: (
      <TextField
        label={t('export.sharedPages')}
        title={t('export.sharedPagesHint')}
        value={options.sharedPages ?? ''}
        placeholder={t('export.notShared')}
        onCommit={(text) => set('sharedPages', text.trim() || undefined)}
      />
    ),
    chunk: (
      <NumberField
        label={t('export.chunk')}
        value={options.chunk}
        placeholder={t('export.oneFile')}
        suffix={t('export.cells')}
        min={1}
        max={Number.MAX_SAFE_INTEGER}
        integer
        onCommit={(cells) => set('chunk', cells)}
        onClear={() => set('chunk', undefined)}
      />
    ),
    runtime: (
      <Select
        label={t('export.runtime')}
        value={options.runtime}
        options={[
          { value: undefined, label: t('export.noRuntime') },
          ...RUNTIME_LANGUAGES.map((value) => ({ value, label: RUNTIME_NAMES[value] })),
        ]}
        onChange={(language) => set('runtime', language)}
      />
    ),
  }

  return (
    <>
      {SECTIONS.map(({ title, keys }) => {
        const shown = keys.filter((key) => applying.includes(key))
        if (shown.length === 0) return null
        const isShared = shown.includes('sharedPages') && options.sharedPages !== undefined
        return (
          <Section key={title} title={t(title)}>
            {shown.map((key) => (
              <Field key={key} label={t(`export.${key}`)}>
                {controls[key]}
              </Field>
            ))}
            {isShared && sharing}
            {shown.includes('runtime') && phaserHint && <Hint>{t(phaserHint)}</Hint>}
          </Section>
        )
      })}
    </>
  )
}
