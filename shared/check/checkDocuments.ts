import { uniqBy } from 'es-toolkit'
import { warning, type Problem, type Progress } from '../base/problems'
import { roomCalled } from '../playtest/actors'
import type { Playable } from '../playtest/playable'
import type { RootMotion } from '../playtest/rootMotion'
import { documentFileName, type NamedDocument } from '../project/documents'
import { unlinkedNames } from '../project/instances'
import { checkGraph } from './checkGraph'
import { checkMap } from './checkMap'
import { checkReach, type CheckedFiles } from './checkReach'
import { checkRuleLayers, checkRuleSets } from './checkRules'
import { holesInBoxes, missingSockets, unevenDirections } from './checkSprite'
import { lookAlikes } from './lookAlikes'

export interface CheckReport {
  problems: Problem[]
  tests: { file: string; name: string; passed: boolean }[]
  goalsReached: number
}

/** A world and its rooms have one and the same `playable`. `motions` are those of a map's player. */
type CheckedDocument = NamedDocument & { playable?: Playable; motions?: RootMotion[] }

/** What can be wrong with documents that open. Missing files are found earlier, when they are refreshed. */
export function checkDocuments(documents: CheckedDocument[], progress: Progress): CheckReport {
  const report: CheckReport = { problems: [], tests: [], goalsReached: 0 }
  /** A game listens for one name on many sprites, so spellings are compared across them all. */
  const fileOfNotify = new Map<string, string>()

  documents.forEach(({ name, file: saved, content, playable, motions }, index) => {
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
      const { problems, tests } = checkMap(content, file, playable, name, motions)
      report.problems.push(...problems)
      report.tests.push(...tests.map(({ test, passed }) => ({ file, name: test.name, passed })))
    }
  })

  for (const [playable, files] of filesByPlayable(documents)) {
    const { problems, goalsReached } = checkReach(playable, files)
    report.problems.push(...problems)
    report.goalsReached += goalsReached
  }

  report.problems.push(...ruleProblems(documents), ...unlinkedTypes(documents))
  for (const [other, name] of lookAlikes([...fileOfNotify.keys()])) {
    report.problems.push(warning(fileOfNotify.get(name) ?? '', 'check.lookAlike', { name, other }))
  }
  return report
}

function filesByPlayable(documents: CheckedDocument[]): Map<Playable, CheckedFiles> {
  const all = new Map<Playable, CheckedFiles>()
  for (const { name, file, content, playable } of documents) {
    if (!playable) continue
    const files: CheckedFiles = all.get(playable) ?? { rooms: new Map() }
    if (content.kind === 'world') files.world = file ?? name
    else files.rooms.set(roomCalled(playable, name).name, file ?? name)
    all.set(playable, files)
  }
  return all
}

/** A shared tileset's problems are reported once, not for every map that uses it. */
function ruleProblems(documents: NamedDocument[]): Problem[] {
  const problems = documents.flatMap(({ name, file, content }) => {
    if (content.kind === 'map') return checkRuleLayers(content, file ?? name)
    return content.kind === 'tileset' ? checkRuleSets(content, file ?? name) : []
  })
  return uniqBy(problems, (problem) => JSON.stringify(problem))
}

/** A document that uses a type's name without linking the types was most likely meant to get its defaults. */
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
