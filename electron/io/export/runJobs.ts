import { groupBy } from '#shared/base/collections'
import type { Problem } from '#shared/base/problems'
import type { Exported } from '#shared/convert/format'
import type { OutputFile } from '#shared/host/host'
import type { ExportJob } from '#shared/pipeline/export/exportJobs'
import { linkedPaths } from '#shared/project/documents'
import { staleEngineFiles } from './staleEngineFiles'
import { planOutputs, type WritePlan } from './writeOutputs'

export interface Prepared extends WritePlan {
  problems: Problem[]
}

/** Exports in memory and checks every name. Nothing is written yet. `sources` are spared, as the documents' own files are. */
export async function runJobs(
  jobs: ExportJob[],
  exportJob: (job: ExportJob) => Promise<Exported>,
  sources: string[] = [],
): Promise<Prepared> {
  const documents = jobs.flatMap((job) => job.documents)
  const spared = [...sources, ...documents.flatMap(({ file, content }) => linkedPaths(content).concat(file ?? []))]
  const parts: Prepared[] = []
  for (const [folder, jobsThere] of groupBy(jobs, (job) => job.folder)) {
    const results: Exported[] = []
    for (const job of jobsThere) results.push(await exportJob(job))
    const problems = results.flatMap((result) => result.problems)
    const plan = await planOutputs(withoutRepeats(results), folder, spared)
    parts.push({ ...plan, problems: [...problems, ...(await staleEngineFiles(plan.outputs))] })
  }
  return {
    outputs: parts.flatMap(({ outputs }) => outputs),
    leftovers: parts.flatMap(({ leftovers }) => leftovers),
    problems: parts.flatMap(({ problems }) => problems),
  }
}

/** Two formats of one sprite both hold `NAME.json` and its pages. Where they differ, they are left to collide. */
function withoutRepeats(results: Exported[]): OutputFile[] {
  const earlier = new Map<string, OutputFile>()
  return results.flatMap(({ files }) => {
    const fresh = files.filter(({ name, content }) => !isSameContent(content, earlier.get(name)?.content))
    for (const file of fresh) earlier.set(file.name, file)
    return fresh
  })
}

function isSameContent(a: OutputFile['content'], b: OutputFile['content'] | undefined): boolean {
  return typeof a === 'string' || typeof b !== 'object' ? a === b : Buffer.compare(a, b) === 0
}
