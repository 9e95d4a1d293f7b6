import { join } from 'pathe'
import { fileNameFor, stemOf } from '#shared/base/names'
import type { Problem } from '#shared/base/problems'
import type { ExportOptions, OptionOverrides } from '#shared/document/exportOptions'
import type { ExportTarget } from '#shared/document/exportTarget'
import type { Host } from '#shared/host/host'
import {
  jobFor,
  joinJobs,
  sharingKey,
  targetsOf,
  type ExportJob,
  type ExportJobs,
} from '#shared/pipeline/export/exportJobs'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import { documentKindOf, type NamedDocument } from '#shared/project/documents'
import { readWorkspaceConfig } from '../workspace'

export interface WantedExport {
  document: NamedDocument
  target: ExportTarget
  /** Absent for an untitled document with no folder open. */
  workspace?: string
}

export interface TargetSettings {
  host: Host
  /** Documents that are already in memory, which stand in for their files. */
  open: NamedDocument[]
  flags?: OptionOverrides
}

/** The jobs for these targets. Shared pages are always packed whole, so the other sprites on them go out too. */
export async function targetJobs(wanted: WantedExport[], settings: TargetSettings): Promise<ExportJobs> {
  const jobs: ExportJob[] = []
  const sharing = new Map<string, { job: ExportJob; workspace?: string }>()
  for (const { document, target, workspace } of wanted) {
    const job = jobFor(document, target, await defaultsOf(workspace), settings.flags)
    jobs.push(job)
    const key = sharingKey(job)
    if (key !== undefined && !sharing.has(key)) sharing.set(key, { job, workspace })
  }

  const problems: Problem[] = []
  for (const [key, { job, workspace }] of sharing) {
    const defaults = await defaultsOf(workspace)
    const joined = jobs.filter((each) => sharingKey(each) === key).flatMap(({ documents }) => documents)
    for (const document of await otherSprites(joined, workspace, job.folder, settings)) {
      const theirs = targetsOf(document)
        .filter(({ format }) => format === job.format)
        .map((target) => jobFor(document, target, defaults, settings.flags))
        .find((each) => sharingKey(each) === key)
      if (!theirs) continue
      const current = settings.open.includes(document) ? undefined : await refreshDocument(document, settings.host)
      problems.push(...(current?.problems ?? []))
      jobs.push({ ...theirs, documents: [{ ...document, content: current?.content ?? document.content }] })
    }
  }
  const joined = joinJobs(jobs)
  return { jobs: joined.jobs, problems: [...problems, ...joined.problems] }
}

async function defaultsOf(workspace: string | undefined): Promise<ExportOptions | undefined> {
  return workspace === undefined ? undefined : (await readWorkspaceConfig(workspace)).export
}

async function otherSprites(
  joined: NamedDocument[],
  workspace: string | undefined,
  folder: string,
  { host, open }: TargetSettings,
): Promise<NamedDocument[]> {
  const others = open.filter((document) => !joined.includes(document))
  const inMemory = new Set([...joined, ...open].map(({ file }) => file))
  for (const file of workspace === undefined ? [] : await host.listFiles(workspace)) {
    if (documentKindOf(file) !== 'sprite' || inMemory.has(file)) continue
    try {
      others.push(...(await importSource(file, host)).documents)
    } catch (error) {
      // A damaged document matters only if it may be on these pages, which would then no longer fit its export.
      if (await host.kindOf(join(folder, `${fileNameFor(stemOf(file))}.json`))) throw error
    }
  }
  return others
}
