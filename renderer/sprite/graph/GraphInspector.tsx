import { Hash, Plus, ToggleLeft, X } from 'lucide-react'
import type { JSX, ReactNode } from 'react'
import { findNamed } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import type { ParameterValue } from '#shared/runtime/spriteData'
import * as edits from '#shared/sprite/edits/graph'
import { graphOf, startOf } from '#shared/sprite/graph'
import type { Parameter, Sprite, Trigger } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { MenuButton } from '../../actions/ActionMenu'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { IconButton } from '../../ui/Button'
import { requireName } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { Switch } from '../../ui/Switch'
import { TextField } from '../../ui/TextField'
import { MultiSelect } from '../../ui/MultiSelect'
import type { SpriteTab } from '../view'
import { transitionCount } from './actions'
import css from './graph.module.css'
import { optionsOf } from './options'
import { TransitionPickers } from './TransitionPickers'
import { TransitionSection } from './TransitionSection'
import { selectedTransition } from './view'

interface Props {
  tab: SpriteTab
}

export function GraphInspector({ tab }: Props): JSX.Element {
  const { graph } = useContent(tab)
  const transition = useTabValue(tab, selectedTransition)
  return (
    <>
      {transition ? (
        <TransitionSection key={transition.id} {...{ tab, transition }} />
      ) : (
        <TransitionPickers tab={tab} isTitled />
      )}
      <TriggersSection tab={tab} />
      <ParametersSection tab={tab} />
      {graph && <StatesSection tab={tab} />}
    </>
  )
}

function StatesSection({ tab }: Props): JSX.Element {
  const { animations } = tab.content
  const { manual = [] } = graphOf(tab.content)
  const names = animations.flatMap(({ id, name }) => (manual.includes(id) ? name : []))
  return (
    <Section title={t('graph.states')}>
      <Field label={t('graph.start')}>
        <Select
          label={t('graph.start')}
          value={startOf(tab.content)?.id}
          options={optionsOf(animations)}
          onChange={(id) => tab.edit((sprite) => edits.setStart(sprite, id))}
        />
      </Field>
      <Field label={t('graph.manual')}>
        <MultiSelect
          label={t('graph.manual')}
          summary={names.join(', ') || t('graph.none')}
          values={manual}
          options={optionsOf(animations)}
          onToggle={(id) => tab.edit((sprite) => edits.setManual(sprite, [id], !manual.includes(id)))}
        />
      </Field>
    </Section>
  )
}

function TriggersSection({ tab }: Props): JSX.Element {
  const { triggers } = graphOf(tab.content)
  const add = (): void => tab.edit((sprite) => edits.addTrigger(sprite, 'trigger'))
  return (
    <Section title={t('graph.triggers')} tools={<IconButton icon={Plus} label={t('graph.addTrigger')} onClick={add} />}>
      {triggers.length === 0 && <Hint>{t('graph.noTriggers')}</Hint>}
      {triggers.map(({ id, name, bufferMs = 0 }) => (
        <InputRow
          key={id}
          {...{ tab, id, name }}
          all={triggers}
          change={edits.changeTrigger}
          remove={edits.removeTrigger}
        >
          <NumberField
            label={t('graph.bufferOf', { name })}
            title={t('graph.bufferHelp')}
            className={css.buffer}
            prefix={t('graph.buffer')}
            value={bufferMs}
            suffix="ms"
            min={0}
            step={10}
            onCommit={(typed) =>
              tab.edit((sprite) => edits.changeTrigger(sprite, id, { bufferMs: typed || undefined }))
            }
          />
        </InputRow>
      ))}
    </Section>
  )
}

function ParametersSection({ tab }: Props): JSX.Element {
  const { parameters } = graphOf(tab.content)
  const kinds = (): Action[] => [
    { label: 'graph.newNumber', icon: Hash, run: () => tab.edit((sprite) => edits.addParameter(sprite, 'speed', 0)) },
    {
      label: 'graph.newSwitch',
      icon: ToggleLeft,
      run: () => tab.edit((sprite) => edits.addParameter(sprite, 'grounded', true)),
    },
  ]
  return (
    <Section
      title={t('graph.parameters')}
      tools={<MenuButton icon={Plus} label={t('graph.addParameter')} actions={kinds} />}
    >
      {parameters.length === 0 && <Hint>{t('graph.noParameters')}</Hint>}
      {parameters.map(({ id, name, value }) => {
        const label = t('graph.firstValueOf', { name })
        const set = (to: ParameterValue): void => tab.edit((sprite) => edits.changeParameter(sprite, id, { value: to }))
        return (
          <InputRow
            key={id}
            {...{ tab, id, name }}
            all={parameters}
            change={edits.changeParameter}
            remove={edits.removeParameter}
          >
            {typeof value === 'boolean' ? (
              <span className={css.value}>
                <Switch label={label} checked={value} onChange={set} />
              </span>
            ) : (
              <NumberField label={label} title={label} className={css.value} value={value} onCommit={set} />
            )}
          </InputRow>
        )
      })}
    </Section>
  )
}

interface InputProps extends Props {
  id: string
  name: string
  all: (Parameter | Trigger)[]
  change: (sprite: Sprite, id: string, changes: { name: string }) => Sprite
  remove: (sprite: Sprite, id: string) => Sprite
  children: ReactNode
}

function InputRow({ tab, id, name, all, change, remove, children }: InputProps): JSX.Element {
  const fault = (text: string): string | undefined =>
    requireName(text) ?? ((findNamed(all, text.trim())?.id ?? id) === id ? undefined : t('graph.nameTaken'))

  function removeAndTell(): void {
    const before = transitionCount(tab)
    tab.edit((sprite) => remove(sprite, id))
    const count = before - transitionCount(tab)
    if (count > 0) showStatus(t('graph.wentToo', { count }))
  }

  return (
    <Row>
      <TextField
        label={t('graph.nameOf', { name })}
        value={name}
        validate={fault}
        onCommit={(text) => tab.edit((sprite) => change(sprite, id, { name: text.trim() }))}
      />
      {children}
      <IconButton icon={X} label={t('graph.deleteNamed', { name })} onClick={removeAndTell} />
    </Row>
  )
}
