import { RadioGroup } from 'radix-ui'
import { memo, useCallback, useLayoutEffect, useMemo, useRef, useState, type JSX } from 'react'
import { byId } from '#shared/base/collections'
import type { Size } from '#shared/base/geometry'
import { unlessFailed, type Problem } from '#shared/base/problems'
import { parseSignature, sketchOf, type Signature } from '#shared/imaging/signature'
import { t } from '#shared/messages/translate'
import type { MatchReview, SliceId, Sprite } from '#shared/sprite/model'
import { candidatesFor, rematch } from '#shared/sprite/reconcile/rematch'
import { describeMatch, openMatches, withoutReviews, type SliceUse } from '#shared/sprite/reconcile/reviews'
import { Thumbnail, thumbnailScale } from '../../canvas/Thumbnail'
import { useContent } from '../../documents/Tab'
import { activateTab } from '../../documents/tabs'
import type { Offer } from '../../notices/notices'
import { Dialog, showDialog } from '../../ui/Dialog'
import { Hint } from '../../ui/Section'
import type { SpriteTab } from '../view'
import type { OldDrawings } from './drawingStore'
import { oldDrawingsOf } from './oldDrawings'
import css from './review.module.css'

const PICTURE_SIZE = 96

/** By the ids of their reviews, in the order in which they were made. */
type Choices = [string, SliceId][]

export async function reviewMatches(tab: SpriteTab): Promise<void> {
  const drawings = await unlessFailed(oldDrawingsOf(tab))
  showDialog((close) => <ReviewDialog tab={tab} drawings={drawings} close={close} />)
}

export function reviewOffers(tab: SpriteTab, { key }: Problem): Offer[] | undefined {
  function accept(): Promise<void> {
    activateTab(tab)
    return reviewMatches(tab)
  }
  return key === 'review.unsure' ? [{ label: 'review.offer', accept, stays: true }] : undefined
}

interface Props {
  tab: SpriteTab
  drawings: OldDrawings | undefined
  close: () => void
}

/** Changes nothing until it is confirmed, and is then one undo step. */
function ReviewDialog({ tab, drawings, close }: Props): JSX.Element {
  const before = useContent(tab)
  const [choices, setChoices] = useState<Choices>([])
  const sprite = useMemo(() => choices.reduce((each, choice) => rematch(each, ...choice), before), [before, choices])
  const chosen = byId(openMatches(sprite))
  const choose = useCallback(
    (review: string, slice: SliceId) => setChoices((all) => [...all.filter(([id]) => id !== review), [review, slice]]),
    [],
  )
  const accept = { label: t('review.confirm'), run: () => tab.edit(() => withoutReviews(sprite, openMatches(sprite))) }
  return (
    <Dialog title={t('review.dialogTitle')} onClose={close} accept={accept} wide>
      <Hint>{t('review.dialogHint')}</Hint>
      <ul className={css.matches}>
        {openMatches(before).map((review) => (
          <MatchRow
            key={review.id}
            sprite={before}
            review={review}
            drawing={drawings?.get(review.was.signature ?? '')}
            chosen={chosen.get(review.id)?.slice}
            onChoose={choose}
          />
        ))}
      </ul>
    </Dialog>
  )
}

interface RowProps {
  /** Without the choices, so that the candidates stay where they are. */
  sprite: Sprite
  review: MatchReview
  /** The old one's address, where this machine has kept it. */
  drawing: string | undefined
  chosen: SliceId | undefined
  onChoose: (review: string, slice: SliceId) => void
}

const MatchRow = memo(function MatchRow({ sprite, review, drawing, chosen, onChoose }: RowProps): JSX.Element | null {
  const signature = useMemo(() => parseSignature(review.was.signature), [review])
  const match = describeMatch(sprite, review)
  if (!match) return null
  function placeOf({ animation, pose }: SliceUse): string {
    const direction = sprite.directions.find(({ id }) => id === pose.direction)
    return direction && sprite.directions.length > 1 ? `${animation.name} (${direction.name})` : animation.name
  }
  const heading = [placeOf(match), match.work.join(', ')].filter(Boolean).join(' · ')
  return (
    <li>
      <h3>{heading}</h3>
      <figure title={review.was.name}>
        <div style={{ width: PICTURE_SIZE, height: PICTURE_SIZE }}>
          {signature && drawing && <img src={drawing} alt={t('review.was')} style={shownSize(signature)} />}
          {signature && !drawing && <Sketch signature={signature} />}
          {!signature && t('review.noSketch')}
        </div>
        <figcaption>{t('review.was')}</figcaption>
      </figure>
      <RadioGroup.Root aria-label={heading} value={chosen} onValueChange={(slice) => onChoose(review.id, slice)}>
        {candidatesFor(sprite, review).map(({ slice: { id, name, picture }, showing }) => (
          <RadioGroup.Item key={id} value={id} title={name}>
            <Thumbnail picture={picture} size={PICTURE_SIZE} />
            {showing ? t('timeline.frameNumber', { index: showing.index }) : t('review.unused')}
            {showing && placeOf(showing) !== placeOf(match) && <small>{placeOf(showing)}</small>}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </li>
  )
})

function Sketch({ signature }: { signature: Signature }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const sketch = useMemo(() => sketchOf(signature), [signature])
  useLayoutEffect(() => {
    const pixels = new ImageData(Uint8ClampedArray.from(sketch.data), sketch.width)
    canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0)
  }, [sketch])
  return <canvas ref={canvas} width={sketch.width} height={sketch.height} style={shownSize(signature)} />
}

/** As large as the old drawing's thumbnail would be, so that it can be compared with the new ones. */
function shownSize({ bounds, canvas }: Signature): Size {
  const scale = thumbnailScale(bounds, canvas, PICTURE_SIZE * devicePixelRatio) / devicePixelRatio
  return { width: bounds.width * scale, height: bounds.height * scale }
}
