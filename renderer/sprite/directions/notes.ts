import { t } from '#shared/messages/translate'
import { poseOf, posesFacing } from '#shared/sprite/lookup'
import type { Animation, Direction } from '#shared/sprite/model'
import { chosenDirection, currentAnimation, currentDirection, type SpriteTab } from '../view'

/** How many of the animation's frames have a picture for the direction, or for the one that it mirrors. */
export function framesFacing(animation: Animation, direction: Direction): number {
  const [first] = posesFacing(animation, direction).poses
  return first ? animation.frames.filter((frame) => poseOf(frame, first.direction)).length : 0
}

/** Says so when the preview has to stand something in for pictures that the chosen direction lacks. */
export function directionNote(tab: SpriteTab): string | undefined {
  const [animation, direction] = [currentAnimation(tab), chosenDirection(tab)]
  if (!animation || !direction) return undefined
  const [count, total] = [framesFacing(animation, direction), animation.frames.length]
  if (count === total) return undefined
  if (count > 0) return t('pose.fewerFrames', { name: direction.name, count, total })
  return t('pose.lacksDirection', { name: direction.name, shown: currentDirection(tab)?.name ?? '' })
}
