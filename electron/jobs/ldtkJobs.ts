import { join } from 'pathe'
import { fileNameFor, stemOf } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { projectOf } from '#shared/formats/ldtk/readProject'
import type { Host } from '#shared/host/host'
import type { Argument, LdtkImportPlan, Replies } from '#shared/ipc/requests'
import { importSource } from '#shared/pipeline/import/importSource'
import { documentKindOf } from '#shared/project/documents'
import { folderForDocuments } from '../io/unpack/placeDocument'
import { writeNewDocuments } from '../sources/writeNewDocuments'

/** The folder is beside the project. It is not of the project's plain name, which LDtk keeps for its own output. */
export async function planImport({ file, workspace }: Argument<'planLdtkImport'>, host: Host): Promise<LdtkImportPlan> {
  const { file: project, level } = await projectOf({ path: file, bytes: await host.read(file) }, host)
  const around = workspace !== undefined && isWithin(workspace, project) ? workspace : undefined
  const first = join(folderForDocuments(project, around), `${fileNameFor(stemOf(project))}-framefall`)
  let earlier: string | undefined
  for (let number = 1; ; number++) {
    const folder = number === 1 ? first : `${first} ${number}`
    if (!(await host.kindOf(folder))) return { project, level, folder, earlier }
    if (host.namesIn(folder).some(documentKindOf)) earlier = folder
  }
}

export async function importProject({ project, folder }: LdtkImportPlan, host: Host): Promise<Replies['importLdtk']> {
  const { documents, problems } = await importSource(project, host)
  await writeNewDocuments(documents, folder, host.progress)
  return { folder, problems }
}
