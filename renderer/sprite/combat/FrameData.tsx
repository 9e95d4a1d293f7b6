import { CircleCheck, CircleX, Trash2 } from 'lucide-react'
import type { JSX } from 'react'
import { ATTACK_TIMES, attacksOf } from '#shared/combat/frameData'
import {
  describeCombo,
  describeDistance,
  describeMoves,
  describeOutcome,
  describeResult,
  formatAdvantage,
  formatTime,
  hasFailed,
  hasPassed,
} from '#shared/combat/verdict'
import { t } from '#shared/messages/translate'
import { removeComboTest } from '#shared/sprite/edits/combos'
import type { ComboTest } from '#shared/sprite/model'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { compiledOf } from '../../spriteDrawing/playback'
import { IconButton } from '../../ui/Button'
import { usePanel } from '../../ui/focus'
import { ListRow } from '../../ui/ListRow'
import { Section } from '../../ui/Section'
import { currentAnimation, showAnimation, type SpriteTab } from '../view'
import { keepAsTest } from './actions'
import css from './combat.module.css'
import { useTimeUnit } from './unit'
import { resultOf, shownTest, showTest } from './view'

/** The table of moves, and the combo tests. */
export function FrameData({ tab }: { tab: SpriteTab }): JSX.Element {
  const { combos = [] } = useContent(tab)
  const keep = <ActionButton action={keepAsTest} tab={tab} labelled />
  return (
    <div className={css.frameData} {...usePanel('tests')}>
      <MoveTable tab={tab} />
      <Section title={t('combat.tests')} count={combos.length || undefined} tools={keep} flush>
        {combos.map((test) => (
          <TestRow key={test.id} tab={tab} test={test} />
        ))}
      </Section>
    </div>
  )
}

function MoveTable({ tab }: { tab: SpriteTab }): JSX.Element {
  const unit = useTimeUnit()
  const { animations } = useTabValue(tab, ({ content }) => compiledOf(content))
  const current = useTabValue(tab, currentAnimation)
  function show(move: string): void {
    const animation = tab.content.animations.find(({ name }) => name === move)
    if (animation) showAnimation(tab, animation.id)
  }
  return (
    <table aria-label={t('combat.show')} className={css.table}>
      <thead>
        <tr>
          <th scope="col">{t(`combat.movesIn_${unit}`)}</th>
          {[...ATTACK_TIMES, 'advantageMs' as const].map((column) => (
            <th key={column} scope="col">
              {t(`combat.column_${column}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {attacksOf(animations).map((move) => (
          <tr key={move.name} data-selected={move.name === current?.name}>
            <th scope="row">
              <button type="button" title={move.name} onClick={() => show(move.name)}>
                {move.name}
              </button>
            </th>
            {ATTACK_TIMES.map((column) => (
              <td key={column}>{formatTime(move[column], unit)}</td>
            ))}
            <td>{formatAdvantage(move.advantageMs, unit)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function TestRow({ tab, test }: { tab: SpriteTab; test: ComboTest }): JSX.Element {
  const [unit, sprite] = [useTimeUnit(), useContent(tab)]
  const result = useTabValue(tab, () => resultOf(tab, test))
  const isShown = useTabValue(tab, () => shownTest(tab) === test)
  const name = describeCombo(sprite, test)
  const failed = typeof result === 'object' ? result.moves.find(hasFailed) : undefined
  const whole = result ? `${name}: ${describeResult(result, unit)}` : name
  return (
    <ListRow
      label={describeMoves(sprite, test)}
      aria-label={whole}
      title={whole}
      selected={isShown}
      leading={
        result && (hasPassed(result) ? <CircleCheck color="var(--success)" /> : <CircleX color="var(--danger)" />)
      }
      detail={
        <span className={css.testDetail} data-failed={failed !== undefined}>
          {failed ? describeOutcome(failed.outcome, unit) : describeDistance(test)}
        </span>
      }
      tools={
        <IconButton
          icon={Trash2}
          label={t('combat.deleteTest', { name })}
          onClick={() => tab.edit((before) => removeComboTest(before, test.id))}
        />
      }
      onClick={() => showTest(tab, test)}
    />
  )
}
