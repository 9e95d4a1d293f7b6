import type { Cell } from '#shared/map/cell'
import type { GameMap } from '#shared/map/model'
import type { RecordedRun } from '#shared/playtest/play/recorder'
import type { PlayFrame } from '#shared/playtest/play/session'
import type { FrameRate } from '../../canvas/lag'
import { defineView } from '../../documents/Tab'

interface PlayView {
  frameRate: FrameRate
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
  isTuning: false,
  showsArc: true,
  trails: [],
  scenery: [],
}))

/** Updated whenever the player stands still, dies or stops playing. */
export const lastRun = defineView<GameMap, { run?: RecordedRun }>(() => ({}))
