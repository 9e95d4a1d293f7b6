import weakMemoize from '@emotion/weak-memoize'
import type { Point, Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { shownPoseItems } from '#shared/sprite/edits/poses'
import type { PoseBox, Socket, Sprite } from '#shared/sprite/model'
import { isBox, isSocket, itemsOn, type PoseItem, type PoseItemKey } from '#shared/sprite/poseItems'
import { colorsOfNames } from '../../spriteDrawing/labels'
import { previewView } from '../preview/view'
import { currentDirection, focusOn, type SpriteTab } from '../view'
import { poseTarget, poseView } from './view'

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
