import { Check, Replace, X } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { isNameFree } from '#shared/sprite/edits/animations'
import { openReviews, withoutReviews } from '#shared/sprite/reconcile/reviews'
import type { ArtReview } from '#shared/sprite/model'
import { useContent } from '../../documents/Tab'
import { attempt } from '../../notices/notices'
import { Button, IconButton } from '../../ui/Button'
import { Section } from '../../ui/Section'
import { renameAnimationAndUses } from '../../uses/rename'
import { selectFrames } from '../playback/selection'
import { showAnimation, type SpriteTab } from '../view'
import { reviewMatches } from './ReviewDialog'
import css from './sources.module.css'

/** What a change to the art has left for the designer to look at. */
export function ReviewList({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const reviews = openReviews(useContent(tab))
  const count = reviews.filter(({ kind }) => kind === 'match').length
  if (reviews.length === 0) return null
  return (
    <Section title={t('review.title')} count={reviews.length} flush>
      <ul className={css.orphans} data-wraps>
        {count > 0 && (
          <li data-blocks>
            <div>
              <span>{t('review.matches', { count })}</span>
              <small>{t('review.matchesHint')}</small>
            </div>
            <Button onClick={() => void reviewMatches(tab)}>{t('review.open')}</Button>
          </li>
        )}
        {reviews.map((review) => review.kind !== 'match' && <ReviewRow key={review.id} tab={tab} review={review} />)}
      </ul>
    </Section>
  )
}

function ReviewRow({
  tab,
  review,
}: {
  tab: SpriteTab
  review: Exclude<ArtReview, { kind: 'match' }>
}): JSX.Element | null {
  const animation = useContent(tab).animations.find(({ id }) => id === review.animation)
  if (!animation) return null
  const settle = (): void => tab.edit((sprite) => withoutReviews(sprite, [review]))
  const index = review.kind === 'inherited' && animation.frames.findIndex(({ id }) => id === review.frame)
  const subject = index === false ? animation.name : t('review.frameOf', { animation: animation.name, index })
  const news = review.kind === 'renamed' ? t('review.renamedRow', { name: review.name }) : t('review.inheritedRow')

  function show(): void {
    showAnimation(tab, review.animation)
    if (review.kind === 'inherited') selectFrames(tab, [review.frame])
  }

  return (
    <li>
      <button type="button" title={`${subject}\n${news}`} onClick={show}>
        <span>{subject}</span>
        <small>{news}</small>
      </button>
      {review.kind === 'renamed' ? (
        <>
          <IconButton
            icon={Replace}
            label={t('review.takeName')}
            disabled={!isNameFree(tab.content, animation.id, review.name)}
            onClick={() => void attempt(() => renameAnimationAndUses(tab, animation.name, review.name))}
          />
          <IconButton icon={X} label={t('review.keepName')} onClick={settle} />
        </>
      ) : (
        <IconButton icon={Check} label={t('review.looksRight')} onClick={settle} />
      )}
    </li>
  )
}
