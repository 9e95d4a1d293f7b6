import { isEqual } from 'es-toolkit'
import { CircleStop, MousePointerClick, Pencil, Play, Tags } from 'lucide-react'
import { useEffect } from 'react'
import type { Point } from '#shared/base/geometry'
import type { PlayableRoom } from '#shared/playtest/playable'
import { startingFeet } from '#shared/playtest/start'
import { project } from '#shared/runtime/index'
import type { Action } from '../../actions/action'
import { attempt } from '../../notices/notices'
import { roomOf } from '../../rooms/membership'
import { usePlayRequest, type PlayRequest } from '../../rooms/playRequest'
import { ownRoomOf, playableOf } from '../playable'
import { refuseIfStaggered } from '../staggered'
import { cameraCenter, pointerState, type MapTab } from '../view'
import { Game, runningGame, type GameStart } from './Game'
import { playView, shownPlay } from './view'
import { watchRoute } from './watchRoute'

export const playFromSpawn: Action<MapTab> = {
  label: 'play.play',
  icon: Play,
  menu: 'editor',
  separated: true,
  keys: ['Enter'],
  run(tab) {
    // Without a spawn, it starts again where it did before.
    const { spawn } = tab.content
    startPlaying(tab, () => (spawn ? { feet: spawn } : (lastStart(tab) ?? placeInView(tab))))
  },
}

const playFromCursor: Action<MapTab> = {
  label: 'play.playHere',
  icon: MousePointerClick,
  menu: 'editor',
  keys: ['Shift+Enter'],
  run: (tab) => startPlaying(tab, () => placeInView(tab)),
}

const playWorld: Action<MapTab> = {
  label: 'play.playWorld',
  menu: 'editor',
  keys: ['Mod+Enter'],
  enabled: (tab) => roomOf(tab) !== undefined,
  run: (tab) => startPlaying(tab, () => startIn(playableOf(tab)[0])),
}

export const stopPlay: Action<MapTab> = {
  label: 'play.stop',
  icon: CircleStop,
  keys: ['Escape'],
  enabled: (tab) => shownPlay(tab).getState().showing !== undefined,
  run: (tab) => shownPlay(tab).getState().showing?.stop(),
}

export const editShownRoom: Action<MapTab> = {
  label: 'play.editRoom',
  icon: Pencil,
  enabled: (tab) => shownPlay(tab).getState().away !== undefined,
  run: (tab) => shownPlay(tab).getState().showing?.enterShownRoom(),
}

export const showGuides: Action<MapTab> = {
  label: 'play.guides',
  icon: Tags,
  enabled: (tab) => runningGame(tab).getState().game !== undefined,
  checked: (tab) => playView(tab).getState().showsGuides,
  run: (tab) => playView(tab).setState(({ showsGuides }) => ({ showsGuides: !showsGuides })),
}

export const PLAY_ACTIONS = [playFromSpawn, playFromCursor, playWorld, editShownRoom, showGuides]

/** From where the running game began. */
export function playAgain(tab: MapTab): void {
  const start = lastStart(tab)
  if (start) startPlaying(tab, () => start)
}

/** The running game's, or above any ground that has come to block it since. */
function lastStart(tab: MapTab): GameStart | undefined {
  const { start } = runningGame(tab).getState().game ?? {}
  const room = playableOf(tab).find(({ name }) => name === start?.room)
  if (!start || !room || isEqual(start.feet, room.map.spawn)) return start
  return { ...start, ...startIn(room, project(room.map, start.feet)) }
}

/** Plays what a world's tab has asked of this one. Leaving the map ends whatever it shows. */
export function usePlayRequests(tab: MapTab): void {
  const wanted = usePlayRequest((state) => (state.wanted?.tab === tab ? state.wanted : undefined))
  useEffect(() => () => shownPlay(tab).getState().showing?.end(), [tab])
  useEffect(() => {
    if (!wanted) return
    usePlayRequest.setState({ wanted: undefined })
    void attempt(() => takeUp(tab, wanted))
  }, [tab, wanted])
}

function takeUp(tab: MapTab, { pointed, route, speed, onStop }: PlayRequest): void {
  if (route) watchRoute(tab, playableOf(tab), route, { speed, onStop })
  else startPlaying(tab, () => ({ ...startIn(ownRoomOf(tab), pointed), onStop }))
}

function startPlaying(tab: MapTab, startOf: () => GameStart): void {
  refuseIfStaggered(tab, 'orientation.cannotBePlayed')
  const { onStop } = runningGame(tab).getState().game?.start ?? {}
  new Game(tab, { onStop, room: tab.document.name, ...startOf() }).run()
}

/** At the cursor or, while that is off the canvas, in the middle of the view. */
function placeInView(tab: MapTab): GameStart {
  const [playable, { away }] = [playableOf(tab), shownPlay(tab).getState()]
  const room = playable.find(({ id }) => away !== undefined && id === away) ?? ownRoomOf(tab)
  return startIn(room, (away === undefined && pointerState(tab).getState().pointer) || cameraCenter(tab))
}

function startIn({ name, map }: PlayableRoom, pointed?: Point): GameStart {
  return { room: name, feet: startingFeet(map, pointed) }
}
