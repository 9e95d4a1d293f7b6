import { isError, type Problem } from '#shared/base/problems'
import { roomFaults, worldFaults } from '#shared/check/checkWorld'
import { checkReferences } from '#shared/check/references'
import { filesOfFields, typeProblems } from '#shared/project/instances'
import type { LoadedDocument } from './DocumentLoader'
import type { Documents } from './Documents'

const checked = new WeakMap<LoadedDocument, Problem[]>()

/** All that is wrong with a document, its references and its types. An error keeps it from being exported. */
export async function problemsOf(document: LoadedDocument, documents: Documents): Promise<Problem[]> {
  const problems = checked.get(document) ?? (await check(document, documents))
  checked.set(document, problems)
  return problems
}

async function check(document: LoadedDocument, documents: Documents): Promise<Problem[]> {
  const [types, resolved] = [await documents.typesOf(document), await documents.resolve(document)]
  const [{ content }, file] = [resolved, document.file ?? document.name]
  const follow = (to: string): Promise<LoadedDocument> => documents.follow(document, to)
  const linkedFiles = filesOfFields(content, (to) => types.get(to))
  const room = await documents.asRoom(document)
  const problems = [
    ...(await checkReferences(resolved, follow, documents.host, linkedFiles)),
    ...(content.kind === 'world'
      ? await worldFaults(content, file, async (to) => (await follow(to)) === document)
      : []),
    ...(content.kind === 'map' && room ? roomFaults(content, file, room.file !== undefined) : []),
    ...typeProblems(document.content, file, (to) => types.get(to)),
  ]
  for (const to of types.keys()) problems.push(...(await problemsOf(await follow(to), documents)).filter(concernsUsers))
  return problems
}

/** Of a types document's problems, those that its instances have too. */
function concernsUsers(problem: Problem): boolean {
  return isError(problem) || problem.key === 'move.found'
}
