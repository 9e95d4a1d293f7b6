import type { Point, Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { shownMarks } from '#shared/sprite/edits/marks'
import type { Mark, MarkKey } from '#shared/sprite/marks'
import type { Box, Socket } from '#shared/sprite/model'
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
