import { uniq, xor } from 'es-toolkit'
import { X } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { OPERATORS } from '#shared/runtime/graphRules'
import { addTrigger, changeTransition } from '#shared/sprite/edits/graph'
import { describeSources, graphOf, leaves, nameAmong, OPERATOR_SIGNS, rangeNamesOf } from '#shared/sprite/graph'
import type { Condition, Parameter, Transition } from '#shared/sprite/model'
import { moveNameOf } from '#shared/sprite/motionNames'
import { IconButton } from '../../ui/Button'
import { CaptionedSwitch } from '../../ui/captioned'
import { MultiSelect } from '../../ui/MultiSelect'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import type { SpriteTab } from '../view'
import css from './graph.module.css'
import { optionsOf } from './options'
import { graphProblemsOf, selectTransition } from './view'

const ANY = Symbol('any')
const NEW = Symbol('new')

export function TransitionSection({ tab, transition }: { tab: SpriteTab; transition: Transition }): JSX.Element {
  const sprite = tab.content
  const { animations } = sprite
  const { parameters, triggers, transitions } = graphOf(sprite)
  const { id, from, to, trigger, during, atEnd = false, when = [] } = transition
  const set = (changes: Partial<Transition>): void => tab.edit((now) => changeTransition(now, id, changes))
  const ranges = uniq(animations.filter((each) => leaves(transition, each.id)).flatMap(rangeNamesOf))
  const problem = graphProblemsOf(sprite).find((each) => each.transition === id)

  function toggleSource(source: string | typeof ANY): void {
    const sources = source === ANY ? [] : xor(from ?? [], [source])
    set({ from: sources.length > 0 ? sources : undefined })
  }

  function chooseTrigger(chosen: string | undefined | typeof NEW): void {
    if (chosen !== NEW) return set({ trigger: chosen })
    tab.edit((now) => {
      const added = addTrigger(now, moveNameOf(nameAmong(animations, to)))
      return changeTransition(added, id, { trigger: graphOf(added).triggers.at(-1)?.id })
    })
  }

  return (
    <Section
      title={t('graph.numbered', { number: transitions.indexOf(transition) + 1 })}
      tools={<IconButton icon={X} label={t('graph.deselect')} onClick={() => selectTransition(tab, undefined)} />}
    >
      <Field label={t('graph.from')}>
        <MultiSelect<string | typeof ANY>
          label={t('graph.from')}
          summary={describeSources(sprite, transition)}
          values={from ?? [ANY]}
          options={[{ value: ANY, label: t('graph.any') }, ...optionsOf(animations)]}
          onToggle={toggleSource}
        />
      </Field>
      <Field label={t('graph.to')}>
        <Select
          label={t('graph.to')}
          value={to}
          placeholder={t('graph.missing')}
          options={optionsOf(animations)}
          onChange={(chosen) => set({ to: chosen })}
        />
      </Field>
      <Field label={t('graph.trigger')}>
        <Select<string | undefined | typeof NEW>
          label={t('graph.trigger')}
          value={trigger}
          placeholder={t('graph.missing')}
          options={[
            { value: undefined, label: t('graph.none') },
            ...optionsOf(triggers),
            { value: NEW, label: t('graph.newTrigger') },
          ]}
          onChange={chooseTrigger}
        />
      </Field>
      <Field label={t('graph.during')}>
        <Select
          label={t('graph.during')}
          value={during}
          placeholder={`${during ?? ''} ${t('graph.missing')}`}
          options={[
            { value: undefined, label: t('graph.anyTime') },
            ...ranges.map((name) => ({ value: name, label: name })),
          ]}
          onChange={(chosen) => set({ during: chosen })}
        />
      </Field>
      <CaptionedSwitch label={t('graph.atEnd')} checked={atEnd} onChange={(checked) => set({ atEnd: checked })} />
      {parameters.length > 0 && (
        <Field label={t('graph.conditions')}>
          <Select
            label={t('graph.conditions')}
            value={undefined}
            placeholder={t('graph.addCondition')}
            options={parameterOptions(parameters)}
            onChange={(parameter) => set({ when: [...when, conditionOn(parameter)] })}
          />
        </Field>
      )}
      {when.map((condition, index) => (
        <ConditionRow
          key={index}
          {...{ condition, parameters }}
          number={index + 1}
          onChange={(changed) => set({ when: changed ? when.with(index, changed) : when.toSpliced(index, 1) })}
        />
      ))}
      {problem && <Hint>{t(problem.key, problem.values)}</Hint>}
    </Section>
  )
}

function parameterOptions(parameters: Parameter[]): { value: Parameter; label: string }[] {
  return parameters.map((value) => ({ value, label: value.name }))
}

function conditionOn({ id, value }: Parameter): Condition {
  return typeof value === 'boolean' ? { parameter: id, op: '==', value: true } : { parameter: id, op: '>', value }
}

interface ConditionProps {
  condition: Condition
  number: number
  parameters: Parameter[]
  /** Undefined removes it. */
  onChange: (condition: Condition | undefined) => void
}

function ConditionRow({ condition, number, parameters, onChange }: ConditionProps): JSX.Element {
  const { op, value } = condition
  const label = t('graph.conditionValue', { number })
  return (
    <Row>
      <Select
        label={t('graph.conditionParameter', { number })}
        value={parameters.find(({ id }) => id === condition.parameter)}
        placeholder={t('graph.missing')}
        options={parameterOptions(parameters)}
        onChange={(parameter) => onChange(conditionOn(parameter))}
      />
      <Select
        compact
        label={t('graph.conditionOperator', { number })}
        value={op}
        placeholder={OPERATOR_SIGNS[op]}
        options={OPERATORS.slice(0, typeof value === 'boolean' ? 2 : undefined).map((each) => ({
          value: each,
          label: OPERATOR_SIGNS[each],
        }))}
        onChange={(chosen) => onChange({ ...condition, op: chosen })}
      />
      {typeof value === 'boolean' ? (
        <Select
          compact
          {...{ label, value }}
          options={[true, false].map((each) => ({ value: each, label: t(each ? 'graph.on' : 'graph.off') }))}
          onChange={(chosen) => onChange({ ...condition, value: chosen })}
        />
      ) : (
        <NumberField
          {...{ label, value }}
          className={css.number}
          onCommit={(typed) => onChange({ ...condition, value: typed })}
        />
      )}
      <IconButton icon={X} label={t('graph.removeCondition', { number })} onClick={() => onChange(undefined)} />
    </Row>
  )
}
