import { CircleCheck, CircleX } from 'lucide-react'
import type { JSX } from 'react'
import { Group, Line } from 'react-konva'
import { useStore } from 'zustand'
import { setLandingTest } from '#shared/map/edits/player'
import type { LandingTest } from '#shared/map/testModel'
import { t } from '#shared/messages/translate'
import { itemsOf } from '#shared/playtest/actors'
import { describeEnding, expectationOf, type TestResult } from '#shared/playtest/landingTest'
import { project } from '#shared/runtime/index'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { Badge, MARK_COLORS } from '../../canvas/Badge'
import { Button } from '../../ui/Button'
import { CaptionedNumber, CaptionedSelect } from '../../ui/captioned'
import { requireName } from '../../ui/fields'
import { ListRow } from '../../ui/ListRow'
import { PointField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import { lookAt } from '../camera'
import { ItemsField } from '../play/ItemsField'
import { ownRoomOf, usePlayable } from '../playable'
import type { SceneProps } from '../tool'
import type { MapProps, MapTab } from '../view'
import { deleteTest, TEST_ACTIONS, testView, useTestResults } from './view'

export function TestList({ tab }: MapProps): JSX.Element {
  const results = useTestResults(tab)
  const selectedId = useStore(testView(tab), (view) => view.selectedId)
  const selected = results.find(({ test }) => test.id === selectedId)
  const tools = <ActionButtons actions={TEST_ACTIONS} tab={tab} />
  return (
    <>
      <Section title={t('playtest.tests')} count={results.length || undefined} tools={tools} panel="tests" flush>
        {results.length === 0 && <Hint>{t('playtest.noTests')}</Hint>}
        {results.map(({ test, passed }) => (
          <ListRow
            key={test.id}
            label={test.name}
            aria-label={t(passed ? 'playtest.passes' : 'playtest.fails', { name: test.name })}
            selected={test.id === selectedId}
            leading={passed ? <CircleCheck color="var(--success)" /> : <CircleX color="var(--danger)" />}
            onClick={() => toggleTest(tab, test)}
          />
        ))}
      </Section>
      {selected && <TestDetails tab={tab} result={selected} />}
    </>
  )
}

function TestDetails({ tab, result }: MapProps & { result: TestResult }): JSX.Element {
  const { test, passed, isOutdated, end } = result
  const { trial } = test
  const playable = usePlayable(tab)
  const [own, offered] = [ownRoomOf(tab), itemsOf(playable)]
  const listed = (items: string[]): string[] | undefined => (items.length > 0 ? items : undefined)
  const set = (changes: Partial<LandingTest>): void => tab.edit((map) => setLandingTest(map, test.id, changes))
  const tools = <ActionButton action={deleteTest} tab={tab} />
  return (
    <Section title={t(`playtest.kind_${test.trial.kind}`)} tools={tools}>
      <Field label={t('playtest.name')}>
        <TextField
          label={t('playtest.testName')}
          value={test.name}
          validate={requireName}
          onCommit={(name) => set({ name })}
        />
      </Field>
      {(offered.length > 0 || trial.items) && (
        <Field label={t('playtest.startsWith')}>
          <ItemsField
            label={t('playtest.startsWith')}
            offered={offered}
            items={trial.items ?? []}
            onChange={(items) => set({ trial: { ...trial, items: listed(items), used: undefined } })}
          />
        </Field>
      )}
      {(playable.length > 1 || test.endsIn !== undefined) && (
        <CaptionedSelect
          label={t('playtest.endsIn')}
          value={test.endsIn ?? own.id}
          placeholder={t('playtest.lostRoom')}
          options={playable.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => set({ endsIn: id === own.id ? undefined : id })}
        />
      )}
      <PointField label={t('playtest.shouldEnd')} value={test.ends} onCommit={(ends) => set({ ends })} />
      <CaptionedNumber
        label={t('playtest.within')}
        value={test.withinPx}
        suffix="px"
        min={0}
        onCommit={(withinPx) => set({ withinPx })}
      />
      {(offered.length > 0 || test.endsWith) && (
        <Field label={t('playtest.endsWith')}>
          <ItemsField
            label={t('playtest.endsWith')}
            offered={offered}
            items={test.endsWith ?? []}
            onChange={(items) => set({ endsWith: listed(items) })}
          />
        </Field>
      )}
      {!passed && <Hint>{describeFailure(result)}</Hint>}
      {!passed && !isOutdated && !end.mishap && (
        <Button onClick={() => set(expectationOf(end))}>{t('playtest.acceptEnding')}</Button>
      )}
    </Section>
  )
}

function describeFailure({ isOutdated, hasArrived, lacks, end }: TestResult): string {
  if (isOutdated) return t('playtest.outdated')
  return hasArrived ? t('playtest.lacks', { items: lacks.join(', ') }) : describeEnding(end)
}

function toggleTest(tab: MapTab, { id, ends, endsIn, trial }: LandingTest): void {
  const wasSelected = testView(tab).getState().selectedId === id
  testView(tab).setState({ selectedId: wasSelected ? undefined : id })
  if (!wasSelected) lookAt(tab, project(tab.content, endsIn === undefined ? ends : trial))
}

/** Each saved test's way through this room, with a tick or a cross where it should end, or else where it leaves. */
export function TestOverlay({ tab, map, zoom }: SceneProps): JSX.Element[] {
  const selectedId = useStore(testView(tab), (view) => view.selectedId)
  return useTestResults(tab).map(({ test, trails, passed }) => {
    const isSelected = test.id === selectedId
    const paths = trails.filter(({ room }) => room === tab.document.name).map(({ points }) => points)
    const end = (test.endsIn !== undefined && paths.at(-1)?.at(-1)) || test.ends
    return (
      <Group key={test.id}>
        {paths.map((path, index) => (
          <Line
            key={index}
            points={path.map((point) => project(map, point)).flatMap(({ x, y }) => [x, y])}
            stroke={passed ? MARK_COLORS.good : MARK_COLORS.bad}
            strokeWidth={isSelected ? 2 : 1}
            strokeScaleEnabled={false}
            opacity={isSelected || !passed ? 1 : 0.5}
          />
        ))}
        <Badge at={project(map, end)} tone={passed ? 'good' : 'bad'} zoom={zoom} />
      </Group>
    )
  })
}
