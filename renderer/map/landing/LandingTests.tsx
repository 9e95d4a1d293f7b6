import { CircleCheck, CircleX } from 'lucide-react'
import type { JSX } from 'react'
import { Group, Line } from 'react-konva'
import { useStore } from 'zustand'
import { setLandingTest } from '#shared/map/edits/player'
import type { LandingTest } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { describeEnding, type TestResult } from '#shared/playtest/landingTest'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { Button } from '../../ui/Button'
import { CaptionedNumber } from '../../ui/captioned'
import { requireName } from '../../ui/fields'
import { ListRow } from '../../ui/ListRow'
import { PointField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import { lookAt } from '../camera'
import { Badge, badgeColor } from '../canvas/Badge'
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
  const { test, passed, mishap, end } = result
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
      <PointField label={t('playtest.shouldEnd')} value={test.ends} onCommit={(ends) => set({ ends })} />
      <CaptionedNumber
        label={t('playtest.within')}
        value={test.withinPx}
        suffix="px"
        min={0}
        onCommit={(withinPx) => set({ withinPx })}
      />
      {!passed && <Hint>{describeEnding(result)}</Hint>}
      {!passed && !mishap && <Button onClick={() => set({ ends: end })}>{t('playtest.acceptEnding')}</Button>}
    </Section>
  )
}

function toggleTest(tab: MapTab, { id, ends }: LandingTest): void {
  const wasSelected = testView(tab).getState().selectedId === id
  testView(tab).setState({ selectedId: wasSelected ? undefined : id })
  if (!wasSelected) lookAt(tab, ends)
}

/** Each saved test's path, with a tick or a cross where it should end. */
export function TestOverlay({ tab, zoom }: SceneProps): JSX.Element[] {
  const selectedId = useStore(testView(tab), (view) => view.selectedId)
  return useTestResults(tab).map(({ test, path, passed }) => {
    const isSelected = test.id === selectedId
    return (
      <Group key={test.id}>
        <Line
          points={path.flatMap(({ x, y }) => [x, y])}
          stroke={badgeColor(passed)}
          strokeWidth={isSelected ? 2 : 1}
          strokeScaleEnabled={false}
          opacity={isSelected || !passed ? 1 : 0.5}
        />
        <Badge at={test.ends} isGood={passed} zoom={zoom} />
      </Group>
    )
  })
}
