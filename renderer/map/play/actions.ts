import { CircleStop, MousePointerClick, Play } from 'lucide-react'
import type { Point } from '#shared/base/geometry'
import { standingRoomNear, tileMapOf } from '#shared/playtest/collision'
import type { Action } from '../../actions/action'
import { bodySettingsOf, cameraCenter, pointerState, type MapTab } from '../view'
import { Game, runningGame } from './Game'

export const playFromSpawn: Action<MapTab> = {
  label: 'play.play',
  icon: Play,
  menu: 'editor',
  separated: true,
  keys: ['Enter'],
  run(tab) {
    const fallback = tab.content.spawn ?? placeInView(tab)
    startPlaying(tab, () => tab.content.spawn ?? fallback)
  },
}

const playFromCursor: Action<MapTab> = {
  label: 'play.playHere',
  icon: MousePointerClick,
  menu: 'editor',
  keys: ['Shift+Enter'],
  run(tab) {
    const start = placeInView(tab)
    startPlaying(tab, () => start)
  },
}

export const stopPlay: Action<MapTab> = {
  label: 'play.stop',
  icon: CircleStop,
  keys: ['Escape'],
  enabled: (tab) => runningGame(tab).getState().game !== undefined,
  run: stopPlaying,
}

export const START_ACTIONS = [playFromSpawn, playFromCursor]

export function stopPlaying(tab: MapTab): void {
  const { game } = runningGame(tab).getState()
  if (!game) return
  game.stop()
  runningGame(tab).setState({ game: undefined })
}

function startPlaying(tab: MapTab, start: () => Point): void {
  runningGame(tab).getState().game?.stop()
  runningGame(tab).setState({ game: new Game(tab, start) })
}

/** At the cursor or, while that is off the canvas, in the middle of the view. */
function placeInView(tab: MapTab): Point {
  const pointed = pointerState(tab).getState().pointer ?? cameraCenter(tab)
  return standingRoomNear(tileMapOf(tab.content), bodySettingsOf(tab), pointed)
}
