import { clamp, difference } from 'es-toolkit'
import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  DiamondPlus,
  FolderSearch,
  Maximize2,
  RectangleHorizontal,
  Scissors,
  SquareSplitHorizontal,
  Trash2,
  ZoomIn,
  ZoomOut,
} from 'lucide-react'
import { idsOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { t } from '#shared/messages/translate'
import { duplicateFrames, moveFrames, removeFrames } from '#shared/sprite/edits/animations'
import { copyFrames, pasteFrames } from '#shared/sprite/edits/frameClipboard'
import { addNotifies, removeNotifies, shiftNotifies } from '#shared/sprite/edits/notifies'
import { canSplit, rangeAcrossPasses, splitFrame, unfoldPingPong } from '#shared/sprite/edits/splitFrame'
import { durationOf, posesFacing, sliceOf } from '#shared/sprite/lookup'
import {
  MIN_DURATION_MS,
  type Animation,
  type AnimationId,
  type Frame,
  type FrameId,
  type Notify,
  type Sprite,
} from '#shared/sprite/model'
import { msOfTicks } from '#shared/sprite/ticks'
import type { Action } from '../../actions/action'
import { call } from '../../bridge/call'
import { showStatus } from '../../notices/notices'
import { focusPanel } from '../../ui/focus'
import { clipboard } from '../clipboard'
import { countsInTicks } from '../durationUnit'
import { step } from '../playback/actions'
import { isPlaying, playerOf } from '../playback/Player'
import {
  aimsAtAnimations,
  editCurrent,
  notifyFollower,
  selectedFrames,
  selectedNotifies,
  selectFrames,
  selectNotifies,
  targetFrames,
} from '../playback/selection'
import { removeSelectedRun, selectedRun } from '../pose/runSelection'
import {
  currentAnimation,
  currentDirection,
  currentFrames,
  editSelectedAnimations,
  hasFocus,
  type SpriteTab,
} from '../view'
import { timelineView } from './view'

const NEW_NOTIFY_NAME = 'notify'
const ZOOM_STEP = 1.5

const hasFrames = (tab: SpriteTab): boolean => currentFrames(tab).length > 0
/** Those under a box's bar are selected only for the sake of the box. */
const hasSelectedFrames = (tab: SpriteTab): boolean =>
  !hasFocus(tab, 'slices') && selectedFrames(tab).length > 0 && !selectedRun(tab)

const markerOn = ({ id }: Frame): Pick<Notify, 'frame'> => ({ frame: id })

export const addNotify: Action<SpriteTab> = {
  label: 'timeline.addNotify',
  icon: DiamondPlus,
  menu: 'animation',
  separated: true,
  keys: ['N'],
  enabled: hasFrames,
  run: (tab) => placeNotifies(tab, targetFrames(tab).map(markerOn)),
}

export const addRange: Action<SpriteTab> = {
  label: 'timeline.addRange',
  icon: RectangleHorizontal,
  menu: 'animation',
  keys: ['Shift+N'],
  enabled: hasFrames,
  run(tab) {
    const frames = targetFrames(tab)
    if (frames[0]) placeNotifies(tab, [{ frame: frames[0].id, lastFrame: frames.at(-1)?.id }])
  },
}

export const duplicate: Action<SpriteTab> = {
  label: 'timeline.duplicateFrames',
  icon: CopyPlus,
  menu: 'edit',
  keys: ['Mod+D'],
  panels: ['timeline'],
  enabled: hasSelectedFrames,
  run: (tab) => insertFrames(tab, (sprite, id) => duplicateFrames(sprite, id, idsOf(selectedFrames(tab)))),
}

export const split: Action<SpriteTab> = {
  label: 'timeline.splitFrames',
  icon: SquareSplitHorizontal,
  menu: 'animation',
  keys: ['Shift+S'],
  enabled: hasFrames,
  run(tab) {
    const [animation, cuts] = [currentAnimation(tab), cutsOf(tab)]
    if (!animation || cuts.length === 0) return showStatus(t('timeline.tooShortToSplit'))
    const unfolds = cuts.some(([frame]) => !canSplit(animation, frame))
    const range = unfolds && rangeAcrossPasses(animation)
    if (range) return showStatus(t('timeline.rangeStopsSplit', { name: range.name }))
    editCurrent(tab, (sprite, id) =>
      cuts.reduce((result, cut) => splitFrame(result, id, ...cut), unfolds ? unfoldPingPong(sprite, id) : sprite),
    )
    const ids = idsOf(currentFrames(tab))
    selectFrames(
      tab,
      cuts.flatMap(([frame]) => ids[ids.indexOf(frame) + 1] ?? []),
    )
    playerOf(tab).goTo(selectionGaps(tab)?.before ?? 0)
    if (unfolds) showStatus(t('timeline.unfolded'))
  },
}

export const remove: Action<SpriteTab> = {
  label: 'timeline.delete',
  icon: Trash2,
  menu: 'edit',
  keys: ['Delete', 'Backspace'],
  panels: ['timeline'],
  enabled: (tab) => !hasFocus(tab, 'slices') && selectedFrames(tab).length + selectedNotifies(tab).length > 0,
  run(tab) {
    if (selectedRun(tab)) return removeSelectedRun(tab)
    const notifyIds = idsOf(selectedNotifies(tab))
    if (notifyIds.length > 0) return editCurrent(tab, (sprite, id) => removeNotifies(sprite, id, notifyIds))
    const notifyCount = (): number => currentAnimation(tab)?.notifies.length ?? 0
    const before = notifyCount()
    removeSelectedFrames(tab)
    if (notifyCount() < before) showStatus(t('timeline.notifiesWentToo', { count: before - notifyCount() }))
  },
}

const cut: Action<SpriteTab> = {
  label: 'timeline.cutFrames',
  icon: Scissors,
  menu: 'edit',
  separated: true,
  keys: ['Mod+X'],
  panels: ['timeline'],
  enabled: hasSelectedFrames,
  run(tab) {
    copySelectedFrames(tab)
    removeSelectedFrames(tab)
  },
}

const copy: Action<SpriteTab> = {
  label: 'timeline.copyFrames',
  icon: Copy,
  menu: 'edit',
  keys: ['Mod+C'],
  panels: ['timeline'],
  enabled: hasSelectedFrames,
  run: copySelectedFrames,
}

const paste: Action<SpriteTab> = {
  label: 'timeline.pasteFrames',
  icon: ClipboardPaste,
  menu: 'edit',
  keys: ['Mod+V'],
  panels: ['timeline', 'animations'],
  enabled: (tab) => clipboard.copied?.kind === 'frames' && currentAnimation(tab) !== undefined,
  run(tab) {
    const gap = selectionGaps(tab)?.after ?? currentFrames(tab).length
    const { copied } = clipboard
    if (copied?.kind !== 'frames') return
    const append = (sprite: Sprite, { id, frames }: Animation): Sprite => pasteFrames(sprite, id, frames.length, copied)
    if (aimsAtAnimations(tab)) return editSelectedAnimations(tab, append)
    insertFrames(tab, (sprite, id) => pasteFrames(sprite, id, gap, copied))
    focusPanel('timeline')
  },
}

const selectAll: Action<SpriteTab> = {
  label: 'timeline.selectAllFrames',
  menu: 'edit',
  keys: ['Mod+A'],
  // The preview edits the selected frames, and has no "all" of its own.
  panels: ['timeline', 'preview'],
  enabled: hasFrames,
  run: (tab) => selectFrames(tab, idsOf(currentFrames(tab))),
}

const ARROW_ACTIONS = ([-1, 1] as const).flatMap((by): Action<SpriteTab>[] => {
  const side = by < 0 ? 'Left' : 'Right'
  const onTimeline = (tab: SpriteTab): boolean => hasFocus(tab, 'timeline') && hasFrames(tab)
  return [
    {
      label: `timeline.moveNotify${side}`,
      keys: [`Arrow${side}`],
      enabled: (tab) => onTimeline(tab) && selectedNotifies(tab).length > 0,
      run(tab) {
        const follow = notifyFollower(tab)
        editCurrent(tab, (sprite, id) => shiftNotifies(sprite, id, idsOf(selectedNotifies(tab)), by))
        follow()
      },
    },
    { label: `timeline.selectFrame${side}`, keys: [`Arrow${side}`], enabled: onTimeline, run: (tab) => step(tab, by) },
    {
      label: `timeline.moveFrames${side}`,
      keys: [`Alt+Arrow${side}`],
      enabled: hasSelectedFrames,
      run(tab) {
        const { before = 0, after = 0 } = selectionGaps(tab) ?? {}
        const gap = by < 0 ? Math.max(0, before - 1) : after + 1
        editCurrent(tab, (sprite, id) => moveFrames(sprite, id, idsOf(selectedFrames(tab)), gap))
      },
    },
  ]
})

export const ZOOM_ACTIONS: Action<SpriteTab>[] = [
  {
    label: 'timeline.zoomOut',
    icon: ZoomOut,
    keys: ['-'],
    enabled: hasFrames,
    run: (tab) => zoomBy(tab, 1 / ZOOM_STEP),
  },
  { label: 'timeline.zoomIn', icon: ZoomIn, keys: ['='], enabled: hasFrames, run: (tab) => zoomBy(tab, ZOOM_STEP) },
  {
    label: 'timeline.zoomToFit',
    icon: Maximize2,
    enabled: hasFrames,
    run: (tab) => timelineView(tab).setState({ zoom: undefined }),
  },
]

/** Shows a frame's image file in the file manager. */
const revealFrame: Action<SpriteTab> = {
  label: 'app.revealFrame',
  icon: FolderSearch,
  separated: true,
  enabled: (tab) => fileOfFrame(tab) !== undefined,
  async run(tab) {
    const path = fileOfFrame(tab)
    if (path !== undefined) await call('reveal', { path })
  },
}

export const CONTEXT_ACTIONS = [cut, copy, paste, duplicate, remove, addNotify, addRange, split, revealFrame]
export const TIMELINE_ACTIONS = [...CONTEXT_ACTIONS, selectAll, ...ARROW_ACTIONS, ...ZOOM_ACTIONS]

/** Returns the factor that was applied, which is nearer to 1 at the zoom's limits. */
export function zoomBy(tab: SpriteTab, factor: number): number {
  const animation = currentAnimation(tab)
  const before = timelineView(tab).getState().pixelsPerMs
  const pixelsPerMs = clamp(before * factor, 1e-4, 100)
  if (animation) timelineView(tab).setState({ zoom: { animationId: animation.id, pixelsPerMs } })
  return pixelsPerMs / before
}

/** Without a name, the new notifies wait for one to be typed. */
export function placeNotifies(tab: SpriteTab, places: Pick<Notify, 'frame' | 'lastFrame'>[], name?: string): void {
  const type = currentAnimation(tab)?.notifies.find((namesake) => namesake.name === name)?.type
  const added = places.map((place) => ({ id: newId(), name: name ?? NEW_NOTIFY_NAME, ...(type && { type }), ...place }))
  const follow = notifyFollower(tab)
  editCurrent(tab, (sprite, id) => addNotifies(sprite, id, added))
  selectNotifies(tab, idsOf(added))
  follow()
  timelineView(tab).setState({ isNaming: name === undefined })
}

/** Applies an edit that adds frames, and selects them. */
function insertFrames(tab: SpriteTab, edit: (sprite: Sprite, id: AnimationId) => Sprite): void {
  const before = idsOf(currentFrames(tab))
  editCurrent(tab, edit)
  selectFrames(tab, difference(idsOf(currentFrames(tab)), before))
}

/** Where each frame is split, in whole units: at a paused playhead that is inside it, or else in the middle. */
function cutsOf(tab: SpriteTab): [frame: FrameId, firstMs: number][] {
  const animation = currentAnimation(tab)
  if (!animation) return []
  const playhead = playerOf(tab).playhead.getState()
  const unitMs = countsInTicks() ? msOfTicks(1) : MIN_DURATION_MS
  return targetFrames(tab).flatMap((frame) => {
    const units = durationOf(tab.content, animation, frame) / unitMs
    const isUnderPlayhead = !isPlaying(tab) && frame === animation.frames[playhead.frame]
    const cut = [...(isUnderPlayhead ? [playhead.fraction] : []), 0.5]
      .map((share) => Math.round(units * share))
      .find((first) => first >= 1 && Math.round(units - first) >= 1)
    return cut === undefined ? [] : [[frame.id, cut * unitMs]]
  })
}

function copySelectedFrames(tab: SpriteTab): void {
  const animation = currentAnimation(tab)
  clipboard.copied = animation && { kind: 'frames', ...copyFrames(tab.content, animation, idsOf(selectedFrames(tab))) }
}

function removeSelectedFrames(tab: SpriteTab): void {
  editCurrent(tab, (sprite, id) => removeFrames(sprite, id, idsOf(selectedFrames(tab))))
}

/** The gaps on either side of the selected frames. */
function selectionGaps(tab: SpriteTab): { before: number; after: number } | undefined {
  const frames = currentFrames(tab)
  const indexes = selectedFrames(tab).map((frame) => frames.indexOf(frame))
  return indexes.length > 0 ? { before: Math.min(...indexes), after: Math.max(...indexes) + 1 } : undefined
}

function fileOfFrame(tab: SpriteTab): string | undefined {
  const [animation, direction, [frame]] = [currentAnimation(tab), currentDirection(tab), targetFrames(tab)]
  if (!animation || !direction || !frame) return undefined
  const pose = posesFacing(animation, direction).poses[animation.frames.indexOf(frame)]
  return pose && sliceOf(tab.content, pose.slice).picture.file
}
