import { X } from 'lucide-react'
import type { JSX } from 'react'
import type { PlayedMove } from '#shared/combat/comboPlay'
import { describeOutcome, hasFailed } from '#shared/combat/verdict'
import { t } from '#shared/messages/translate'
import type { AnimationId } from '#shared/sprite/model'
import { useContent } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { Select } from '../../ui/Select'
import type { SpriteTab } from '../view'
import css from './combat.module.css'
import { useTimeUnit } from './unit'
import { combatView } from './view'

interface Props {
  tab: SpriteTab
  moves: AnimationId[]
  played: PlayedMove[]
}

/** The combo's moves in order, each with what became of it. */
export function ComboMoves({ tab, moves, played }: Props): JSX.Element {
  const unit = useTimeUnit()
  const options = useContent(tab).animations.map(({ id, name }) => ({ value: id, label: name }))
  const choose = (chosen: AnimationId[]): void =>
    combatView(tab).setState({ moves: chosen.length > 0 ? chosen : undefined })
  return (
    <ol aria-label={t('combat.combo')} className={css.moves}>
      {moves.map((move, index) => {
        const [number, result] = [index + 1, played[index]]
        const outcome = result && describeOutcome(result.outcome, unit)
        return (
          <li key={index}>
            <div>
              <Select
                compact
                label={t('combat.moveNumber', { number })}
                placeholder="?"
                value={move}
                options={options}
                onChange={(id) => choose(moves.with(index, id))}
              />
              {moves.length > 1 && (
                <IconButton
                  icon={X}
                  label={t('combat.removeMove', { number })}
                  onClick={() => choose(moves.toSpliced(index, 1))}
                />
              )}
            </div>
            <small title={outcome} data-failed={result && hasFailed(result)}>
              {outcome}
            </small>
          </li>
        )
      })}
      <li>
        <Select
          compact
          label={t('combat.addMove')}
          placeholder={t('combat.then')}
          value={undefined}
          options={options}
          onChange={(id) => choose([...moves, id])}
        />
      </li>
    </ol>
  )
}
