// For a file that has moved and cannot be found: the user says once where it is, for every document.

import { basename, dirname } from 'pathe'
import { hasExtension, IMAGE_EXTENSIONS, PICKED_EXTENSIONS, SOUND_EXTENSIONS } from '#shared/base/extensions'
import { Cancelled, InputError, type Problem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentKindOf, type Content } from '#shared/project/documents'
import { linksOf, pathsAfter, withMovedPaths, type FileMove } from '#shared/project/moves'
import { call } from '../bridge/call'
import { showStatus, type Offer } from '../notices/notices'
import { editWorkspace } from './editWorkspace'
import type { Tab } from './Tab'
import { workspaceDocuments } from './workspaceDocuments'

/**
 * Mends the links to that file, and to all that went the same way, as one undo step of `tab`. `mend` is for what takes
 * more than a new path. Resolves to false, having done nothing, if the file is not missing.
 */
export async function relinkEverywhere(
  tab: Tab,
  given: FileMove,
  mend = (content: Content) => content,
): Promise<boolean> {
  const { all } = await workspaceDocuments()
  const paths = new Set(all.flatMap(({ content }) => linksOf(content).map(({ path }) => path)))
  const moves = await call('findMovedAlike', { given, paths: [...paths] })
  if (moves.length === 0) return false
  const moved = pathsAfter(moves)
  const count = await editWorkspace((content) => withMovedPaths(mend(content), moved), tab)
  showStatus(t('move.relinked', { count }))
  return true
}

export function relinkOffers(tab: Tab, { key, file }: Problem): Offer[] | undefined {
  if (key !== 'files.missing') return undefined
  return [
    { label: 'move.relink', accept: async () => relinkEverywhere(tab, { from: file, to: await choosePlace(file) }) },
  ]
}

async function choosePlace(missing: string): Promise<string> {
  const near = dirname(missing)
  const isSound = hasExtension(missing, SOUND_EXTENSIONS)
  const only = isSound ? 'sounds' : hasExtension(missing, IMAGE_EXTENSIONS) ? 'images' : 'sources'
  const [chosen] =
    isSound || hasExtension(missing, PICKED_EXTENSIONS)
      ? await call('chooseFiles', { only, several: false, near })
      : [await call('chooseFolder', { near })]
  if (!chosen) throw new Cancelled()
  if (documentKindOf(chosen) !== documentKindOf(missing))
    throw new InputError(chosen, 'move.wrongKind', { name: basename(missing) })
  return chosen
}
