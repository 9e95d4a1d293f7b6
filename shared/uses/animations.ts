// Other documents name a sprite's animations. Some also play one without naming it, by a rule that goes by its name.

import { findName, findNamed, foldName } from '../base/names'
import { mapKeeping, patched } from '../base/patching'
import { changePlayer } from '../map/edits/player'
import { MOTIONS, type GameMap, type Motion } from '../map/model'
import { chooseAnimations, followsBody, playedNames } from '../playtest/play/characterSetup'
import { descriptorOf, referencesOf, type Content } from '../project/documents'
import { graphOf } from '../sprite/graph'
import type { Sprite } from '../sprite/model'
import type { Use } from './subject'

export interface NamedAnimation {
  file: string
  sprite: Sprite
  name: string
}

export function impliedAnimationUses(content: Content, animation: NamedAnimation): Use[] {
  const { file, sprite, name } = animation
  const names = playedNames(sprite)
  const isFirst = names[0] === name
  const held = content.kind === 'sprite' ? playedNames(content) : []
  return referencesOf(content).flatMap(({ role, to, animations, place = {} }): Use[] => {
    if (to !== file) return []
    if (content.kind === 'map' && place.player)
      return guessedMotions(content, animation).length > 0 ? [{ how: 'guessed', place }] : []
    if (animations?.length !== 0) return []
    if (findName(held, name) !== undefined) return [{ how: 'inStep', place }]
    const playsFirst = role === 'placed' || held.some((each) => findName(names, each) === undefined)
    return isFirst && playsFirst ? [{ how: 'first', place }] : []
  })
}

/** Has a document go on playing an animation that is now called `to`. `animation` is as it was before. */
export function followAnimationRename(content: Content, animation: NamedAnimation, to: string): Content {
  const { file, sprite, name } = animation
  const rename = (each: string): string => (foldName(each) === foldName(name) ? to : each)
  const followed = descriptorOf(content.kind).visitReferences(content, (reference) =>
    reference.to === file && reference.animations
      ? patched(reference, { animations: mapKeeping(reference.animations, rename) })
      : reference,
  )
  if (content.kind !== 'map' || followed.kind !== 'map' || content.player?.sprite !== file) return followed
  // A key that is bound to a trigger's name fires the trigger, which has not been renamed.
  const isTrigger = findNamed(graphOf(sprite).triggers, name) !== undefined
  const { bindings } = content.player
  const bound = isTrigger && bindings ? changePlayer(followed, { bindings }) : followed
  // A motion that was guessed from the old name is written down, unless the new one gives the same guess.
  const chosen = bound.player?.animations
  const now = chooseAnimations(playedNames(sprite).map(rename), chosen)
  const lost = guessedMotions(content, animation).filter((motion) => now[motion] !== to)
  if (lost.length === 0) return bound
  return changePlayer(bound, {
    animations: { ...chosen, ...Object.fromEntries(lost.map((motion) => [motion, to])) },
  })
}

/** The files of the attached sprites that play whichever animation is named like their holder's. */
export function filesInStepWith({ attachments = [] }: Sprite): string[] {
  return attachments.flatMap(({ file, animation }) => (animation === undefined ? file : []))
}

function guessedMotions({ player }: GameMap, { file, sprite, name }: NamedAnimation): Motion[] {
  if (player?.sprite !== file || followsBody(sprite)) return []
  const played = chooseAnimations(playedNames(sprite), player.animations)
  return MOTIONS.filter((motion) => player.animations?.[motion] === undefined && played[motion] === name)
}
