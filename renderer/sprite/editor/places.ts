import { basename } from 'pathe'
import { idsOf } from '#shared/base/collections'
import { describeMoves } from '#shared/combat/verdict'
import type { DocumentPlace } from '#shared/document/references'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import { nameUses } from '#shared/uses/names'
import type { Subject } from '#shared/uses/subject'
import type { DocumentPlaces } from '../../documents/editor'
import { openCombat, showTest } from '../combat/view'
import { playerOf } from '../playback/Player'
import { notifySubject, selectFrames, selectNotifies } from '../playback/selection'
import { itemsInTarget, itemSubject, selectItem } from '../pose/view'
import { previewView } from '../preview/view'
import { showSource } from '../sheet/view'
import {
  animationSubject,
  currentFrames,
  focusOn,
  hasFocus,
  showAnimation,
  showDirection,
  type SpriteTab,
} from '../view'

export const spritePlaces: DocumentPlaces<Sprite> = { describe, show, selected }

function describe(sprite: Sprite, place: DocumentPlace): string[] {
  const { sources, animations, combos } = sprite
  const test = combos?.find(({ id }) => id === place.combo)
  if (test) return [t('combat.testOf', { moves: describeMoves(sprite, test) })]
  if (place.socket !== undefined) return [t('uses.attachment', { socket: place.socket })]
  const source = sources.find(({ id }) => id === place.source)
  if (source) return [basename(source.path)]
  const animation = animations.find(({ id }) => id === place.animation)
  if (!animation) return []
  const index = idsOf(animation.frames).indexOf(place.frame ?? '')
  return index < 0 ? [animation.name] : [animation.name, t('timeline.frameNumber', { index })]
}

function show(
  tab: SpriteTab,
  { source, socket, animation, frame, direction, notify, item, combo }: DocumentPlace,
): void {
  const test = tab.content.combos?.find(({ id }) => id === combo)
  if (test) {
    showTest(tab, test)
    openCombat(tab)
  }
  if (source !== undefined) {
    showSource(tab, source)
    focusOn(tab, 'slices')
  }
  // An attachment is set on any socket of its name.
  const first = socket === undefined ? undefined : nameUses(tab.content, 'socket', socket)[0]
  if (first?.how === 'socket') show(tab, first.place)
  if (animation === undefined) return
  showAnimation(tab, animation)
  if (direction !== undefined) showDirection(tab, direction)
  if (frame === undefined) return
  if (notify === undefined) selectFrames(tab, [frame])
  else selectNotifies(tab, [notify])
  playerOf(tab).goTo(idsOf(currentFrames(tab)).indexOf(frame))
  if (item === undefined) return
  focusOn(tab, 'pose')
  previewView(tab).setState({ showsMarks: true })
  selectItem(tab, itemsInTarget(tab).find(([, { id }]) => id === item)?.[0])
}

function selected(tab: SpriteTab): Subject | undefined {
  if (hasFocus(tab, 'slices')) return undefined
  return itemSubject(tab) ?? notifySubject(tab) ?? animationSubject(tab)
}
