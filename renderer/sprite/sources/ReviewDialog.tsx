import { RadioGroup } from 'radix-ui'
import { useLayoutEffect, useMemo, useRef, useState, type JSX } from 'react'
import { parseSignature, sketchOf } from '#shared/imaging/signature'
import { t } from '#shared/messages/translate'
import type { MatchReview, SliceId, Sprite } from '#shared/sprite/model'
import { candidatesFor, describeMatch, openMatches, rematch, withoutReviews } from '#shared/sprite/reconcile/reviews'
import { Thumbnail } from '../../canvas/Thumbnail'
import { useContent } from '../../documents/Tab'
import { Dialog, showDialog } from '../../ui/Dialog'
import { Hint } from '../../ui/Section'
import type { SpriteTab } from '../view'
import css from './review.module.css'

const PICTURE_SIZE = 80

/** By the ids of their reviews, in the order in which they were made. */
type Choices = [string, SliceId][]

export function reviewMatches(tab: SpriteTab): void {
  showDialog((close) => <ReviewDialog tab={tab} close={close} />)
}

/** Changes nothing until it is confirmed, and is then one undo step. */
function ReviewDialog({ tab, close }: { tab: SpriteTab; close: () => void }): JSX.Element {
  const before = useContent(tab)
  const [choices, setChoices] = useState<Choices>([])
  const sprite = useMemo(() => choices.reduce((each, choice) => rematch(each, ...choice), before), [before, choices])
  const reviews = openMatches(sprite)
  const accept = { label: t('review.confirm'), run: () => tab.edit(() => withoutReviews(sprite, reviews)) }
  return (
    <Dialog title={t('review.dialogTitle')} onClose={close} accept={accept} wide>
      <Hint>{t('review.dialogHint')}</Hint>
      <ul className={css.matches}>
        {reviews.map((review) => (
          <MatchRow
            key={review.id}
            before={before}
            review={review}
            onChoose={(slice) => setChoices([...choices, [review.id, slice]])}
          />
        ))}
      </ul>
    </Dialog>
  )
}

interface RowProps {
  /** Without the choices, so that the candidates stay where they are. */
  before: Sprite
  review: MatchReview
  onChoose: (slice: SliceId) => void
}

function MatchRow({ before, review, onChoose }: RowProps): JSX.Element | null {
  const proposed = openMatches(before).find(({ id }) => id === review.id)
  const match = proposed && describeMatch(before, proposed)
  if (!match) return null
  const heading = [match.animation.name, match.work.join(', ')].filter(Boolean).join(' · ')
  return (
    <li>
      <h3>{heading}</h3>
      <figure title={review.was.name}>
        <Sketch signature={review.was.signature} />
        <figcaption>{t('review.was')}</figcaption>
      </figure>
      <RadioGroup.Root aria-label={heading} value={review.slice} onValueChange={onChoose}>
        {candidatesFor(before, proposed).map(({ slice: { id, name, picture }, index }) => (
          <RadioGroup.Item key={id} value={id} title={name}>
            <Thumbnail picture={picture} size={PICTURE_SIZE} />
            {index === undefined ? t('review.unused') : t('timeline.frameNumber', { index })}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </li>
  )
}

function Sketch({ signature }: { signature: string | undefined }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const sketch = useMemo(() => {
    const parsed = parseSignature(signature)
    return parsed && sketchOf(parsed)
  }, [signature])
  useLayoutEffect(() => {
    if (sketch)
      canvas.current
        ?.getContext('2d')
        ?.putImageData(new ImageData(Uint8ClampedArray.from(sketch.data), sketch.width), 0, 0)
  }, [sketch])
  const style = { width: PICTURE_SIZE, height: PICTURE_SIZE }
  return sketch ? (
    <canvas ref={canvas} width={sketch.width} height={sketch.height} style={style} />
  ) : (
    <p style={style}>{t('review.noSketch')}</p>
  )
}
