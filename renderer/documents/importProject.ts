import { basename } from 'pathe'
import { stemOf } from '#shared/base/names'
import { Cancelled } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { call, runJob } from '../bridge/call'
import { report } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { workspaceFolder } from '../workspace/workspace'
import { answersFor, noteImportedMaps } from './collisionAnswers'

/** `main` is the document to show. */
type ProjectOpening = { kind: 'saved'; folder: string; main?: string } | { kind: 'unsaved'; project: string }

/** Asks once, and saves a project's documents in a new folder, or finds those of before. */
export async function importProject(file: string): Promise<ProjectOpening> {
  const [request, label] = [{ file, workspace: workspaceFolder() }, t('app.opening', { name: basename(file) })]
  const { project, level, folder: free, earlier } = await runJob(label, 'planProjectImport', request)
  const answer = await ask({
    title: t('projects.importTitle', { name: basename(project) }),
    text: t(earlier ? 'projects.importedText' : 'projects.importText', { folder: free, earlier: earlier ?? '' }),
    choices: earlier ? ['projects.importAgain', 'projects.openEarlier'] : ['projects.openUnsaved', 'projects.import'],
  })
  if (answer === null) throw new Cancelled()
  if (answer === 'projects.openUnsaved') return { kind: 'unsaved', project }
  const { folder, problems } =
    earlier && answer === 'projects.openEarlier'
      ? { folder: earlier, problems: [] }
      : await runJob(label, 'importProject', { ...request, ...(await answersFor(project)) })
  const files = await call('listFiles', { folder })
  const maps = files.filter((each) => documentKindOf(each) === 'map')
  report(noteImportedMaps(maps, problems), `import ${project}`)
  const world = maps.length > 1 ? files.find((each) => documentKindOf(each) === 'world') : undefined
  return { kind: 'saved', folder, main: maps.find((map) => stemOf(map) === level) ?? world ?? maps[0] }
}
