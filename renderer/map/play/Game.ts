import { CircleStop, MousePointerClick, Play } from 'lucide-react'
import { createStore, type StoreApi } from 'zustand'
import { shallow } from 'zustand/shallow'
import type { Layer } from '#shared/adapters/Rig'
import type { Point } from '#shared/base/geometry'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { standingRoomNear, tileMapOf } from '#shared/playtest/collision'
import type { CharacterSetup } from '#shared/playtest/play/characterSetup'
import { PlaySession, type PlayFrame, type World } from '#shared/playtest/play/session'
import { goalsOf } from '#shared/playtest/reach/goals'
import type { Sprite } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { LaggyLoop } from '../../canvas/lag'
import { spriteNow, useSpritesRevision } from '../../documents/referredDocuments'
import { speaker } from '../../documents/sounds'
import { defineView } from '../../documents/Tab'
import { editorArtOf, type EditorArt } from '../../spriteDrawing/RigScene'
import { follow, zoomForPlay } from '../camera'
import { refuseIfStaggered } from '../staggered'
import { bodySettingsOf, cameraCenter, pointerState, type MapTab } from '../view'
import { listenToDevices } from './input'
import { PlayerRig } from './PlayerRig'
import { characterOf } from './playerSprite'
import { unmarkedFloorsAlong } from './unmarkedFloor'
import { lastRun, playView } from './view'

/** A frame, with the pictures of the player, of what it holds and of its effects. */
export interface ShownFrame extends PlayFrame {
  pictures: Layer<EditorArt>[]
  /** The player's. */
  sprite: Sprite | undefined
}

/** A key reaches the page a moment after its timestamp. The game runs this far behind, so no key misses its tick. */
const INPUT_GRACE_MS = 8

export const runningGame = defineView<GameMap, { game?: Game }>(() => ({}))

/** Connects a session to a tab: its document, its camera, the devices and the display. */
export class Game {
  /** Kept apart from the tab's views, or all their listeners would run on every frame. */
  readonly frames: StoreApi<ShownFrame>

  readonly #session: PlaySession
  readonly #loop = new LaggyLoop(() => this.#showFrame(this.#timeMs))
  readonly #playing = new AbortController()
  readonly #startedAtMs = performance.now()
  readonly #zoomBack: () => void
  #worldSources: unknown[]
  #setup: CharacterSetup | undefined
  readonly #rig = new PlayerRig(() => this.#session.feet)
  #sprite: Sprite | undefined

  /** `start` says where each life begins. */
  constructor(
    private readonly tab: MapTab,
    private readonly start: () => Point,
  ) {
    const { signal } = this.#playing
    this.#session = new PlaySession(worldOf(tab), start(), (animator) => this.#rig.follow(animator))
    this.#worldSources = worldSourcesOf(tab)
    this.#takeChanges()
    this.frames = createStore(() => this.#frameAt(0))
    this.#zoomBack = zoomForPlay(tab, bodySettingsOf(tab))
    follow(tab, start())

    for (const subscribe of [tab.subscribe, useSpritesRevision.subscribe]) {
      signal.addEventListener('abort', subscribe(this.#takeChanges))
    }
    listenToDevices(
      () => this.#setup?.keys ?? [],
      (atMs, controls) => this.#session.control(atMs - this.#startedAtMs, controls),
      signal,
    )
    this.#loop.start()
  }

  get hasSounds(): boolean {
    return this.#rig.hasSounds
  }

  spike(): void {
    this.#loop.spike()
  }

  stop(): void {
    this.#playing.abort()
    this.#loop.stop()
    speaker.stop()
    const { trails } = this.#session.frameAt(this.#timeMs)
    this.#session.finish()
    this.#publishRun()
    playView(this.tab).setState({ trails, fellThrough: undefined })
    this.#zoomBack()
  }

  get #timeMs(): number {
    return Math.max(performance.now() - this.#startedAtMs - INPUT_GRACE_MS, 0)
  }

  #showFrame(timeMs: number): void {
    const { feet: before } = this.frames.getState()
    const frame = this.#frameAt(timeMs)
    const { feet, size } = frame
    this.frames.setState(frame, true)
    this.#publishRun()
    this.#noteFloors(frame)
    // While the player stands still, the view is the user's to pan.
    if (!shallow(feet, before)) follow(this.tab, { x: feet.x, y: feet.y - size.height / 2 })
  }

  #frameAt(timeMs: number): ShownFrame {
    this.#rig.advanceTo(timeMs, () => this.#session.advanceTo(timeMs))
    const frame = this.#session.frameAt(timeMs)
    return { ...frame, sprite: this.#sprite, pictures: this.#rig.layers(frame.isAlive ? frame.feet : undefined) }
  }

  /** Uses the trail, since the body does not move in a straight line between two slow frames. */
  #noteFloors({ trails }: PlayFrame): void {
    const trail = trails.at(-1) ?? []
    const lastDrawn = trail.findLastIndex(({ isDrawn }, index) => isDrawn && index < trail.length - 1)
    const { fellThrough, scenery } = playView(this.tab).getState()
    const path = lastDrawn < 0 ? [this.#session.start, ...trail] : trail.slice(lastDrawn)
    const floor = unmarkedFloorsAlong(this.tab.content, path).findLast((cell) => !scenery.includes(cell))
    if (floor && floor !== fellThrough) playView(this.tab).setState({ fellThrough: floor })
  }

  #publishRun(): void {
    const { run } = this.#session
    if (run && run !== lastRun(this.tab).getState().run) lastRun(this.tab).setState({ run })
  }

  readonly #takeChanges = (): void => {
    const { tab } = this
    this.#loop.frameRate = playView(tab).getState().frameRate
    this.#session.start = this.start()
    this.#takeCast()
    const sources = worldSourcesOf(tab)
    if (shallow(sources, this.#worldSources)) return
    this.#worldSources = sources
    // Simulates up to now on the old map, so that the edit takes effect at the time it was made.
    this.#session.advanceTo(this.#timeMs)
    this.#session.setWorld(worldOf(tab))
  }

  #takeCast(): void {
    const setup = characterOf(this.tab)
    const file = this.tab.content.player?.sprite
    this.#sprite = (file && spriteNow(file)) || undefined
    this.#rig.setArt(setup && file ? editorArtOf(setup, file) : undefined)
    if (setup === this.#setup) return
    this.#setup = setup
    this.#session.setCharacter(setup)
  }
}

function worldOf(tab: MapTab): World {
  return { tiles: tileMapOf(tab.content), settings: bodySettingsOf(tab), goals: goalsOf(tab.content) }
}

/** What the world is made from. Other edits, such as keeping a test, leave the run that is being recorded whole. */
function worldSourcesOf(tab: MapTab): unknown[] {
  const { bounds, tilesets, layers, collision } = tab.content
  return [geometryOf(tab.content), bounds, tilesets, layers, collision, ...Object.values(bodySettingsOf(tab))]
}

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
  refuseIfStaggered(tab, 'orientation.cannotBePlayed')
  runningGame(tab).getState().game?.stop()
  runningGame(tab).setState({ game: new Game(tab, start) })
}

/** At the cursor or, while that is off the canvas, in the middle of the view. */
function placeInView(tab: MapTab): Point {
  const pointed = pointerState(tab).getState().pointer ?? cameraCenter(tab)
  return standingRoomNear(tileMapOf(tab.content), bodySettingsOf(tab), pointed)
}
