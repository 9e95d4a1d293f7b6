import { ChevronRight, Dot } from 'lucide-react'
import type { CSSProperties, JSX } from 'react'
import { t } from '#shared/messages/translate'
import { compassPoints } from '#shared/sprite/compass'
import { framesFacing } from '#shared/sprite/lookup'
import { useTabValue } from '../../documents/editor'
import { previewView } from '../preview/view'
import { chosenDirection, currentAnimation, currentDirection, showDirection, type SpriteTab } from '../view'
import css from './directions.module.css'

/** Switches the direction without touching playback. With all of them in view, they are clicked instead. */
export function Compass({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const directions = useTabValue(tab, () => tab.content.directions)
  const chosen = useTabValue(tab, chosenDirection)
  const animation = useTabValue(tab, currentAnimation)
  const showsAll = useTabValue(tab, () => previewView(tab).getState().showsAllDirections)
  if (directions.length < 2 || showsAll) return null
  return (
    <div
      role="group"
      aria-label={t('pose.compass')}
      className={css.compass}
      style={{ '--count': directions.length } as CSSProperties}
    >
      {compassPoints(directions).map(({ direction, degrees }) => (
        <button
          key={direction.id}
          aria-label={direction.name}
          aria-pressed={direction === chosen}
          title={t('pose.compassPoint', { name: direction.name })}
          data-lacking={animation && framesFacing(animation, direction) === 0}
          style={{ '--turn': `${degrees}deg` } as CSSProperties}
          onClick={() => showDirection(tab, direction.id)}
        >
          {direction.angle === degrees ? <ChevronRight /> : <Dot />}
        </button>
      ))}
      <span>{chosen?.name}</span>
    </div>
  )
}

/** A note for when the chosen direction lacks pictures, and the preview shows others instead. */
export function directionNote(tab: SpriteTab): string | undefined {
  const [animation, direction] = [currentAnimation(tab), chosenDirection(tab)]
  if (!animation || !direction) return undefined
  const [count, total] = [framesFacing(animation, direction), animation.frames.length]
  if (count === total) return undefined
  if (count > 0) return t('pose.fewerFrames', { name: direction.name, count, total })
  return t('pose.lacksDirection', { name: direction.name, shown: currentDirection(tab)?.name ?? '' })
}
