import { difference } from 'es-toolkit'
import { dirname } from 'pathe'
import { groupBy } from '../../base/collections'
import { foldName, stemOf, wordsOf } from '../../base/names'
import type { NamedDocument } from '../../project/documents'
import { mergeInto } from '../../sprite/edits/mergeInto'
import type { Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { isShowcase, namesAState } from '../../sprite/stateNames'

/** Of `running`, `walking` or `attacks`. */
const ENDING = /(.)\1?(ing|s)$/

/**
 * `idle.gif` and `run.gif` beside `jump.png` are the character's other animations. Where any of them repeats one that it
 * has, they are all previews.
 */
export function animatedStatesOf({ name: own, content }: NamedDocument, animatedFiles: string[]): string[] {
  if (content.kind !== 'sprite') return []
  const beside = animatedFiles.filter((file) => dirname(file) === content.sources[0]?.path && !isShowcase(stemOf(file)))
  const names = content.animations.map(({ name }) => name)
  const byName = groupBy(beside, (file) => foldName(stemOf(file)))
  const arePreviews = beside.some((file) => names.some((name) => repeats(stemOf(file), name, own)))
  const areStates = names.some(namesAState) && beside.some((file) => namesAState(stemOf(file)))
  return areStates && !arePreviews ? Array.from(byName.values(), ([file]) => file) : []
}

/** `hero_run`, `run_big` and `Running` repeat `run`. `run attack` and `crunch` do not. */
function repeats(stem: string, animation: string, character: string): boolean {
  const keyOf = (name: string): string => {
    const words = difference(wordsOf(name), wordsOf(character))
    const states = words.filter(namesAState)
    return (states.length > 0 ? states : words).map((word) => word.replace(ENDING, '$1')).join()
  }
  return keyOf(stem) === keyOf(animation)
}

export function withAnimationsOf(document: NamedDocument, others: NamedDocument[]): NamedDocument {
  const [own, ...added] = [document, ...others].flatMap(({ content }): Sprite[] =>
    content.kind === 'sprite' ? [recordMergeBase(content)] : [],
  )
  return own && added.length > 0 ? { ...document, content: added.reduce(mergeInto, own) } : document
}
