import weakMemoize from '@emotion/weak-memoize'
import { useMemo } from 'react'
import { idsOf } from '#shared/base/collections'
import type { Point, Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { shownPoseItems, type PoseTarget } from '#shared/sprite/edits/poses'
import type { Frame, PoseBox, Socket, Sprite } from '#shared/sprite/model'
import { isBox, isSocket, itemsOn, type PoseItem, type PoseItemKey } from '#shared/sprite/poseItems'
import { useTabValue } from '../../documents/editor'
import { defineView } from '../../documents/Tab'
import { colorsOfNames } from '../../spriteDrawing/labels'
import { playback, playerOf } from '../playback/Player'
import { showNotifyFrame, targetFrames } from '../playback/selection'
import { previewView } from '../preview/view'
import { currentAnimation, currentDirection, focusOn, hasFocus, type SpriteTab } from '../view'

export type PoseTool = 'select' | 'box' | 'socket' | 'pivot'

interface PoseView {
  tool: PoseTool
  /** It outlives a frame that lacks the item, so that stepping through frames keeps hold of it. */
  itemKey?: PoseItemKey
  /** An item has just been added, and its name is ready to be typed. */
  isNaming: boolean
}

export const poseView = defineView<Sprite, PoseView>(() => ({ tool: 'select', isNaming: false }))

export function selectedItemKey(tab: SpriteTab): PoseItemKey | undefined {
  return hasFocus(tab, 'pose') ? poseView(tab).getState().itemKey : undefined
}

export function selectItem(tab: SpriteTab, itemKey: PoseItemKey | undefined): void {
  poseView(tab).setState({ itemKey })
}

/** The selected item, if any of the frames being edited has it. */
export function editedItemKey(tab: SpriteTab): PoseItemKey | undefined {
  const key = selectedItemKey(tab)
  return key !== undefined && shownPoseItems(tab.content, poseTarget(tab)).some((items) => items.has(key))
    ? key
    : undefined
}

export function poseTarget(tab: SpriteTab, frames: Frame[] = targetFrames(tab)): PoseTarget {
  return {
    animation: currentAnimation(tab)?.id ?? '',
    direction: currentDirection(tab)?.id ?? '',
    frames: idsOf(frames),
  }
}

export function usePoseTarget(tab: SpriteTab): PoseTarget {
  const text = useTabValue(tab, () => JSON.stringify(poseTarget(tab)))
  return useMemo(() => JSON.parse(text) as PoseTarget, [text])
}

/** The one of the edited frames to read values from: the one on screen if it is among them, or else their first. */
export function leadingFrame(tab: SpriteTab): Frame | undefined {
  const targets = targetFrames(tab)
  const onScreen = currentAnimation(tab)?.frames[playback(tab).getState().frame]
  return targets.find((frame) => frame === onScreen) ?? targets[0]
}

/** Pauses on a frame that is being edited, or on the selected notify's, so that the edit is seen. */
export function pauseForEdit(tab: SpriteTab): void {
  if (playback(tab).getState().status !== 'paused') showNotifyFrame(tab)
  const leading = leadingFrame(tab)
  const index = currentAnimation(tab)?.frames.findIndex((frame) => frame === leading) ?? -1
  if (index >= 0 && index !== playback(tab).getState().frame) playerOf(tab).goTo(index)
  else if (playback(tab).getState().status !== 'paused') playerOf(tab).pause()
}

export function editTarget(
  tab: SpriteTab,
  edit: (sprite: Sprite, target: PoseTarget) => Sprite,
  mergeKey?: string,
): void {
  pauseForEdit(tab)
  const target = poseTarget(tab)
  tab.edit((sprite) => edit(sprite, target), mergeKey && mergeKey + JSON.stringify(target))
}

export interface TargetProps {
  tab: SpriteTab
  sprite: Sprite
  target: PoseTarget
}

export function newBox(tab: SpriteTab, rect: Rect): PoseBox {
  return { id: newId(), name: freeName(tab, 'box'), ...rect }
}

/** It points the way that the sprite faces. */
export function newSocket(tab: SpriteTab, { x, y }: Point): Socket {
  const { angle, mirrorOf } = currentDirection(tab) ?? {}
  return { id: newId(), name: freeName(tab, 'socket'), x, y, angle: angle ?? (mirrorOf === undefined ? 0 : 180) }
}

/** Selects an item that has just been added, with its name ready to be typed. */
export function startNaming(tab: SpriteTab, item: PoseItem): void {
  focusOn(tab, 'pose')
  previewView(tab).setState({ showsMarks: true })
  poseView(tab).setState({ tool: 'select', itemKey: keyOf(tab, item), isNaming: true })
}

/** An item's key follows its name, so this finds it again after a rename. */
export function keyOf(tab: SpriteTab, { id }: PoseItem): PoseItemKey | undefined {
  return itemsInTarget(tab).find(([, item]) => item.id === id)?.[0]
}

export function itemsInTarget(tab: SpriteTab): [PoseItemKey, PoseItem][] {
  return shownPoseItems(tab.content, poseTarget(tab)).flatMap((items) => [...items])
}

function freeName(tab: SpriteTab, wanted: string): string {
  return uniqueName(
    wanted,
    itemsInTarget(tab).map(([, { name }]) => name),
  )
}

interface ItemNames {
  boxes: string[]
  sockets: string[]
  colors: Map<string, string>
}

/** What a sprite's boxes and sockets are called, in any animation, and the colour of each name. */
export const itemNamesOf = weakMemoize((sprite: Sprite): ItemNames => {
  const items = sprite.animations.flatMap(({ frames }) => frames.flatMap(({ poses }) => poses.flatMap(itemsOn)))
  const distinct = (some: PoseItem[]): string[] => [...new Set(some.map(({ name }) => name))]
  const [boxes, sockets] = [distinct(items.filter(isBox)), distinct(items.filter(isSocket))]
  return { boxes, sockets, colors: colorsOfNames(distinct(items)) }
})
