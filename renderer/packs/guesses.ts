import { isError, type Problem } from '#shared/base/problems'
import { sliceOf, slicesShownBy } from '#shared/sprite/lookup'
import type { Animation } from '#shared/sprite/model'
import type { SpriteDraft } from './drafts'

export const ADDABLE: Problem['key'][] = ['import.folderLeftOut', 'import.folderAnimated', 'import.folderOriginal']
const ABOUT_CUTS: Problem['key'][] = [
  'import.folderCutGuessed',
  'import.folderUnevenGuessed',
  'import.folderWholeGuessed',
  'import.folderSheetGuessed',
]

/** Where a file or a folder is shown. */
export interface DraftPlacement {
  draft: SpriteDraft
  animation?: Animation
}

export function isLeftOut(problem: Problem): boolean {
  return isError(problem) || [...ADDABLE, 'import.folderMap'].includes(problem.key)
}

export function isCutInDoubt(image: string, problems: Problem[]): boolean {
  return problems.some(({ key, file }) => file === image && ABOUT_CUTS.includes(key))
}

/** By path. */
export function usesIn(drafts: SpriteDraft[]): Map<string, DraftPlacement> {
  const uses = new Map<string, DraftPlacement>()
  for (const draft of drafts) {
    const { content } = draft
    for (const { path } of content.sources) uses.set(path, { draft })
    for (const animation of content.animations)
      for (const id of slicesShownBy(animation)) uses.set(sliceOf(content, id).picture.file, { draft, animation })
  }
  return uses
}

/** The guesses that still stand: their sprites are ticked, and have not been regrouped or cut again. */
export function openGuesses(
  problems: Problem[],
  found: Map<string, DraftPlacement>,
  now: Map<string, DraftPlacement>,
): Problem[] {
  return problems.filter((problem) => {
    const [before, after] = [found.get(problem.file), now.get(problem.file)]
    if (isLeftOut(problem) || after?.draft.isTicked === false) return false
    return problem.key === 'import.folderSpriteGuessed'
      ? (after?.draft.content.animations.length ?? 0) >= (before?.draft.content.animations.length ?? 0)
      : after?.animation?.frames.length === before?.animation?.frames.length
  })
}
