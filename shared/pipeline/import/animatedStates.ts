import { dirname } from 'pathe'
import { groupBy } from '../../base/collections'
import { foldName, stemOf } from '../../base/names'
import type { NamedDocument } from '../../project/documents'
import { mergeInto } from '../../sprite/edits/regroup'
import type { Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { isShowcase, namesAState } from '../../sprite/stateNames'

/**
 * `idle.gif` and `run.gif` beside `jump.png` are the character's other animations. Where any of them repeats one that it
 * has, they are all previews.
 */
export function animatedStatesOf({ content }: NamedDocument, animatedFiles: string[]): string[] {
  if (content.kind !== 'sprite') return []
  const beside = animatedFiles.filter((file) => dirname(file) === content.sources[0]?.path && !isShowcase(stemOf(file)))
  const names = content.animations.map(({ name }) => foldName(name))
  const byName = groupBy(beside, (file) => foldName(stemOf(file)))
  const arePreviews = [...byName.keys()].some((stem) =>
    names.some((name) => stem.includes(name) || name.includes(stem)),
  )
  const areStates = names.some(namesAState) && beside.some((file) => namesAState(stemOf(file)))
  return areStates && !arePreviews ? Array.from(byName.values(), ([file]) => file) : []
}

export function withAnimationsOf(document: NamedDocument, others: NamedDocument[]): NamedDocument {
  const [own, ...added] = [document, ...others].flatMap(({ content }): Sprite[] =>
    content.kind === 'sprite' ? [recordMergeBase(content)] : [],
  )
  return own && added.length > 0 ? { ...document, content: added.reduce(mergeInto, own) } : document
}
