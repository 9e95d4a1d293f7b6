import { ChevronDown, Ellipsis, type LucideIcon } from 'lucide-react'
import { useState, type CSSProperties, type JSX } from 'react'
import { COLLISION_ANSWERS, type CollisionAnswer, type CollisionAnswers } from '#shared/base/collisionAnswers'
import { groupBy } from '#shared/base/collections'
import { answeringBy, collides, type AnsweredClue } from '#shared/convert/tiled/collision/clues'
import { colorOfKind } from '#shared/map/drawing/collisionPattern'
import { t } from '#shared/messages/translate'
import { COLLISION_ICONS, iconOfKind } from '../tilesetPanes/CollisionChoice'
import { Button } from '../ui/Button'
import { isProminent } from './answering'
import css from './collision.module.css'

interface Handlers {
  onAnswer: (key: string, answer: CollisionAnswer) => void
  onPoint: (key: string | undefined) => void
}

interface Props extends Handlers {
  clues: AnsweredClue[]
  /** As they were when the step opened, so that no row comes or goes at a click. */
  before: AnsweredClue[]
  kept: CollisionAnswers
  /** What each layer comes to on `auto`. */
  kinds: Map<string, Set<CollisionAnswer>>
}

const ICONS: Record<CollisionAnswer, LucideIcon> = {
  blocked: COLLISION_ICONS.blocked,
  oneWay: COLLISION_ICONS.oneWay,
  ladder: iconOfKind('ladder'),
  hazard: iconOfKind('hazard'),
  none: COLLISION_ICONS.empty,
  auto: Ellipsis,
}

/** So few that folding them away would save nothing. */
const FEW_ROWS = 12

export function ClueList({ clues, before, kept, kinds, ...handlers }: Props): JSX.Element {
  const [showsAll, setShowsAll] = useState(clues.length <= FEW_ROWS)
  const prominent = new Set(before.filter(isProminent).map(({ key }) => key))
  const shown = clues.filter(({ key }) => showsAll || prominent.has(key))
  const known = answeringBy(kept)
  const marksNew = clues.some(known)
  return (
    <div className={css.list} onPointerLeave={() => handlers.onPoint(undefined)}>
      <div className={css.heads} aria-hidden>
        <span />
        {COLLISION_ANSWERS.map((answer) => (
          <span key={answer}>{t(`collision.answer_${answer}`)}</span>
        ))}
      </div>
      {Array.from(
        groupBy(shown, ({ sort }) => sort),
        ([sort, rows]) => (
          <section key={sort}>
            <h3>{t(`collision.sort_${sort}`)}</h3>
            {rows.map((clue) => (
              <ClueRow
                key={clue.key}
                clue={clue}
                implied={clue.answer === 'auto' ? kinds.get(clue.key) : undefined}
                isNew={marksNew && prominent.has(clue.key) && !known(clue)}
                {...handlers}
              />
            ))}
          </section>
        ),
      )}
      {shown.length < clues.length && (
        <Button variant="quiet" icon={ChevronDown} onClick={() => setShowsAll(true)}>
          {t('collision.more', { count: clues.length - shown.length })}
        </Button>
      )}
    </div>
  )
}

interface RowProps extends Handlers {
  clue: AnsweredClue
  implied?: Set<CollisionAnswer>
  isNew: boolean
}

function ClueRow({ clue, implied, isNew, onAnswer, onPoint }: RowProps): JSX.Element {
  const { key, sort } = clue
  const name = clue.name || t('collision.unnamed')
  // Nothing else could decide for a value or for shapes.
  const answers = COLLISION_ANSWERS.filter((answer) => answer !== 'auto' || (sort !== 'value' && sort !== 'shapes'))
  return (
    <div
      role="radiogroup"
      aria-label={`${t(`collision.sort_${sort}`)}: ${name}`}
      className={css.row}
      onPointerEnter={() => onPoint(key)}
      onFocus={() => onPoint(key)}
      onBlur={() => onPoint(undefined)}
    >
      <span className={css.name} title={name}>
        <span>{name}</span>
        {isNew && <small>{t('collision.new')}</small>}
      </span>
      {answers.map((answer) => {
        const Icon = ICONS[answer]
        const style = collides(answer) ? ({ '--kind': colorOfKind(answer) } as CSSProperties) : undefined
        return (
          <label key={answer} style={style} data-implied={implied?.has(answer)} title={t(`collision.about_${answer}`)}>
            <input
              type="radio"
              name={key}
              aria-label={t(`collision.answer_${answer}`)}
              checked={clue.answer === answer}
              onChange={() => onAnswer(key, answer)}
            />
            <Icon />
          </label>
        )
      })}
    </div>
  )
}
