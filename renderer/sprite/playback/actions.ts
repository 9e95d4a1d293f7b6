import { Pause, Play, Repeat, SkipBack, StepBack, StepForward, Zap, type LucideIcon } from 'lucide-react'
import { idsOf } from '#shared/base/collections'
import type { MessageKey } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { canPlay, currentAnimation, currentFrames, spriteView, type SpriteTab } from '../view'
import { isPlaying, playback, playerOf, shownIndex } from './Player'

function transport(
  label: MessageKey,
  icon: LucideIcon,
  keys: string[],
  run: Action<SpriteTab>['run'],
): Action<SpriteTab> {
  return { label, icon, menu: 'animation', keys, enabled: canPlay, run }
}

export const play: Action<SpriteTab> = {
  ...transport('timeline.play', Play, ['Enter', 'Space'], (tab) => playerOf(tab).play()),
  enabled: (tab) => canPlay(tab) && !isPlaying(tab),
}

export const pause: Action<SpriteTab> = {
  ...transport('timeline.pause', Pause, ['Enter', 'Space'], (tab) => playerOf(tab).pause()),
  enabled: (tab) => canPlay(tab) && isPlaying(tab),
}

export const rewind = transport('timeline.rewind', SkipBack, ['Home'], (tab) => playerOf(tab).restart())
export const stepBack = transport('timeline.stepBack', StepBack, [','], (tab) => step(tab, -1))
export const stepForward = transport('timeline.stepForward', StepForward, ['.'], (tab) => step(tab, 1))

export const repeat: Action<SpriteTab> = {
  label: 'timeline.repeat',
  icon: Repeat,
  menu: 'animation',
  enabled: (tab) => currentAnimation(tab)?.mode === 'once',
  checked: (tab) => playback(tab).getState().repeats,
  run(tab) {
    playback(tab).setState(({ repeats }) => ({ repeats: !repeats }))
    if (playback(tab).getState().repeats) playerOf(tab).play()
  },
}

export const PLAYBACK_ACTIONS: Action<SpriteTab>[] = [
  play,
  pause,
  rewind,
  stepBack,
  stepForward,
  repeat,
  { label: 'app.spike', icon: Zap, menu: 'animation', enabled: canPlay, run: (tab) => playerOf(tab).spike() },
]

/** Moves to the neighbouring frame, round the ends, and selects it. */
export function step(tab: SpriteTab, by: 1 | -1): void {
  const frames = currentFrames(tab)
  const index = (shownIndex(tab) + by + frames.length) % frames.length
  playerOf(tab).goTo(index)
  spriteView(tab).setState({ frameIds: idsOf(frames.slice(index, index + 1)), notifyIds: [] })
}
