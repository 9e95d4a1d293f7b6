import { uniqBy } from 'es-toolkit'
import { warning, type Problem, type Progress } from '../base/problems'
import type { Playable } from '../playtest/playable'
import { documentFileName, type NamedDocument } from '../project/documents'
import { unlinkedNames } from '../project/instances'
import { withMaps } from '../world/rooms'
import { checkGraph } from './checkGraph'
import { checkMap } from './checkMap'
import { checkRuleLayers, checkRuleSets } from './checkRules'
import { holesInBoxes, missingSockets, unevenDirections } from './checkSprite'
import { startFaults } from './checkWorld'
import { lookAlikes } from './lookAlikes'

export interface CheckReport {
  problems: Problem[]
  tests: { file: string; name: string; passed: boolean }[]
  goalsReached: number
}

/** What can be wrong with documents that open. Missing files are found earlier, when they are refreshed. */
export function checkDocuments(
  documents: (NamedDocument & { playable?: Playable })[],
  progress: Progress,
): CheckReport {
  const report: CheckReport = { problems: [], tests: [], goalsReached: 0 }
  /** A game listens for one name on many sprites, so spellings are compared across them all. */
  const fileOfNotify = new Map<string, string>()

  documents.forEach(({ name, file: saved, content, playable }, index) => {
    progress(index, documents.length)
    const file = saved ?? name
    if (content.kind === 'sprite') {
      report.problems.push(
        ...unevenDirections(content, file),
        ...missingSockets(content, file),
        ...holesInBoxes(content, file),
      )
      report.problems.push(...checkGraph(content).map(({ key, values }) => warning(file, key, values)))
      for (const notify of content.animations.flatMap(({ notifies }) => notifies)) fileOfNotify.set(notify.name, file)
    } else if (content.kind === 'map') {
      const { problems, tests, goalsReached } = checkMap(content, file, playable, name)
      report.problems.push(...problems)
      report.tests.push(...tests.map(({ test, passed }) => ({ file, name: test.name, passed })))
      report.goalsReached += goalsReached
    } else if (content.kind === 'world') {
      const world = withMaps(content, (room) => documents.find((each) => each.file === room)?.content)
      report.problems.push(...startFaults(world, file))
    }
  })

  report.problems.push(...ruleProblems(documents), ...unlinkedTypes(documents))
  for (const [other, name] of lookAlikes([...fileOfNotify.keys()])) {
    report.problems.push(warning(fileOfNotify.get(name) ?? '', 'check.lookAlike', { name, other }))
  }
  return report
}

/** Every map that uses a shared tileset finds the same in it, which is said once. */
function ruleProblems(documents: NamedDocument[]): Problem[] {
  const problems = documents.flatMap(({ name, file, content }) => {
    if (content.kind === 'map') return checkRuleLayers(content, file ?? name)
    return content.kind === 'tileset' ? checkRuleSets(content, file ?? name) : []
  })
  return uniqBy(problems, (problem) => JSON.stringify(problem))
}

/** A type that is defined beside a document which does not link it is most likely meant to have those defaults. */
function unlinkedTypes(documents: NamedDocument[]): Problem[] {
  return documents.flatMap(({ name: types, content: defined }) =>
    defined.kind === 'types'
      ? documents.flatMap(({ name, file, content }) => {
          const names = unlinkedNames(content, defined).join(', ')
          return names
            ? warning(file ?? name, 'types.unlinked', { types: documentFileName(types, 'types'), names })
            : []
        })
      : [],
  )
}
