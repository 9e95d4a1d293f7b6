import { createStore, type StoreApi } from 'zustand'
import { t } from '#shared/messages/translate'
import { RouteSession } from '#shared/playtest/play/RouteSession'
import type { Playable } from '#shared/playtest/playable'
import type { Route } from '#shared/playtest/route'
import { project } from '#shared/runtime/index'
import { LaggyLoop } from '../../canvas/lag'
import { showStatus } from '../../notices/notices'
import { subscribeToPlayable } from '../../rooms/playable'
import type { PlayRequest } from '../../rooms/playRequest'
import { bringIntoView, isOnScreen } from '../camera'
import { playableOf } from '../playable'
import type { MapTab } from '../view'
import { loadRoomArt } from './loadRoomArt'
import { Screen } from './Screen'
import { shownPlay, type Showing, type ShownFrame } from './view'

type WatchOptions = Pick<PlayRequest, 'onStop' | 'speed'>

/** A window that was hidden takes the route up where it left it. */
const LONGEST_FRAME_MS = 250

/**
 * Shows a route being played from the spawn of the playable's first room, on the tab's canvas, which follows it from room
 * to room. Its end stays there until an edit, Escape, another route or `stopWatching`.
 */
export function watchRoute(tab: MapTab, playable: Playable, route: Route, options: WatchOptions = {}): void {
  new Watch(tab, playable, route, options).run()
}

export function stopWatching(tab: MapTab): void {
  const { showing } = shownPlay(tab).getState()
  if (showing instanceof Watch) showing.end()
}

class Watch implements Showing {
  readonly frames: StoreApi<ShownFrame>

  readonly #session: RouteSession
  readonly #screen: Screen
  readonly #loop = new LaggyLoop((deltaMs) => this.#showFrame(Math.min(deltaMs, LONGEST_FRAME_MS)))
  readonly #stopListening: () => void

  constructor(
    private readonly tab: MapTab,
    playable: Playable,
    route: Route,
    private readonly options: WatchOptions,
  ) {
    this.#session = new RouteSession(playable, route)
    const first = { ...this.#session.frameAfter(0), pictures: [] }
    this.frames = createStore<ShownFrame>(() => first)
    this.#screen = new Screen(tab, this, false)
    this.#screen.show(first.room)
    bringIntoView(tab, project(first.room.map, first.feet))
    loadRoomArt(playable)
    const watched = playableOf(tab)
    this.#stopListening = subscribeToPlayable(tab, () => playableOf(tab) !== watched && this.end())
  }

  run(): void {
    this.#loop.start()
  }

  end(): void {
    this.#loop.stop()
    this.#stopListening()
    this.#screen.giveBack()
  }

  stop(): void {
    this.end()
    this.#screen.leaveAt(this.frames.getState(), this.options.onStop)
  }

  /** The click that asks for it is not meant for a tool. */
  enterShownRoom(): undefined {
    this.end()
    this.#screen.leaveAt(this.frames.getState(), undefined)
  }

  #showFrame(deltaMs: number): void {
    const { tab } = this
    const before = this.frames.getState()
    const wasInView = isOnScreen(tab, project(before.room.map, before.feet))
    const frame = this.#session.frameAfter(deltaMs * (this.options.speed?.() ?? 1))
    const { room, feet } = frame
    this.frames.setState({ ...frame, pictures: [] }, true)
    this.#screen.show(room)
    // Someone who has panned away to look at something else is left there.
    if (wasInView || room !== before.room) bringIntoView(tab, project(room.map, feet))
    if (!this.#session.hasEnded) return
    this.#loop.stop()
    showStatus(t('reach.played', { x: Math.round(feet.x), y: Math.round(feet.y) }))
  }
}
