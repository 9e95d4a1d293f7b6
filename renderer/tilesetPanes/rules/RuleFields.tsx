import { compact } from 'es-toolkit'
import { CaretsToAxisDashedHorizontal, CaretsToAxisDashedVertical, ChevronDown, ChevronRight } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { Point } from '#shared/base/geometry'
import { setRule, type RuleSettings } from '#shared/map/edits/ruleSets'
import type { Tileset } from '#shared/map/model'
import type { CellValue, Noise, Rule } from '#shared/map/ruleModel'
import { describeTest } from '#shared/map/rules/describeTest'
import { missingTiles, undefinedValues } from '#shared/map/rules/faults'
import { t } from '#shared/messages/translate'
import { useTabValue } from '../../documents/editor'
import { Button, IconButton } from '../../ui/Button'
import { CaptionedNumber, CaptionedSelect, CaptionedSwitch } from '../../ui/captioned'
import { PointField } from '../../ui/NumberField'
import { Field } from '../../ui/Section'
import { Choices, isStamping } from './Choices'
import { PatternEditor } from './Pattern'
import css from './RuleFields.module.css'
import { editRuleSet, rulesView, valuesSeenBy, type RuleProps } from '../ruleView'

/** Why a rule cannot do what it says. */
export function faultOf(tileset: Tileset, values: CellValue[] | undefined, rule: Rule): string | undefined {
  if (missingTiles(tileset, rule).length > 0) return t('rules.missingTile')
  const [value] = values ? undefinedValues(values, rule) : []
  return value === undefined ? undefined : t('rules.missingValue', { value })
}

const ZERO = { x: 0, y: 0 }
const EVERY_CELL = { x: 1, y: 1 }
const NO_JITTER = { min: ZERO, max: ZERO }
const USUAL_NOISE = { seed: 0, scale: 0.2, octaves: 2 }
const MOST = { pixels: 256, modulo: 256, seed: 9_999_999, patch: 500, octaves: 8 }
const PIXELS = { integer: true, min: -MOST.pixels, max: MOST.pixels }
const PERCENT = { suffix: '%', integer: true, min: 0, max: 100 }
const SEED = { integer: true, min: 0, max: MOST.seed }

/** A setting at its default is left out. */
const unlessDefault = (point: Point, usual: Point): Point | undefined =>
  point.x === usual.x && point.y === usual.y ? undefined : point
const shareOf = (percent: number): number | undefined => (percent === 100 ? undefined : percent / 100)
const percentOf = (share = 1): number => Math.round(share * 100)

interface FieldsProps {
  rule: Rule
  change: (settings: RuleSettings) => void
}

export function RuleFields(props: RuleProps): JSX.Element {
  const { tab, tileset, set, rule } = props
  const values = useTabValue(tab, () => valuesSeenBy(tab, set))
  const showsMore = useStore(rulesView(tab), (view) => view.showsMore)
  const asStamp = useTabValue(tab, () => isStamping(tab, rule))
  const change = (settings: RuleSettings): void => editRuleSet(tab, (before) => setRule(before, rule.id, settings))
  const fault = faultOf(tileset, values, rule)
  const { outside, modulo, noise, offset, jitter, opacity = 1, pivot } = rule
  const inUse = compact([outside !== undefined, modulo, noise, offset, jitter, opacity < 1, asStamp && pivot]).length
  return (
    <>
      {fault && <p className={css.fault}>{fault}</p>}
      <PatternEditor key={rule.id} {...props} values={values ?? []} />
      <Choices {...props} />
      <Field label={t('rules.mirror')}>
        {(['flipX', 'flipY'] as const).map((flip) => (
          <IconButton
            key={flip}
            icon={flip === 'flipX' ? CaretsToAxisDashedVertical : CaretsToAxisDashedHorizontal}
            label={t(`rules.${flip}`)}
            aria-pressed={rule[flip] ?? false}
            onClick={() => change({ [flip]: rule[flip] ? undefined : true })}
          />
        ))}
      </Field>
      <CaptionedNumber
        label={t('rules.chance')}
        value={percentOf(rule.chance)}
        {...PERCENT}
        onCommit={(percent) => change({ chance: shareOf(percent) })}
      />
      <CaptionedSelect
        label={t('rules.afterwards')}
        value={rule.goesOn ?? false}
        options={[
          { value: false, label: t('rules.stops') },
          { value: true, label: t('rules.goesOn') },
        ]}
        onChange={(goesOn) => change({ goesOn: goesOn || undefined })}
      />
      <Button
        variant="quiet"
        className={css.more}
        icon={showsMore ? ChevronDown : ChevronRight}
        aria-expanded={showsMore}
        onClick={() => rulesView(tab).setState({ showsMore: !showsMore })}
      >
        {inUse > 0 ? t('rules.moreInUse', { number: inUse }) : t('rules.more')}
      </Button>
      {showsMore && (
        <>
          <OutsideField rule={rule} change={change} values={values ?? []} />
          <RepeatFields rule={rule} change={change} />
          <NoiseFields rule={rule} change={change} />
          <PlacingFields rule={rule} change={change} />
          {asStamp && (
            <PointField
              label={t('rules.pivot')}
              value={pivot ?? ZERO}
              min={0}
              max={1}
              step={0.5}
              onCommit={(point) => change({ pivot: unlessDefault(point, ZERO) })}
            />
          )}
          <CaptionedNumber
            label={t('rules.opacity')}
            value={percentOf(opacity)}
            {...PERCENT}
            onCommit={(percent) => change({ opacity: shareOf(percent) })}
          />
          <CaptionedNumber label={t('rules.seed')} value={rule.seed} {...SEED} onCommit={(seed) => change({ seed })} />
        </>
      )}
    </>
  )
}

function OutsideField({ rule, change, values }: FieldsProps & { values: CellValue[] }): JSX.Element {
  return (
    <CaptionedSelect<Rule['outside']>
      label={t('rules.outside')}
      value={rule.outside}
      placeholder={t('rules.valueNumber', { number: rule.outside ?? 0 })}
      options={[
        { value: undefined, label: t('rules.outside_continues') },
        { value: 'fails', label: t('rules.outside_fails') },
        { value: 0, label: describeTest({ not: true }, values) },
        ...values.map(({ number }) => ({ value: number, label: describeTest({ value: number }, values) })),
      ]}
      onChange={(outside) => change({ outside })}
    />
  )
}

function RepeatFields({ rule: { modulo, phase, stagger }, change }: FieldsProps): JSX.Element {
  function repeat(point: Point): void {
    const next = unlessDefault(point, EVERY_CELL)
    change(next ? { modulo: next } : { modulo: undefined, phase: undefined, stagger: undefined })
  }
  return (
    <>
      <PointField
        label={t('rules.modulo')}
        value={modulo ?? EVERY_CELL}
        integer
        min={1}
        max={MOST.modulo}
        onCommit={repeat}
      />
      {modulo && (
        <>
          <PointField
            label={t('rules.phase')}
            value={phase ?? ZERO}
            integer
            min={0}
            max={MOST.modulo}
            onCommit={(point) => change({ phase: unlessDefault(point, ZERO) })}
          />
          <CaptionedSelect
            label={t('rules.stagger')}
            value={stagger}
            options={([undefined, 'rows', 'columns'] as const).map((value) => ({
              value,
              label: t(`rules.stagger_${value ?? 'none'}`),
            }))}
            onChange={(chosen) => change({ stagger: chosen })}
          />
        </>
      )}
    </>
  )
}

function NoiseFields({ rule: { noise }, change }: FieldsProps): JSX.Element {
  const set = (settings: Partial<Noise>): void => change({ noise: { ...USUAL_NOISE, ...noise, ...settings } })
  return (
    <>
      <CaptionedSwitch
        label={t('rules.noise')}
        checked={noise !== undefined}
        onChange={(isOn) => change({ noise: isOn ? USUAL_NOISE : undefined })}
      />
      {noise && (
        <>
          <CaptionedNumber
            label={t('rules.patch')}
            value={1 / noise.scale}
            suffix={t('rules.cells')}
            min={1}
            max={MOST.patch}
            decimals={1}
            onCommit={(cells) => set({ scale: 1 / cells })}
          />
          <CaptionedNumber
            label={t('rules.octaves')}
            value={noise.octaves}
            integer
            min={1}
            max={MOST.octaves}
            onCommit={(octaves) => set({ octaves })}
          />
          <CaptionedNumber
            label={t('rules.noiseSeed')}
            value={noise.seed}
            {...SEED}
            onCommit={(seed) => set({ seed })}
          />
        </>
      )}
    </>
  )
}

function PlacingFields({ rule: { offset, jitter = NO_JITTER }, change }: FieldsProps): JSX.Element {
  const setJitter = (min: Point, max: Point): void =>
    change({ jitter: unlessDefault(min, ZERO) || unlessDefault(max, ZERO) ? { min, max } : undefined })
  // Each end pushes the other before it.
  const bounded = (by: (a: number, b: number) => number, a: Point, b: Point): Point => ({
    x: by(a.x, b.x),
    y: by(a.y, b.y),
  })
  return (
    <>
      <PointField
        label={t('rules.offset')}
        value={offset ?? ZERO}
        {...PIXELS}
        onCommit={(point) => change({ offset: unlessDefault(point, ZERO) })}
      />
      <PointField
        label={t('rules.jitterFrom')}
        value={jitter.min}
        {...PIXELS}
        onCommit={(min) => setJitter(min, bounded(Math.max, min, jitter.max))}
      />
      <PointField
        label={t('rules.jitterTo')}
        value={jitter.max}
        {...PIXELS}
        onCommit={(max) => setJitter(bounded(Math.min, jitter.min, max), max)}
      />
    </>
  )
}
