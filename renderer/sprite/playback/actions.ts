import { Pause, Play, Repeat, SkipBack, StepBack, StepForward, Zap } from 'lucide-react'
import type { Action } from '../../actions/action'
import { canPlay, currentAnimation, spriteView, type SpriteTab } from '../view'
import { playback, playerOf } from './Player'

const isPlaying = (tab: SpriteTab): boolean => playback(tab).getState().status === 'playing'

export const play: Action<SpriteTab> = {
  label: 'timeline.play',
  icon: Play,
  menu: 'animation',
  keys: ['Enter', 'Space'],
  enabled: (tab) => canPlay(tab) && !isPlaying(tab),
  run: (tab) => playerOf(tab).play(),
}

export const pause: Action<SpriteTab> = {
  ...play,
  label: 'timeline.pause',
  icon: Pause,
  enabled: (tab) => canPlay(tab) && isPlaying(tab),
  run: (tab) => playerOf(tab).pause(),
}

export const rewind: Action<SpriteTab> = {
  label: 'timeline.rewind',
  icon: SkipBack,
  menu: 'animation',
  keys: ['Home'],
  enabled: canPlay,
  run: (tab) => playerOf(tab).restart(),
}

export const stepBack: Action<SpriteTab> = {
  label: 'timeline.stepBack',
  icon: StepBack,
  menu: 'animation',
  keys: [','],
  enabled: canPlay,
  run: (tab) => step(tab, -1),
}

export const stepForward: Action<SpriteTab> = {
  label: 'timeline.stepForward',
  icon: StepForward,
  menu: 'animation',
  keys: ['.'],
  enabled: canPlay,
  run: (tab) => step(tab, 1),
}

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
  const frames = currentAnimation(tab)?.frames ?? []
  const index = (playback(tab).getState().frame + by + frames.length) % frames.length
  playerOf(tab).goTo(index)
  spriteView(tab).setState({ frameIds: frames.slice(index, index + 1).map(({ id }) => id), notifyIds: [] })
}
