// An LDtk project, or Tiled's project or world, is saved as documents all at once.

import { join } from 'pathe'
import { hasExtension } from '#shared/base/extensions'
import { fileNameFor, stemOf } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { projectOf } from '#shared/formats/ldtk/readProject'
import { looksLikeLdtk } from '#shared/formats/ldtk/recognise'
import { parseProject, parseWorld } from '#shared/formats/tiled/read/projectFiles'
import { projectKindOf } from '#shared/formats/tiled/read/recognise'
import type { Host, SourceFile } from '#shared/host/host'
import type { Argument, ProjectImportPlan, Replies } from '#shared/ipc/requests'
import { importSource } from '#shared/pipeline/import/importSource'
import { documentKindOf } from '#shared/project/documents'
import { folderForDocuments } from '../io/unpack/placeDocument'
import { writeNewDocuments } from '../sources/writeNewDocuments'

export type ProjectImportOrder = ProjectImportPlan &
  Pick<Argument<'importProject'>, 'keptCollision'> & { journals: string }

/** The folder is NAME-framefall beside the project, since LDtk uses NAME for its own output. */
export async function planImport(
  { file, workspace }: Argument<'planProjectImport'>,
  host: Host,
): Promise<ProjectImportPlan> {
  const { file: project, level } = await checkedProject({ path: file, bytes: await host.read(file) }, host)
  const around = workspace !== undefined && isWithin(workspace, project) ? workspace : undefined
  // A world may have its project's name.
  const name = stemOf(project) + (hasExtension(project, ['world']) ? '-world' : '')
  const first = join(folderForDocuments(project, around), `${fileNameFor(name)}-framefall`)
  let earlier: string | undefined
  for (let number = 1; ; number++) {
    const folder = number === 1 ? first : `${first} ${number}`
    if (!(await host.kindOf(folder))) return { project, level, folder, earlier, workspace: around }
    if (host.namesIn(folder).some(documentKindOf)) earlier = folder
  }
}

/** A damaged one is refused before any question. */
async function checkedProject(source: SourceFile, host: Host): Promise<{ file: string; level?: string }> {
  if (looksLikeLdtk(source)) return projectOf(source, host)
  if (projectKindOf(source) === 'project') parseProject(source)
  else parseWorld(source)
  return { file: source.path }
}

export async function importProject(
  { project, folder, workspace, keptCollision, journals }: ProjectImportOrder,
  host: Host,
): Promise<Replies['importProject']> {
  const { documents, problems } = await importSource(project, host, { keptCollision })
  const written = await writeNewDocuments(documents, folder, host, { within: workspace, journals })
  return { folder, problems: [...problems, ...written.problems] }
}
