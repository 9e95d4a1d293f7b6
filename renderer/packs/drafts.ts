// What the review does to its sprites. Each edit takes the list and gives a new one, so undo is a stack of lists.

import { idsOf, namesOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import { renameAnimation } from '#shared/sprite/edits/animations'
import { mergeClashOf, mergeInto } from '#shared/sprite/edits/mergeInto'
import { takeAnimations } from '#shared/sprite/edits/regroup'
import type { Animation, AnimationId, Sprite } from '#shared/sprite/model'

/** A sprite under review. */
export interface SpriteDraft {
  id: string
  name: string
  content: Sprite
  isTicked: boolean
}

/** Some animations of each of some drafts, by the draft's id. */
export type Choice = Map<string, AnimationId[]>

export function draftOf(name: string, content: Sprite, others: SpriteDraft[] = []): SpriteDraft {
  return { id: newId(), name: uniqueName(name, namesOf(others)), content, isTicked: true }
}

export function allAnimationsOf(drafts: SpriteDraft[]): Choice {
  return new Map(drafts.map(({ id, content }) => [id, idsOf(content.animations)]))
}

export function chosenAnimations(
  drafts: SpriteDraft[],
  choice: Choice,
): { draft: SpriteDraft; animation: Animation }[] {
  return drafts.flatMap((draft) => {
    const ids = choice.get(draft.id)
    return ids
      ? draft.content.animations.filter(({ id }) => ids.includes(id)).map((animation) => ({ draft, animation }))
      : []
  })
}

export function editChosen(
  drafts: SpriteDraft[],
  choice: Choice,
  edit: (sprite: Sprite, ids: AnimationId[]) => Sprite,
): SpriteDraft[] {
  return drafts.map((draft) => {
    const ids = choice.get(draft.id)
    return ids ? { ...draft, content: edit(draft.content, ids) } : draft
  })
}

export function editEachChosen(
  drafts: SpriteDraft[],
  choice: Choice,
  edit: (sprite: Sprite, id: AnimationId) => Sprite,
): SpriteDraft[] {
  return editChosen(drafts, choice, (sprite, ids) => ids.reduce((result, id) => edit(result, id), sprite))
}

/** A sprite that is left with no animation goes. Throws where one sprite could not hold the work of both. */
export function moveAnimations(drafts: SpriteDraft[], choice: Choice, targetId: string): SpriteDraft[] {
  const target = drafts.find(({ id }) => id === targetId)
  if (!target) return drafts
  let merged = withTellingName(target)
  const rests = drafts.flatMap((draft) => {
    const ids = draft === target ? undefined : choice.get(draft.id)
    if (!ids) return draft
    const { taken, rest } = takeAnimations(withTellingName(draft), ids)
    const clash = mergeClashOf(merged, taken)
    if (clash) throw new InputError(draft.name, `packs.clash_${clash}`)
    merged = mergeInto(merged, taken)
    return rest ? { ...draft, content: rest } : []
  })
  return rests.map((draft) => (draft === target ? { ...draft, content: merged } : draft))
}

/** A sheet's one animation is called `all`, which among others says nothing. */
function withTellingName({ name, content }: SpriteDraft): Sprite {
  const [only, ...others] = content.animations
  return only?.name === 'all' && others.length === 0 ? renameAnimation(content, only.id, name) : content
}

/** Makes a sprite of each chosen animation, or with `together` one of all that are chosen in a sprite. */
export function splitOff(drafts: SpriteDraft[], choice: Choice, together: boolean): SpriteDraft[] {
  const all = [...drafts]
  return drafts.flatMap((draft) => {
    const ids = choice.get(draft.id) ?? []
    let kept = draft
    const parts: SpriteDraft[] = []
    for (const part of together ? [ids] : ids.map((id) => [id])) {
      const { taken, rest } = takeAnimations(kept.content, part)
      const [first] = taken.animations
      if (!first) continue
      const named = draftOf(first.name, taken, all)
      if (rest) parts.push(named)
      all.push(named)
      // The last animation stays where it is, and the sprite is named for it as the others are.
      kept = rest ? { ...kept, content: rest } : { ...kept, name: parts.length > 0 ? named.name : kept.name }
    }
    return parts.length > 0 && kept.name !== draft.name ? [...parts, kept] : [kept, ...parts]
  })
}
