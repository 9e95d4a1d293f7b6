import { Crosshair, Footprints, MapPin, MapPinPlus, MousePointer2, Square, SquarePlus, Trash2 } from 'lucide-react'
import type { Point } from '#shared/base/geometry'
import { addPoseItem, changePoseItem, nudgeFrames, removePoseItem } from '#shared/sprite/edits/poses'
import { shiftItem, type PoseItem } from '#shared/sprite/poseItems'
import type { Action } from '../../actions/action'
import { previewView } from '../preview/view'
import { canPlay, focusOn, hasFocus, nudgeActions, type SpriteTab } from '../view'
import { ALIGN_ACTIONS, shownArt } from './art'
import { COPY_ACTIONS } from './copyActions'
import { isEditingMotion, nudgeMotion } from './motion'
import {
  editedItemKey,
  editTarget,
  newBox,
  newSocket,
  pauseForEdit,
  poseView,
  selectedItemKey,
  selectItem,
  startNaming,
  type PoseTool,
} from './view'

const toolOf = (tab: SpriteTab): PoseTool => poseView(tab).getState().tool

function toolAction(tool: PoseTool, parts: Pick<Action, 'icon' | 'keys' | 'menu' | 'separated'>): Action<SpriteTab> {
  return {
    ...parts,
    label: `pose.tool_${tool}`,
    enabled: canPlay,
    checked: (tab) => toolOf(tab) === tool,
    run(tab) {
      focusOn(tab, 'pose')
      poseView(tab).setState({ tool })
      if (tool === 'select') return
      previewView(tab).setState({ showsMarks: true })
      if (tool === 'motion') {
        previewView(tab).setState({ showsMotion: true })
        selectItem(tab, undefined)
      }
      pauseForEdit(tab)
    },
  }
}

export const POSE_TOOLS = [
  toolAction('select', { icon: MousePointer2 }),
  toolAction('box', { icon: Square, keys: ['B'] }),
  toolAction('socket', { icon: MapPin, keys: ['S'] }),
  toolAction('pivot', { icon: Crosshair, keys: ['P'] }),
]

/** It joins the toolbar once the sprite has motion. */
export const motionTool = toolAction('motion', { icon: Footprints, keys: ['Shift+M'], menu: 'editor', separated: true })

export const addBox: Action<SpriteTab> = {
  label: 'pose.addBox',
  icon: SquarePlus,
  menu: 'editor',
  separated: true,
  enabled: canPlay,
  run: (tab) => add(tab, newBox(tab, shownArt(tab))),
}

export const addSocket: Action<SpriteTab> = {
  label: 'pose.addSocket',
  icon: MapPinPlus,
  menu: 'editor',
  enabled: canPlay,
  run(tab) {
    const { x, y, width, height } = shownArt(tab)
    add(tab, newSocket(tab, { x: x + Math.round(width / 2), y: y + Math.round(height / 2) }))
  },
}

export const deleteItem: Action<SpriteTab> = {
  label: 'pose.deleteMark',
  icon: Trash2,
  menu: 'edit',
  keys: ['Delete', 'Backspace'],
  panels: ['preview'],
  enabled: (tab) => editedItemKey(tab) !== undefined,
  run: (tab) => editTarget(tab, (sprite, target) => removePoseItem(sprite, target, selectedItemKey(tab) ?? '')),
}

const deselect: Action<SpriteTab> = {
  label: 'pose.letGo',
  keys: ['Escape'],
  enabled: (tab) => toolOf(tab) !== 'select' || selectedItemKey(tab) !== undefined,
  run: (tab) => poseView(tab).setState(toolOf(tab) === 'select' ? { itemKey: undefined } : { tool: 'select' }),
}

export const POSE_ITEM_ACTIONS = [addBox, addSocket, ...COPY_ACTIONS, deleteItem, motionTool]

export const POSE_ACTIONS: Action<SpriteTab>[] = [
  ...POSE_TOOLS,
  ...POSE_ITEM_ACTIONS,
  ...ALIGN_ACTIONS,
  deselect,
  ...nudgeActions('pose', (tab) => hasFocus(tab, 'pose') && canPlay(tab), nudge),
]

function add(tab: SpriteTab, item: PoseItem): void {
  editTarget(tab, (sprite, target) => addPoseItem(sprite, target, item))
  startNaming(tab, item)
}

/** The selected box or socket; with none, the frames themselves, or with the motion tool, where they go. */
function nudge(tab: SpriteTab, by: Point): void {
  if (isEditingMotion(tab)) return nudgeMotion(tab, by)
  const key = editedItemKey(tab)
  if (key === undefined) return editTarget(tab, (sprite, target) => nudgeFrames(sprite, target, by), 'nudge frames')
  const shift = (item: PoseItem): PoseItem => shiftItem(item, by)
  editTarget(tab, (sprite, target) => changePoseItem(sprite, target, key, shift), `nudge ${key}`)
}
