import type { MessageKey } from '#shared/messages/translate'
import type { DocumentKind } from '#shared/project/documents'

export type Topic = 'window' | DocumentKind

/** What the mouse does, which no action can tell. */
export interface MouseGesture {
  does: MessageKey
  /** Held meanwhile. */
  key?: string
  motion: 'click' | 'doubleClick' | 'rightClick' | 'middleClick' | 'drag' | 'rightDrag' | 'middleDrag' | 'wheel'
}

export const GESTURES: Record<Topic, MouseGesture[]> = {
  window: [
    { does: 'help.zoom', motion: 'wheel' },
    { does: 'help.pan', key: 'Space', motion: 'drag' },
    { does: 'help.pan', motion: 'middleDrag' },
    { does: 'help.contextMenu', motion: 'rightClick' },
    { does: 'app.closeTab', motion: 'middleClick' },
  ],
  sprite: [
    { does: 'help.selectRun', key: 'Shift', motion: 'click' },
    { does: 'help.selectMore', key: 'Mod', motion: 'click' },
    { does: 'help.moveInTimeline', motion: 'drag' },
    { does: 'help.retime', motion: 'drag' },
    { does: 'help.retimeFinely', key: 'Shift', motion: 'drag' },
    { does: 'help.notifyInLane', motion: 'doubleClick' },
    { does: 'help.scrub', motion: 'drag' },
    { does: 'help.zoomTimeline', key: 'Mod', motion: 'wheel' },
    { does: 'help.ownPivot', key: 'Shift', motion: 'drag' },
  ],
  map: [
    { does: 'help.pickStamp', motion: 'rightDrag' },
    { does: 'help.addToStamp', key: 'Mod', motion: 'click' },
    { does: 'help.eraseRectangle', key: 'Shift', motion: 'drag' },
    { does: 'help.moveCopy', key: 'Alt', motion: 'drag' },
    { does: 'help.selectMore', key: 'Shift', motion: 'click' },
    { does: 'help.selectBeneath', key: 'Alt', motion: 'click' },
    { does: 'help.soloLayer', key: 'Alt', motion: 'click' },
  ],
  tileset: [
    { does: 'help.selectTiles', motion: 'drag' },
    { does: 'help.selectMore', key: 'Mod', motion: 'click' },
    { does: 'help.clearCollision', motion: 'rightDrag' },
  ],
}
