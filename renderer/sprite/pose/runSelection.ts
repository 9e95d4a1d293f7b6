// A bar in a box's lane is selected as its frames and its box, so that the preview and the inspector edit all of it.

import weakMemoize from '@emotion/weak-memoize'
import { boxRunsOf, type BoxRun } from '#shared/sprite/boxRuns'
import { removeBoxRun } from '#shared/sprite/edits/boxRuns'
import { idsIn, posesFacing } from '#shared/sprite/lookup'
import type { Animation, Direction, FrameId } from '#shared/sprite/model'
import { itemKey } from '#shared/sprite/poseItems'
import { focusPanel } from '../../ui/focus'
import { previewView } from '../preview/view'
import { currentAnimation, currentDirection, spriteView, type SpriteTab } from '../view'
import { poseTarget, poseView, selectedItemKey } from './view'

const NO_RUNS = new Map<string, BoxRun[]>()

const runsOf = weakMemoize((animation: Animation) =>
  weakMemoize((direction: Direction) => boxRunsOf(posesFacing(animation, direction).poses)),
)

/** Those of the animation and direction on screen, by name. */
export function shownRuns(tab: SpriteTab): Map<string, BoxRun[]> {
  const [animation, direction] = [currentAnimation(tab), currentDirection(tab)]
  return animation && direction ? runsOf(animation)(direction) : NO_RUNS
}

export function selectBox(tab: SpriteTab, name: string, frameIds: FrameId[]): void {
  spriteView(tab).setState({ focus: 'pose', frameIds, notifyIds: [] })
  poseView(tab).setState({ tool: 'select', itemKey: itemKey('box', name) })
  previewView(tab).setState({ showsMarks: true })
  focusPanel('timeline')
}

/** Selects the run that has this frame. */
export function selectRunAt(tab: SpriteTab, name: string, frame: number): void {
  const animation = currentAnimation(tab)
  const run = shownRuns(tab)
    .get(name)
    ?.find(({ first, last }) => first <= frame && frame <= last)
  if (!animation || !run) return
  const frameIds = idsIn(animation, run)
  selectBox(tab, name, frameIds)
  poseView(tab).setState({ run: { name, frameIds } })
}

/** It stays selected until other frames or another box are chosen. */
export function selectedRun(tab: SpriteTab): BoxRun | undefined {
  const { run } = poseView(tab).getState()
  if (run?.frameIds !== spriteView(tab).getState().frameIds || selectedItemKey(tab) !== itemKey('box', run.name))
    return undefined
  const animation = currentAnimation(tab)
  const chosen = new Set(run.frameIds)
  return (
    animation &&
    shownRuns(tab)
      .get(run.name)
      ?.find((each) => idsIn(animation, each).some((id) => chosen.has(id)))
  )
}

/** Its frames are let go, or a second Delete would take them too. */
export function removeSelectedRun(tab: SpriteTab): void {
  const run = selectedRun(tab)
  if (run) tab.edit((sprite) => removeBoxRun(sprite, poseTarget(tab), run))
  spriteView(tab).setState({ frameIds: [] })
}
