import { create, type StoreApi } from 'zustand'
import type { RigLayer } from '#shared/adapters/Rig'
import type { Size } from '#shared/base/geometry'
import type { Cell } from '#shared/map/cell'
import type { GameMap } from '#shared/map/model'
import type { PlayFrame } from '#shared/playtest/play/PlayLog'
import type { RecordedRun } from '#shared/playtest/play/recorder'
import type { Sprite } from '#shared/sprite/model'
import type { RoomId } from '#shared/world/model'
import type { FrameRate } from '../../canvas/lag'
import { defineView } from '../../documents/Tab'
import type { EditorArt } from '../../spriteDrawing/RigScene'
import type { MapTab } from '../view'

interface PlayView {
  frameRate: FrameRate
  /** Whether a game has the trail, the boxes and the names drawn over it. */
  showsGuides: boolean
  /** The inspector's playtest page is open. */
  isTuning: boolean
  showsArc: boolean
  /** Of the game that was stopped last, to tune and paint by. */
  trails: PlayFrame['trails']
  /** The last tile without a mark that the player of the running game fell through. */
  fellThrough?: Cell
  /** Such tiles that the user has said are no floor. */
  scenery: Cell[]
}

export const playView = defineView<GameMap, PlayView>(() => ({
  frameRate: 60,
  showsGuides: false,
  isTuning: false,
  showsArc: true,
  trails: [],
  scenery: [],
}))

/** A frame, with the pictures of the player, of what it holds and of its effects. */
export interface ShownFrame extends PlayFrame {
  pictures: RigLayer<EditorArt>[]
  /** The player's. */
  sprite?: Sprite
}

/** A game, or a route being watched. */
export interface Showing {
  /** Kept apart from the tab's views, or all their listeners would run on every frame. */
  readonly frames: StoreApi<ShownFrame>
  /** Leaves the user where they are. */
  end(): void
  /** Ends it, and shows where it got to. */
  stop(): void
  /** Brings the tab of the room that is shown to the front. A game goes on there. */
  enterShownRoom(): MapTab | undefined
}

interface Shown {
  showing?: Showing
  /** The room on the canvas, while that is not the tab's own. */
  away?: RoomId
  /** A game's, in the map's pixels. It lies in the middle of the canvas. */
  viewSize?: Size
}

export const shownPlay = defineView<GameMap, Shown>(() => ({}))

/** Updated whenever the player stands still, dies or stops playing. */
export const useLastRuns = create<Record<string, RecordedRun | undefined>>(() => ({}))

/** What play begins with. */
export const useStartItems = create<Record<string, string[] | undefined>>(() => ({}))
