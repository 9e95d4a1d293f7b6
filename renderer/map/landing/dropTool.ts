import { ArrowDownToLine } from 'lucide-react'
import { t } from '#shared/messages/translate'
import { dragDetector } from '../tools/dragDetector'
import type { Tool } from '../tools/tool'
import { bodySettingsOf } from './bodySettings'
import { DropOptions } from './DropOptions'
import { DropOverlay } from './DropOverlay'
import { dropView, redrop } from './dropView'

/** A throw covers the dragged distance in this time. */
const THROW_SECONDS = 0.2
const THROW_SLACK_PIXELS = 6

/** A click drops a box at the typed speed. A drag throws it. */
export const dropTool: Tool = {
  id: 'drop',
  label: 'playtest.dropTool',
  icon: ArrowDownToLine,
  keys: ['D'],
  turnsNothing: true,
  separated: true,
  cursor: () => 'crosshair',
  obstacle: (tab) => (bodySettingsOf(tab).topDown ? t('playtest.topDownDrop') : undefined),
  Overlay: DropOverlay,
  Options: DropOptions,

  press(tab, pointer) {
    const { x, y, button } = pointer
    if (button !== 'left') return undefined
    const view = dropView(tab)
    const before = view.getState()
    const isThrowing = dragDetector(pointer, THROW_SLACK_PIXELS)
    redrop(tab, { start: { x: Math.round(x), y: Math.round(y) }, releasedAtMs: null })
    return {
      move(to) {
        if (isThrowing(to))
          view.setState({ vx: Math.round((to.x - x) / THROW_SECONDS), vy: Math.round((to.y - y) / THROW_SECONDS) })
      },
      end: () => redrop(tab),
      cancel: () => view.setState(before, true),
    }
  },
}
