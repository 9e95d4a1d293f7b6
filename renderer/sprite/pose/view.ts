import weakMemoize from '@emotion/weak-memoize'
import { uniq } from 'es-toolkit'
import { useMemo } from 'react'
import { idsOf, namesOf } from '#shared/base/collections'
import type { Point, Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import type { BoxData, SocketData } from '#shared/runtime/spriteData'
import { shownPoseItems, type PoseTarget } from '#shared/sprite/edits/poses'
import { boxesIn, rolesOf } from '#shared/sprite/hitData'
import { posesIn } from '#shared/sprite/lookup'
import type { Frame, FrameId, PoseBox, Socket, Sprite } from '#shared/sprite/model'
import { namesAnAttack } from '#shared/sprite/motionNames'
import { isBox, isSocket, itemsOn, type PoseItem, type PoseItemKey } from '#shared/sprite/poseItems'
import type { Subject } from '#shared/uses/subject'
import { PEN_COLORS } from '../../canvas/Pen'
import type { TypeLooks } from '../../canvas/TypeBadge'
import { useTabValue } from '../../documents/editor'
import { defineView } from '../../documents/Tab'
import { givenLooks, nameColorsOf } from '../../spriteDrawing/labels'
import { playback, playerOf, shownIndex } from '../playback/Player'
import { showNotifyFrame, targetFrames } from '../playback/selection'
import { previewView } from '../preview/view'
import { currentAnimation, currentDirection, currentFrames, focusOn, hasFocus, type SpriteTab } from '../view'

export type PoseTool = 'select' | 'box' | 'socket' | 'pivot' | 'motion'

interface PoseView {
  tool: PoseTool
  /** It outlives a frame that lacks the item, so that stepping through frames keeps hold of it. */
  itemKey?: PoseItemKey
  /** A box's bar was clicked, which made these the selected frames. */
  run?: { name: string; frameIds: FrameId[] }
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
  const selected = selectedItemKey(tab)
  return selected && itemsInTarget(tab).find(([key]) => key === selected)?.[0]
}

export function itemSubject(tab: SpriteTab): Subject | undefined {
  const selected = selectedItemKey(tab)
  const item = selected && itemsInTarget(tab).find(([key]) => key === selected)?.[1]
  return item ? { kind: isBox(item) ? 'box' : 'socket', name: item.name } : undefined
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
  return targets.find((frame) => frame === currentFrames(tab)[shownIndex(tab)]) ?? targets[0]
}

export function leadingIndex(tab: SpriteTab): number {
  const leading = leadingFrame(tab)
  return leading ? currentFrames(tab).indexOf(leading) : -1
}

/** Pauses on a frame that is being edited, or on the selected notify's, so that the edit is seen. */
export function pauseForEdit(tab: SpriteTab): void {
  if (playback(tab).getState().status !== 'paused') showNotifyFrame(tab)
  const index = leadingIndex(tab)
  if (index >= 0 && index !== playback(tab).getState().frame) playerOf(tab).goTo(index)
  else if (playback(tab).getState().status !== 'paused') playerOf(tab).pause()
}

type PoseEdit = (sprite: Sprite, target: PoseTarget) => Sprite

export function editTarget(tab: SpriteTab, edit: PoseEdit, mergeKey?: string): void {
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
  return { id: newId(), name: freeName(tab, lackedHitBox(tab) ?? 'box'), ...rect }
}

/** What another attack's hit box is called, for an attack that has none yet. */
function lackedHitBox(tab: SpriteTab): string | undefined {
  const animation = currentAnimation(tab)
  if (!animation || !namesAnAttack(animation.name)) return undefined
  const names = [...rolesOf(tab.content)].flatMap(([name, role]) => (role === 'hit' ? name : []))
  return boxesIn(animation).some(({ name }) => names.includes(name)) ? undefined : names[0]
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
  const taken = itemsInTarget(tab).map(([, { name }]) => name)
  return uniqueName(wanted, taken)
}

interface ItemNames {
  boxes: string[]
  sockets: string[]
}

/** What a sprite's boxes and sockets are called, in any animation. */
export const itemNamesOf = weakMemoize((sprite: Sprite): ItemNames => {
  const items = sprite.animations.flatMap(posesIn).flatMap(itemsOn)
  const distinct = (some: PoseItem[]): string[] => uniq(namesOf(some))
  return { boxes: distinct(items.filter(isBox)), sockets: distinct(items.filter(isSocket)) }
})

export function looksOfItem(sprite: Sprite, item: BoxData | SocketData): TypeLooks {
  const given = 'width' in item ? givenLooks(sprite, 'box', item.name) : undefined
  return given ?? { color: nameColorsOf(sprite).get(item.name) ?? PEN_COLORS.faint }
}
