import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import type { PlayFrame } from '#shared/playtest/play/PlayLog'
import type { PlayableRoom } from '#shared/playtest/playable'
import { project } from '#shared/runtime/index'
import { centredOn, type Camera } from '../../canvas/camera'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { showStatus } from '../../notices/notices'
import { enterRoom, worldOf } from '../../rooms/membership'
import type { PlayRequest } from '../../rooms/playRequest'
import { restartPlacedSprites } from '../../spriteDrawing/playback'
import { bringIntoView, fitMap } from '../camera'
import { carryTools } from '../objects/carryTools'
import { mapCamera, mapDisplay, type MapTab } from '../view'
import { shownPlay, type Showing } from './view'

/**
 * A tab's canvas, while it is lent to play. It shows any room of the tab's world, so that crossing into one opens no tab
 * and lays nothing out.
 */
export class Screen {
  #editorCamera: Camera | null
  readonly #hadGrid: boolean

  /** A game has the camera to itself, and starts without the grid. */
  constructor(
    readonly tab: MapTab,
    showing: Showing,
    private readonly isGame: boolean,
  ) {
    shownPlay(tab).getState().showing?.end()
    this.#editorCamera = mapCamera(tab).getState().camera
    this.#hadGrid = mapDisplay(tab).getState().grid
    if (isGame) mapDisplay(tab).setState({ grid: false })
    mapCamera(tab).setState({ isGame })
    restartPlacedSprites()
    shownPlay(tab).setState({ showing })
  }

  get isAway(): boolean {
    return shownPlay(this.tab).getState().away !== undefined
  }

  /** A route's other rooms are shown whole, and the tab's own as the user had it. */
  show(room: PlayableRoom): void {
    const { tab } = this
    const away = room.name === tab.document.name ? undefined : room.id
    if (away === shownPlay(tab).getState().away) return
    const { camera, size } = mapCamera(tab).getState()
    if (!this.isGame) {
      if (!this.isAway) this.#editorCamera = camera
      mapCamera(tab).setState({ camera: away !== undefined && size ? fitMap(room.map, size) : this.#editorCamera })
    }
    restartPlacedSprites()
    shownPlay(tab).setState({ away })
  }

  giveBack(): void {
    const { tab } = this
    if (this.isGame || this.isAway) mapCamera(tab).setState({ camera: this.#editorCamera, isGame: false })
    if (this.isGame) mapDisplay(tab).setState({ grid: this.#hadGrid })
    shownPlay(tab).setState({}, true)
  }

  /** After `giveBack`. The tab of a room, brought to the front with the tools that were in hand. */
  open({ id, name }: PlayableRoom): MapTab {
    const from = this.tab
    const room = name === from.document.name ? undefined : worldOf(from)?.rooms.find((each) => each.id === id)
    const tab = room && enterRoom(room)
    if (!tab) return from
    carryTools(from, tab)
    // Its own are still being read.
    workspaceSettings(tab).setState(workspaceSettings(from).getState(), true)
    return tab
  }

  /** After `giveBack`. Leaves the user looking at where the body was, and returns that room's tab if it is shown. */
  leaveAt({ room, feet }: PlayFrame, onStop: PlayRequest['onStop']): MapTab | undefined {
    const tab = onStop && room.id !== undefined ? undefined : this.open(room)
    if (tab) this.#lookAt(tab, project(room.map, feet))
    if (room.id === undefined) return tab
    onStop?.(room.id)
    showStatus(t('play.stoppedIn', { room: room.name }))
    return tab
  }

  /** Another tab's canvas has yet to be measured, and is as large as this one. */
  #lookAt(tab: MapTab, point: Point): void {
    const [{ camera }, { size }] = [mapCamera(tab).getState(), mapCamera(this.tab).getState()]
    if (tab === this.tab) bringIntoView(tab, point)
    else if (camera && size) mapCamera(tab).setState({ camera: centredOn(point, camera.zoom, size) })
  }
}
