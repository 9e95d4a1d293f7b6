import weakMemoize from '@emotion/weak-memoize'
import type { Point, Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { shownMarks } from '#shared/sprite/edits/marks'
import { isBox, isSocket, marksOn, type Mark, type MarkKey } from '#shared/sprite/marks'
import type { Box, Socket, Sprite } from '#shared/sprite/model'
import { colorsOfNames } from '../../spriteDrawing/labels'
import { previewView } from '../preview/view'
import { currentDirection, focusOn, type SpriteTab } from '../view'
import { poseTarget, poseView } from './view'

export function newBox(tab: SpriteTab, rect: Rect): Box {
  return { id: newId(), name: freeName(tab, 'box'), ...rect }
}

/** It points the way that the sprite faces. */
export function newSocket(tab: SpriteTab, { x, y }: Point): Socket {
  const { angle, mirrorOf } = currentDirection(tab) ?? {}
  return { id: newId(), name: freeName(tab, 'socket'), x, y, angle: angle ?? (mirrorOf === undefined ? 0 : 180) }
}

/** Selects a mark that has just been added, with its name ready to be typed. */
export function startNaming(tab: SpriteTab, mark: Mark): void {
  focusOn(tab, 'pose')
  previewView(tab).setState({ showsMarks: true })
  poseView(tab).setState({ tool: 'select', markKey: keyOf(tab, mark), isNaming: true })
}

/** A mark's key follows its name, so this finds it again after a rename. */
export function keyOf(tab: SpriteTab, { id }: Mark): MarkKey | undefined {
  return marksInTarget(tab).find(([, mark]) => mark.id === id)?.[0]
}

export function marksInTarget(tab: SpriteTab): [MarkKey, Mark][] {
  return shownMarks(tab.content, poseTarget(tab)).flatMap((marks) => [...marks])
}

function freeName(tab: SpriteTab, wanted: string): string {
  return uniqueName(
    wanted,
    marksInTarget(tab).map(([, { name }]) => name),
  )
}

interface MarkNames {
  boxes: string[]
  sockets: string[]
  colors: Map<string, string>
}

/** What a sprite's boxes and sockets are called, in any animation, and the colour of each name. */
export const markNamesOf = weakMemoize((sprite: Sprite): MarkNames => {
  const marks = sprite.animations.flatMap(({ frames }) => frames.flatMap(({ poses }) => poses.flatMap(marksOn)))
  const distinct = (some: Mark[]): string[] => [...new Set(some.map(({ name }) => name))]
  const [boxes, sockets] = [distinct(marks.filter(isBox)), distinct(marks.filter(isSocket))]
  return { boxes, sockets, colors: colorsOfNames(distinct(marks)) }
})
