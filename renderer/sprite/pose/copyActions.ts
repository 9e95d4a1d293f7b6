// The commands that take boxes and sockets elsewhere. Each is for the selected one or, with none, for them all.

import { uniq } from 'es-toolkit'
import {
  ArrowRightToLine,
  BetweenHorizontalStart,
  ClipboardPaste,
  Compass,
  Copy,
  CopyCheck,
  ListChecks,
  Scissors,
} from 'lucide-react'
import { t } from '#shared/messages/translate'
import {
  copyItems,
  copyItemsToDirections,
  fillWithCopy,
  otherFacings,
  pasteCopiedItems,
  pasteIntoAnimation,
  type CopiedItems,
} from '#shared/sprite/edits/copyItems'
import {
  removePoseItem,
  shownPoseItems,
  targetPoses,
  type AnimationDirection,
  type PoseTarget,
} from '#shared/sprite/edits/poses'
import type { Animation, Frame, Sprite } from '#shared/sprite/model'
import { byItemKey, isBox, itemsOn, type PoseItemKey } from '#shared/sprite/poseItems'
import type { Action } from '../../actions/action'
import { showStatus } from '../../notices/notices'
import { focusedPanel } from '../../ui/focus'
import { clipboard } from '../clipboard'
import { step } from '../playback/actions'
import { aimsAtAnimations } from '../playback/selection'
import { previewView } from '../preview/view'
import { canPlay, currentFrames, focusOn, selectedAnimations, type SpriteTab } from '../view'
import { removeSelectedRun, selectedRun } from './runSelection'
import {
  editedItemKey,
  editTarget,
  itemsInTarget,
  leadingFrame,
  leadingIndex,
  poseTarget,
  poseView,
  selectedItemKey,
} from './view'

export const copyToNext: Action<SpriteTab> = {
  label: 'pose.copyToNext',
  icon: ArrowRightToLine,
  menu: 'editor',
  keys: ['K'],
  enabled: (tab) => canCopy(tab) && nextFrames(tab).length > 0,
  run(tab) {
    const [copied, next] = [copyLeading(tab), poseTarget(tab, nextFrames(tab))]
    editTarget(tab, (sprite) => pasteCopiedItems(sprite, next, copied))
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
    const animations = selectedAnimations(tab)
    pasteInto(tab, animations, copyLeading(tab))
    const copied = t('pose.copied', { count: currentFrames(tab).length - 1 })
    showStatus(animations.length > 1 ? t('pose.copiedToSelected') : copied)
  },
}

export const copyEverywhere: Action<SpriteTab> = {
  label: 'pose.copyEverywhere',
  icon: ListChecks,
  menu: 'editor',
  keys: ['Mod+Shift+K'],
  enabled: (tab) => canCopy(tab) && tab.content.animations.length > 1,
  run(tab) {
    pasteInto(tab, tab.content.animations, copyLeading(tab))
    showStatus(t('pose.copiedEverywhere'))
  },
}

export const copyToDirections: Action<SpriteTab> = {
  label: 'pose.copyToDirections',
  icon: Compass,
  menu: 'editor',
  keys: ['Shift+D'],
  enabled: (tab) => itemsInTarget(tab).length > 0 && otherFacings(tab.content, poseTarget(tab)).length > 0,
  run(tab) {
    const keys = chosenKeys(tab)
    editAnimations(tab, selectedAnimations(tab), (sprite, facing) => copyItemsToDirections(sprite, facing, keys))
    showStatus(t('pose.copiedToDirections'))
  },
}

/** It overwrites nothing. An animation that has the item nowhere gets it as the current one first has it. */
export const fillGaps: Action<SpriteTab> = {
  label: 'pose.fillGaps',
  icon: BetweenHorizontalStart,
  menu: 'editor',
  keys: ['G'],
  enabled: isSelectedItemInAnimation,
  run(tab) {
    const before = tab.content
    const copied = copyItems(before, poseTarget(tab, currentFrames(tab)), [selectedItemKey(tab) ?? ''])
    editAnimations(tab, selectedAnimations(tab), (sprite, facing) => fillWithCopy(sprite, facing, copied))
    showStatus(t(tab.content === before ? 'pose.nothingToFill' : 'pose.filled'))
  },
}

export const cut: Action<SpriteTab> = {
  label: 'pose.cutItem',
  icon: Scissors,
  menu: 'edit',
  separated: true,
  keys: ['Mod+X'],
  panels: ['preview', 'timeline'],
  enabled: (tab) => isAimedAtItems(tab) && editedItemKey(tab) !== undefined,
  run(tab) {
    copy.run(tab)
    if (selectedRun(tab)) removeSelectedRun(tab)
    else editTarget(tab, (sprite, target) => removePoseItem(sprite, target, editedItemKey(tab) ?? ''))
  },
}

export const copy: Action<SpriteTab> = {
  label: 'pose.copyItems',
  icon: Copy,
  menu: 'edit',
  keys: ['Mod+C'],
  panels: ['preview', 'timeline'],
  enabled: (tab) => isAimedAtItems(tab) && itemsInTarget(tab).length > 0,
  run(tab) {
    const copied = copyItems(tab.content, poseTarget(tab), chosenKeys(tab))
    clipboard.copied = { kind: 'items', ...copied }
    showStatus(t('pose.copiedItems', { names: uniq(copied.frames.flat().map(([, { name }]) => name)).join(', ') }))
  },
}

export const paste: Action<SpriteTab> = {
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
    if (aimsAtAnimations(tab)) pasteInto(tab, selectedAnimations(tab), copied)
    else editTarget(tab, (sprite, target) => pasteCopiedItems(sprite, target, copied))
    const [only, another] = uniq(copied.frames.flat().map(([key]) => key))
    focusOn(tab, 'pose')
    previewView(tab).setState({ showsMarks: true })
    poseView(tab).setState({ itemKey: another === undefined ? only : undefined })
  },
}

export const COPY_ACTIONS = [copyToNext, copyToAll, copyEverywhere, copyToDirections, fillGaps, cut, copy, paste]

/** On the timeline, the same keys are for frames unless a box's bar is selected. */
function isAimedAtItems(tab: SpriteTab): boolean {
  return focusedPanel() !== 'timeline' || selectedRun(tab) !== undefined
}

/** Undefined for all. A bar stands for every box of its name. */
function chosenKeys(tab: SpriteTab): PoseItemKey[] | undefined {
  const [run, key] = [selectedRun(tab), editedItemKey(tab)]
  if (run) return itemsInTarget(tab).flatMap(([each, item]) => (isBox(item) && item.name === run.name ? each : []))
  return key === undefined ? undefined : [key]
}

/** The frame on screen may be one that lacks the selected item. */
function isSelectedItemInAnimation(tab: SpriteTab): boolean {
  const key = selectedItemKey(tab)
  if (key === undefined) return false
  const { poses } = targetPoses(tab.content, poseTarget(tab, currentFrames(tab)))
  return [...poses.values()].some((pose) => byItemKey(itemsOn(pose)).has(key))
}

function canCopy(tab: SpriteTab): boolean {
  const key = editedItemKey(tab)
  const [items] = shownPoseItems(tab.content, leadingTarget(tab))
  return items !== undefined && (key === undefined ? items.size > 0 : items.has(key))
}

function leadingTarget(tab: SpriteTab): PoseTarget {
  const leading = leadingFrame(tab)
  return poseTarget(tab, leading ? [leading] : [])
}

function copyLeading(tab: SpriteTab): CopiedItems {
  return copyItems(tab.content, leadingTarget(tab), chosenKeys(tab))
}

function nextFrames(tab: SpriteTab): Frame[] {
  const next = leadingIndex(tab) + 1
  return next > 0 ? currentFrames(tab).slice(next, next + 1) : []
}

function pasteInto(tab: SpriteTab, animations: Animation[], copied: CopiedItems): void {
  editAnimations(tab, animations, (sprite, facing) => pasteIntoAnimation(sprite, facing, copied))
}

/** Each in the direction on screen, as one undo step. */
function editAnimations(
  tab: SpriteTab,
  animations: Animation[],
  edit: (sprite: Sprite, facing: AnimationDirection) => Sprite,
): void {
  editTarget(tab, (sprite, { direction }) =>
    animations.reduce((result, { id }) => edit(result, { animation: id, direction }), sprite),
  )
}
