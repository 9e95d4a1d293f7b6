import { partition } from 'es-toolkit'
import { basename } from 'pathe'
import { listOfNames } from '#shared/base/names'
import { warning, type Problem } from '#shared/base/problems'
import type { Notice, Offer } from '../notices/notices'
import { reviewOpen } from './packs'
import type { Tab } from './Tab'
import { activateTab, tabsOfKind, useTabs } from './tabs'

const FOLDER_GUESS = /^import\.folder\w+Guessed$/

/** The problems of an import that opened as these tabs. A guess leads to where it is corrected. */
export function importNotices(problems: Problem[], tabs: Tab[]): Notice[] {
  const [first] = tabs
  const regroup: Offer = { label: 'packs.regroup', accept: () => reviewStillOpen(tabs) }
  return withOriginalsInOne(problems).map((problem) => ({
    ...problem,
    locate: first && (() => activateTab(first)),
    ...(FOLDER_GUESS.test(problem.key) && { offers: [regroup] }),
  }))
}

function reviewStillOpen(tabs: Tab[]): void {
  const sprites = tabsOfKind(useTabs.getState().tabs, 'sprite').filter((tab) => tabs.includes(tab))
  if (sprites[0]) reviewOpen(sprites, sprites[0])
}

/** Many packs have an Aseprite file or a GIF beside every strip, and a row for each would bury the rest. */
function withOriginalsInOne(problems: Problem[]): Problem[] {
  const [originals, rest] = partition(problems, ({ key }) => key === 'import.folderAnimated')
  if (originals.length < 2) return problems
  const names = listOfNames(originals.map(({ file }) => ({ name: basename(file) })))
  return [...rest, warning('', 'import.folderManyAnimated', { names })]
}
