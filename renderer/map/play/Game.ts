import { pick } from 'es-toolkit'
import { createStore, type StoreApi } from 'zustand'
import { shallow } from 'zustand/shallow'
import type { Point, Size } from '#shared/base/geometry'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { everHas, roomCalled } from '#shared/playtest/actors'
import type { CharacterSetup } from '#shared/playtest/play/characterSetup'
import type { PlayFrame } from '#shared/playtest/play/PlayLog'
import { PlaySession } from '#shared/playtest/play/session'
import type { Playable } from '#shared/playtest/playable'
import { project } from '#shared/runtime/index'
import type { Sprite } from '#shared/sprite/model'
import { LaggyLoop } from '../../canvas/lag'
import { spriteNow, useSpritesRevision } from '../../documents/referredDocuments'
import { speaker } from '../../documents/sounds'
import { defineView } from '../../documents/Tab'
import { gameKeyOf, subscribeToPlayable } from '../../rooms/playable'
import type { PlayRequest } from '../../rooms/playRequest'
import { editorArtOf } from '../../spriteDrawing/RigScene'
import { playableOf } from '../playable'
import { pointerState, type MapTab } from '../view'
import { GameCamera, viewSizeOf } from './GameCamera'
import { listenToDevices } from './input'
import { loadRoomArt } from './loadRoomArt'
import { PlayerRig } from './PlayerRig'
import { awaitedKeysOf, characterOf, playerOf } from './playerSprite'
import { Screen } from './Screen'
import { startItemsOf } from './startItems'
import { unmarkedFloorsAlong } from './unmarkedFloor'
import { playView, shownPlay, useLastRuns, type Showing, type ShownFrame } from './view'

/** A key reaches the page a moment after its timestamp. The game runs this far behind, so no key misses its tick. */
const INPUT_GRACE_MS = 8

export const runningGame = defineView<GameMap, { game?: Game }>(() => ({}))

export interface GameStart extends Pick<PlayRequest, 'onStop'> {
  /** The tab's own when absent. */
  room?: string
  feet: Point
}

/** Connects a session to a tab: its documents, its canvas, the devices and the display. */
export class Game implements Showing {
  readonly frames: StoreApi<ShownFrame>

  readonly #session: PlaySession
  readonly #camera = new GameCamera()
  readonly #loop = new LaggyLoop(() => this.#showFrame(this.#timeMs))
  readonly #playing = new AbortController()
  readonly #startedAtMs = performance.now()
  readonly #rig = new PlayerRig(() => this.#seen(this.#session.feet))
  #screen: Screen
  #stopListening: (() => void)[] = []
  #playable: Playable
  #viewSize: Size
  #setup: CharacterSetup | undefined
  #sprite: Sprite | undefined
  #awaitedKeys: string[] = []
  #reportEarlyKeys: (() => void) | undefined

  constructor(
    tab: MapTab,
    readonly start: GameStart,
  ) {
    this.#playable = playableOf(tab)
    this.#viewSize = viewSizeOf(tab)
    const from = { room: start.room ?? tab.document.name, ...start.feet, items: startItemsOf(tab) }
    this.#session = new PlaySession(this.#playable, from, (animator) => this.#rig.follow(animator))
    this.#screen = this.#take(tab)
    this.#takeChanges()
    this.frames = createStore(() => this.#frameAt(0))
    this.#showFrame(0)
  }

  run(): void {
    loadRoomArt(this.#playable)
    this.#reportEarlyKeys = listenToDevices(
      () => ({
        actions: this.#setup?.keys ?? [],
        awaited: this.#awaitedKeys,
        dashes: everHas(this.#playable, 'dashSpeed'),
      }),
      (atMs, controls) => this.#session.control(atMs - this.#startedAtMs, controls),
      this.#playing.signal,
    )
    this.#loop.start()
  }

  get hasSounds(): boolean {
    return this.#rig.hasSounds
  }

  spike(): void {
    this.#loop.spike()
  }

  end(): void {
    this.#playing.abort()
    this.#loop.stop()
    speaker.stop()
    const { trails } = this.#session.frameAt(this.#timeMs)
    this.#session.finish()
    this.#publishRun()
    playView(this.#tab).setState({ trails })
    this.#release()
  }

  stop(): void {
    this.end()
    const frame = this.frames.getState()
    const tab = this.#screen.leaveAt(frame, this.start.onStop)
    if (tab) playView(tab).setState({ trails: playView(this.#tab).getState().trails })
  }

  enterShownRoom(): MapTab {
    const from = this.#tab
    const { away } = shownPlay(from).getState()
    const room = this.#playable.find(({ id }) => away !== undefined && id === away)
    if (!room) return from
    this.#release()
    const tab = this.#screen.open(room)
    playView(tab).setState(pick(playView(from).getState(), ['frameRate', 'showsGuides']))
    this.#screen = this.#take(tab)
    this.#takeChanges()
    this.#aim(this.frames.getState())
    return tab
  }

  get #tab(): MapTab {
    return this.#screen.tab
  }

  get #timeMs(): number {
    return Math.max(performance.now() - this.#startedAtMs - INPUT_GRACE_MS, 0)
  }

  #take(tab: MapTab): Screen {
    const screen = new Screen(tab, this, true)
    runningGame(tab).setState({ game: this })
    this.#stopListening = [
      subscribeToPlayable(tab, this.#takeChanges),
      playView(tab).subscribe(this.#takeChanges),
      useSpritesRevision.subscribe(this.#takeChanges),
    ]
    return screen
  }

  #release(): void {
    for (const stop of this.#stopListening) stop()
    playView(this.#tab).setState({ fellThrough: undefined })
    runningGame(this.#tab).setState({ game: undefined })
    this.#screen.giveBack()
  }

  #showFrame(timeMs: number): void {
    const frame = this.#frameAt(timeMs)
    const before = this.frames.getState()
    if (frame.topDown !== before.topDown) this.#takeCast()
    this.frames.setState(frame, true)
    this.#publishRun()
    if (!shallow(lastPointOf(frame), lastPointOf(before))) this.#noteFloors(frame)
    // A stroke stays on the cells that it was meant for.
    if (!pointerState(this.#tab).getState().isDragging) this.#aim(frame)
  }

  #aim(frame: PlayFrame): void {
    this.#screen.show(frame.room)
    this.#camera.follow(this.#tab, this.#viewSize, frame)
  }

  #frameAt(timeMs: number): ShownFrame {
    this.#rig.advanceTo(timeMs, () => this.#session.advanceTo(timeMs))
    const frame = this.#session.frameAt(timeMs)
    return { ...frame, sprite: this.#sprite, pictures: this.#rig.layers(project(frame.room.map, frame.feet)) }
  }

  #seen(feet: Point & { room: string }): Point {
    return project(roomCalled(this.#playable, feet.room).map, feet)
  }

  /** Uses the trail, since the body does not move in a straight line between two slow frames. */
  #noteFloors({ trails, topDown }: PlayFrame): void {
    const [tab, { room, points = [] } = {}] = [this.#tab, trails.at(-1)]
    if (topDown || room !== tab.document.name) return
    const lastDrawn = points.findLastIndex(({ isDrawn }, index) => isDrawn && index < points.length - 1)
    const { fellThrough, scenery } = playView(tab).getState()
    const floors = unmarkedFloorsAlong(tab.content, points.slice(Math.max(lastDrawn, 0)))
    const floor = floors.findLast((cell) => !scenery.includes(cell))
    if (floor && floor !== fellThrough) playView(tab).setState({ fellThrough: floor })
  }

  #publishRun(): void {
    const [{ run }, key] = [this.#session, gameKeyOf(this.#tab)]
    if (!run || run === useLastRuns.getState()[key]) return
    useLastRuns.setState({ [key]: run })
    this.#tab.announce()
  }

  readonly #takeChanges = (): void => {
    const tab = this.#tab
    this.#loop.frameRate = playView(tab).getState().frameRate
    this.#viewSize = viewSizeOf(tab)
    this.#takeCast()
    const playable = playableOf(tab)
    if (playable === this.#playable || shallow(playedPartsOf(playable), playedPartsOf(this.#playable))) return
    // Simulates up to now on the old map, so that the edit takes effect at the time it was made.
    this.#session.advanceTo(this.#timeMs)
    this.#playable = playable
    this.#session.setPlayable(playable)
    this.#takeCast()
  }

  #takeCast(): void {
    const setup = characterOf(this.#tab, this.#session.isTopDown)
    const file = playerOf(this.#tab)?.sprite
    this.#sprite = (file && spriteNow(file)) || undefined
    this.#rig.setArt(setup && file ? editorArtOf(setup, file) : undefined)
    this.#awaitedKeys = awaitedKeysOf(this.#tab)
    if (setup !== this.#setup) this.#session.setCharacter((this.#setup = setup))
    this.#reportEarlyKeys?.()
  }
}

function lastPointOf({ trails }: PlayFrame): Point | undefined {
  return trails.at(-1)?.points.at(-1)
}

/** Other edits, such as keeping a test, leave the run that is being recorded whole. */
function playedPartsOf(playable: Playable): unknown[] {
  return playable.flatMap(({ map, ...place }) => {
    const { bounds, clip, tilesets, layers, collision, spawn, body } = map
    return [geometryOf(map), bounds, clip, tilesets, layers, collision, spawn, JSON.stringify([place, body])]
  })
}
