import {
  ArrowRightToLine,
  ClipboardPaste,
  Copy,
  CopyCheck,
  Crosshair,
  ListChecks,
  MapPin,
  MapPinPlus,
  MousePointer2,
  Scissors,
  Square,
  SquarePlus,
  Trash2,
} from 'lucide-react'
import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import {
  addPoseItem,
  changePoseItem,
  copyPoseItems,
  copyPoseItemsEverywhere,
  itemsToCopy,
  nudgeFrames,
  pasteItems,
  removePoseItem,
  shownPoseItems,
} from '#shared/sprite/edits/poses'
import type { Frame } from '#shared/sprite/model'
import { shiftItem, type PoseItem } from '#shared/sprite/poseItems'
import { withTypesOf } from '#shared/types/links'
import type { Action } from '../../actions/action'
import { showStatus } from '../../notices/notices'
import { clipboard } from '../clipboard'
import { step } from '../playback/actions'
import { previewView } from '../preview/view'
import { canPlay, currentFrames, focusOn, hasFocus, nudgeActions, type SpriteTab } from '../view'
import { ALIGN_ACTIONS, shownArt } from './art'
import {
  editedItemKey,
  editTarget,
  leadingFrame,
  leadingIndex,
  newBox,
  newSocket,
  pauseForEdit,
  poseTarget,
  poseView,
  selectedItemKey,
  startNaming,
  type PoseTool,
} from './view'

const toolOf = (tab: SpriteTab): PoseTool => poseView(tab).getState().tool

function toolAction(tool: PoseTool, parts: Pick<Action, 'icon' | 'keys'>): Action<SpriteTab> {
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

export const copyToNext: Action<SpriteTab> = {
  label: 'pose.copyToNext',
  icon: ArrowRightToLine,
  menu: 'editor',
  keys: ['K'],
  enabled: (tab) => canCopy(tab) && nextFrames(tab).length > 0,
  run(tab) {
    copyTo(tab, nextFrames(tab))
    step(tab, 1)
  },
}

export const copyToAll: Action<SpriteTab> = {
  label: 'pose.copyToAll',
  icon: CopyCheck,
  menu: 'editor',
  keys: ['Shift+K'],
  enabled: canCopy,
  run(tab) {
    copyTo(tab, currentFrames(tab))
    showStatus(t('pose.copied', { count: currentFrames(tab).length - 1 }))
  },
}

export const copyEverywhere: Action<SpriteTab> = {
  label: 'pose.copyEverywhere',
  icon: ListChecks,
  menu: 'editor',
  keys: ['Mod+Shift+K'],
  enabled: (tab) => canCopy(tab) && tab.content.animations.length > 1,
  run(tab) {
    const [from, key] = [leadingFrame(tab), editedItemKey(tab)]
    if (from) editTarget(tab, (sprite, target) => copyPoseItemsEverywhere(sprite, target, from.id, key))
    showStatus(t('pose.copiedEverywhere'))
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

const cut: Action<SpriteTab> = {
  label: 'pose.cutItem',
  icon: Scissors,
  menu: 'edit',
  separated: true,
  keys: ['Mod+X'],
  panels: ['preview'],
  enabled: (tab) => canCopy(tab) && editedItemKey(tab) !== undefined,
  run(tab) {
    copy.run(tab)
    deleteItem.run(tab)
  },
}

/** The selected box or socket; with none, all of the frame's. */
const copy: Action<SpriteTab> = {
  label: 'pose.copyItems',
  icon: Copy,
  menu: 'edit',
  keys: ['Mod+C'],
  panels: ['preview'],
  enabled: canCopy,
  run(tab) {
    const items = itemsToCopy(tab.content, poseTarget(tab), leadingFrame(tab)?.id ?? '', editedItemKey(tab))
    clipboard.copied = { kind: 'items', items, typesFile: tab.content.typesFile }
    showStatus(t('pose.copiedItems', { names: items.map(([, { name }]) => name).join(', ') }))
  },
}

const paste: Action<SpriteTab> = {
  label: 'pose.pasteItems',
  icon: ClipboardPaste,
  menu: 'edit',
  keys: ['Mod+V'],
  // The others are where its frames are chosen.
  panels: ['preview', 'timeline', 'animations', 'directions'],
  enabled: (tab) => clipboard.copied?.kind === 'items' && canPlay(tab),
  run(tab) {
    const { copied } = clipboard
    if (copied?.kind !== 'items') return
    const { items } = copied
    editTarget(tab, (sprite, target) => withTypesOf(pasteItems(sprite, target, items), copied))
    focusOn(tab, 'pose')
    previewView(tab).setState({ showsMarks: true })
    poseView(tab).setState({ itemKey: items.length === 1 ? items[0]?.[0] : undefined })
  },
}

const deselect: Action<SpriteTab> = {
  label: 'pose.letGo',
  keys: ['Escape'],
  enabled: (tab) => toolOf(tab) !== 'select' || selectedItemKey(tab) !== undefined,
  run: (tab) => poseView(tab).setState(toolOf(tab) === 'select' ? { itemKey: undefined } : { tool: 'select' }),
}

export const POSE_ITEM_ACTIONS = [
  addBox,
  addSocket,
  copyToNext,
  copyToAll,
  copyEverywhere,
  cut,
  copy,
  paste,
  deleteItem,
]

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

/** The selected box or socket; with none, the frames themselves. */
function nudge(tab: SpriteTab, by: Point): void {
  const key = editedItemKey(tab)
  if (key === undefined) return editTarget(tab, (sprite, target) => nudgeFrames(sprite, target, by), 'nudge frames')
  const shift = (item: PoseItem): PoseItem => shiftItem(item, by)
  editTarget(tab, (sprite, target) => changePoseItem(sprite, target, key, shift), `nudge ${key}`)
}

function canCopy(tab: SpriteTab): boolean {
  const [from, key] = [leadingFrame(tab), editedItemKey(tab)]
  const [items] = from ? shownPoseItems(tab.content, poseTarget(tab, [from])) : []
  return items !== undefined && (key === undefined ? items.size > 0 : items.has(key))
}

function nextFrames(tab: SpriteTab): Frame[] {
  const next = leadingIndex(tab) + 1
  return next > 0 ? currentFrames(tab).slice(next, next + 1) : []
}

function copyTo(tab: SpriteTab, frames: Frame[]): void {
  const [from, key] = [leadingFrame(tab), editedItemKey(tab)]
  if (from) editTarget(tab, (sprite) => copyPoseItems(sprite, poseTarget(tab, frames), from.id, key))
}
