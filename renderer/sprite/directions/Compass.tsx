import { ChevronRight, Dot } from 'lucide-react'
import type { CSSProperties, JSX } from 'react'
import { t } from '#shared/messages/translate'
import { previewView } from '../preview/view'
import { chosenDirection, currentAnimation, showDirection, useTabValue, type SpriteTab } from '../view'
import { compassPoints } from './compassPoints'
import css from './directions.module.css'
import { framesFacing } from './notes'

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
