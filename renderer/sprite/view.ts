import type { Point } from '#shared/base/geometry'
import type { AnimationData } from '#shared/runtime/spriteData'
import { shownPoses } from '#shared/sprite/lookup'
import type {
  Animation,
  AnimationId,
  Direction,
  DirectionId,
  Frame,
  FrameId,
  NotifyId,
  Sprite,
} from '#shared/sprite/model'
import { restingAnimation } from '#shared/sprite/motionNames'
import type { Subject } from '#shared/uses/subject'
import type { Action } from '../actions/action'
import { defineView, type Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'
import { compiledOf } from '../spriteDrawing/playback'
import { focusEditor } from '../ui/focus'
import { ARROW_NAMES, ARROWS, LONG_NUDGE } from '../ui/keys'
import { keyOf } from '../uses/documentKeys'

export type SpriteTab = Tab<Sprite>

/** The part of the editor that was touched last. The inspector shows it, and the arrow keys go to it. */
export type Focus = 'slices' | 'timeline' | 'pose' | 'graph'

/** Ids here may outlive what they name, after an undo or a reload: read them through the functions below. */
interface SpriteView {
  focus: Focus
  animationId?: AnimationId
  /** Those that are selected together. They count only while the current one is among them. */
  animationIds: AnimationId[]
  directionId?: DirectionId
  frameIds: FrameId[]
  notifyIds: NotifyId[]
}

export const spriteView = defineView<Sprite, SpriteView>(({ sources, animations }) => ({
  // A sheet that has just been cut by a guess opens on that guess.
  focus: sources[0]?.kind === 'sheet' && animations.length <= 1 ? 'slices' : 'timeline',
  // A pack's first is `Attack`, by the alphabet, which plays once and stops.
  animationId: animations[0]?.mode === 'once' ? restingAnimation(animations)?.id : undefined,
  animationIds: [],
  frameIds: [],
  notifyIds: [],
}))

/** Turns the inspector's page, and gives the focus to that page's panel. */
export function focusOn(tab: SpriteTab, focus: Focus): void {
  spriteView(tab).setState({ focus })
  focusEditor()
}

export function hasFocus(tab: SpriteTab, focus: Focus): boolean {
  return spriteView(tab).getState().focus === focus
}

export function showAnimation(tab: SpriteTab, animationId: AnimationId): void {
  selectAnimations(tab, [animationId], animationId)
}

/** `shown` becomes the current one. By default, that is the one on screen if it is among them. */
export function selectAnimations(tab: SpriteTab, animationIds: AnimationId[], shown = currentAnimation(tab)?.id): void {
  const animationId = animationIds.find((id) => id === shown) ?? animationIds[0]
  spriteView(tab).setState({ animationId, animationIds, frameIds: [], notifyIds: [] })
}

/** In the list's order. The current one is always among them. */
export function selectedAnimations(tab: SpriteTab): Animation[] {
  const current = currentAnimation(tab)
  const { animationIds } = spriteView(tab).getState()
  const selected = tab.content.animations.filter(({ id }) => animationIds.includes(id))
  return !current || selected.includes(current) ? selected : [current]
}

/** Applies an edit to each of the selected animations, as one undo step. */
export function editSelectedAnimations(tab: SpriteTab, edit: (sprite: Sprite, animation: Animation) => Sprite): void {
  const animations = selectedAnimations(tab)
  tab.edit((sprite) => animations.reduce((result, animation) => edit(result, animation), sprite))
}

export function currentAnimation(tab: SpriteTab): Animation | undefined {
  const { animationId } = spriteView(tab).getState()
  const { animations } = tab.content
  return animations.find(({ id }) => id === animationId) ?? animations[0]
}

export function animationSubject(tab: SpriteTab): Subject | undefined {
  const animation = currentAnimation(tab)
  return animation && { kind: 'animation', name: animation.name, document: keyOf(tab.source), id: animation.id }
}

export function currentFrames(tab: SpriteTab): Frame[] {
  return currentAnimation(tab)?.frames ?? []
}

/** The chosen direction, or the first that the current animation has when it lacks that one, as in the runtime. */
export function currentDirection(tab: SpriteTab): Direction | undefined {
  const { directionId } = spriteView(tab).getState()
  const animation = currentAnimation(tab)
  const has = (id: DirectionId | undefined): boolean =>
    !animation || (id !== undefined && shownPoses(animation, id).length > 0)
  const { directions } = tab.content
  const available = directions.filter(({ id, mirrorOf }) => has(id) || has(mirrorOf))
  return available.find(({ id }) => id === directionId) ?? available[0] ?? directions[0]
}

/** The chosen direction, even while the current animation lacks it. */
export function chosenDirection(tab: SpriteTab): Direction | undefined {
  const { directionId } = spriteView(tab).getState()
  return tab.content.directions.find(({ id }) => id === directionId) ?? currentDirection(tab)
}

export function showDirection(tab: SpriteTab, directionId: DirectionId | undefined): void {
  spriteView(tab).setState({ directionId })
}

/** Undefined while the current animation has no frames. */
export function compiledAnimation(tab: SpriteTab): AnimationData | undefined {
  const name = currentAnimation(tab)?.name
  return compiledOf(tab.content).animations.find((animation) => animation.name === name)
}

export function canPlay(tab: SpriteTab): boolean {
  return compiledAnimation(tab) !== undefined
}

export function openSprites(): SpriteTab[] {
  return tabsOfKind(useTabs.getState().tabs, 'sprite')
}

export function useOpenSprites(): SpriteTab[] {
  return tabsOfKind(useTabs().tabs, 'sprite')
}

/** An action for each arrow key, and a longer one with Shift. `area` is the message file that has their labels. */
export function nudgeActions(
  area: 'sprite' | 'pose',
  enabled: (tab: SpriteTab) => boolean,
  nudge: (tab: SpriteTab, by: Point) => void,
): Action<SpriteTab>[] {
  return ARROW_NAMES.flatMap((arrow): Action<SpriteTab>[] => {
    const { x, y } = ARROWS[arrow]
    const far = { x: x * LONG_NUDGE, y: y * LONG_NUDGE }
    return [
      { label: `${area}.nudge${arrow}`, keys: [`Arrow${arrow}`], enabled, run: (tab) => nudge(tab, { x, y }) },
      { label: `${area}.shove${arrow}`, keys: [`Shift+Arrow${arrow}`], enabled, run: (tab) => nudge(tab, far) },
    ]
  })
}
