import { join } from 'pathe'
import { toProblem, warning, type Problem } from '#shared/base/problems'
import type { Exported, Imported } from '#shared/convert/format'
import { layeredOptions, type OptionOverrides } from '#shared/document/exportOptions'
import type { Host } from '#shared/host/host'
import { formatsFor, type ExportFormat } from '#shared/pipeline/export/exportDocuments'
import {
  knownFormat,
  targetsOf,
  type ExportJob,
  type ExportJobs,
  type ExportSummary,
} from '#shared/pipeline/export/exportJobs'
import { linkedPaths, type NamedDocument } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { requireAllowed } from '../../io/allowedFolders'
import { runJobs } from '../../io/export/runJobs'
import { targetJobs, type WantedExport } from '../../io/export/targetJobs'
import { writeOutputs } from '../../io/export/writeOutputs'
import { readWorkspaceConfig, workspaceAround, workspaceOf } from '../../io/workspace'
import { whileWriting } from '../terminal/interruptions'
import { toImportOptions, type SlicingFlags } from '../terminal/options'
import { shown, type Terminal } from '../terminal/Terminal'
import { openForExport } from './openForExport'
import type { Scratch } from './Scratch'
import type { Steps } from './steps'

export interface ExportFlags extends SlicingFlags, OptionOverrides {
  out?: string
  format?: ExportFormat
}

export interface ExportCall {
  sources: string[]
  flags: ExportFlags
}

interface Context {
  terminal: Terminal
  scratch: Scratch
  host: Host
  steps: Steps
  exportJob: (job: ExportJob) => Promise<Exported>
}

export const NOTHING_WRITTEN: ExportSummary = { files: [], written: [], removed: [] }

/**
 * Writes nothing unless every source could be read and exported, and reports what stood in the way.
 * Null says that there was neither `--out` nor a remembered target.
 */
export async function exportSources(call: ExportCall, context: Context): Promise<ExportSummary | null> {
  const { sources, flags } = call
  const { terminal, scratch, host, steps } = context
  function passes(problems: Problem[]): boolean {
    terminal.report(problems.map((problem) => scratch.explain(problem)))
    return !terminal.failed
  }

  try {
    steps.dependOn(sources.map((source) => join(source, CONFIG_NAME)))
    const settings = {
      host,
      options: toImportOptions(flags),
      ...scratch.unpacking,
      confirm: terminal.confirmFolder,
      update: true,
    }
    const { documents, problems } = await openForExport(sources, settings, steps)
    if (!passes(problems)) return NOTHING_WRITTEN

    const planned = await (flags.out === undefined
      ? rememberedJobs(documents, call, context)
      : flaggedJob(documents, call, flags.out))
    if (!passes(planned.problems)) return NOTHING_WRITTEN
    if (planned.jobs.length === 0) return null

    const exported = new Set(planned.jobs.flatMap((job) => job.documents))
    const bystanders = documents.filter((each) => !exported.has(each)).flatMap(({ content }) => linkedPaths(content))
    const prepared = await runJobs(planned.jobs, context.exportJob, [...sources, ...bystanders])
    return passes(prepared.problems) ? await whileWriting(() => writeOutputs(prepared, host.progress)) : NOTHING_WRITTEN
  } catch (error) {
    passes([toProblem(error, '')])
    return NOTHING_WRITTEN
  }
}

export function toJson({ files, written, removed }: ExportSummary): Record<keyof ExportSummary, string[]> {
  return { files: files.map(shown), written: written.map(shown), removed: removed.map(shown) }
}

/** The flags, over the defaults of the first workspace among the sources. */
async function flaggedJob(all: NamedDocument[], { sources, flags }: ExportCall, folder: string): Promise<ExportJobs> {
  const workspace = (await Promise.all(sources.map(workspaceOf))).find((each) => each !== null)
  const defaults = workspace === undefined ? undefined : (await readWorkspaceConfig(workspace)).export
  const format = knownFormat(flags.format ?? defaults?.format ?? 'framefall', join(workspace ?? '', CONFIG_NAME))
  const { documents, problems } = suitedTo(format, all)
  return { jobs: [{ documents, format, folder, options: layeredOptions(defaults, flags) }], problems }
}

async function rememberedJobs(documents: NamedDocument[], call: ExportCall, context: Context): Promise<ExportJobs> {
  const { sources, flags } = call
  const { host, scratch, terminal } = context
  const wanted: WantedExport[] = []
  for (const document of documents) {
    const { file } = document
    // The targets of a document in a ZIP lie in a folder that is about to be deleted.
    if (file === null || scratch.holds(file)) continue
    for (const target of targetsOf(document).filter(({ format }) => format === (flags.format ?? format))) {
      const workspace = await workspaceAround(file, sources)
      await requireAllowed({ namedBy: file, workspace, folder: target.folder }, terminal.confirmFolder)
      wanted.push({ document, target, workspace })
    }
  }
  return targetJobs(wanted, { host, open: documents, flags })
}

/** A workspace mixes kinds, and a format may suit only some. If it suits none, the exporter is left to refuse. */
function suitedTo(format: ExportFormat, all: NamedDocument[]): Imported {
  const suits = ({ content }: NamedDocument): boolean => formatsFor(content.kind).includes(format)
  if (!all.some(suits)) return { documents: all, problems: [] }
  const skipped = all.filter((document) => !suits(document) && formatsFor(document.content.kind).length > 0)
  return {
    documents: all.filter(suits),
    problems: skipped.map(({ file, name }) => warning(file ?? name, 'export.skipped', { format })),
  }
}
