import { uniqBy } from 'es-toolkit'
import { dirname, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { unlessFailed, type Problem, type Progress } from '#shared/base/problems'
import type { OptionOverrides } from '#shared/document/exportOptions'
import type { ExportTarget } from '#shared/document/exportTarget'
import { allTargetsOf } from '#shared/formats/formats'
import { jobFor, refuseUnknownFormat, sharedPagesOf } from '#shared/pipeline/export/exportJobs'
import type { ExportSummary } from '#shared/pipeline/export/results'
import { documentKindOf } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import type { LoadedDocument } from '../DocumentLoader'
import { createNodeHost } from '../nodeHost'
import { realPathOf } from '../realPath'
import { readWorkspaceConfig, workspaceOf } from '../workspace'
import { compareFolder, type FolderChanges } from './compareFolder'
import type { Job } from './FolderJobs'
import { planFolder, type FolderPlan, type PlanSettings } from './planFolder'
import { SourceFiles } from './SourceFiles'
import { writeFolders } from './writeFolders'

/** A document that is to go to a target. */
export interface ExportOrder {
  document: LoadedDocument
  target: ExportTarget
  /** The folder whose settings and other documents count for it. */
  workspace?: string
}

export interface ExportContext extends Omit<PlanSettings, 'defaults' | 'targets'> {
  /** Every document that is in memory. */
  open: LoadedDocument[]
  /** The files and folders that the user named. */
  named?: string[]
  /** `namesMentioned` for a saved document, where that is known without reading it. */
  mentionsOf?: (document: string) => string | undefined
  /** Allows it to overwrite files that Framefall did not write. */
  replace?: boolean
}

export interface PreparedExport {
  changes: FolderChanges[]
  summary: ExportSummary
  /** With an error among them, some document is left out. */
  problems: Problem[]
  /** All that goes out, asked for or not. */
  jobs: Job[]
  again(): Promise<PreparedExport>
}

/** Exports in memory, and works out what that does to each folder. It throws if a folder cannot take it. */
export async function prepareExport(orders: ExportOrder[], context: ExportContext): Promise<PreparedExport> {
  const plans: FolderPlan[] = []
  for (const ordersThere of groupBy(orders, ({ target }) => realPathOf(target.folder)).values()) {
    const [{ target, workspace }] = ordersThere
    const jobs: Job[] = []
    for (const order of ordersThere) jobs.push(await jobOf(order, context.flags))
    jobs.push(...(await jobsOnTheirPages(jobs, ordersThere[0], context)))
    plans.push(
      await planFolder(target.folder, jobs, {
        ...context,
        defaults: await defaultsOf(workspace),
        targets: await workspaceTargets(workspace),
      }),
    )
  }

  const sources = await sourcesAround(orders, plans, context)
  const changes: FolderChanges[] = []
  for (const plan of plans) changes.push(await compareFolder(plan, sources, context.replace ?? false))
  const problems = changes.flatMap(({ plan, problems }) => [...plan.problems, ...problems])
  return {
    changes,
    summary: summaryOf(changes),
    problems: uniqBy(problems, (problem) => JSON.stringify(problem)),
    jobs: plans.flatMap(({ outputs }) => outputs.map(({ job }) => job)),
    again: () => prepareExport(orders, context),
  }
}

/** Writes a prepared export. If another has changed one of its folders meanwhile, it is prepared again. */
export async function writeExport(prepared: PreparedExport, progress: Progress): Promise<ExportSummary> {
  return (await writeFolders(prepared.changes, progress))
    ? prepared.summary
    : writeExport(await prepared.again(), progress)
}

/** A target's options lie over the workspace's defaults, and under the command line's flags. */
async function jobOf({ document, target, workspace }: ExportOrder, flags?: OptionOverrides): Promise<Job> {
  return jobFor(document, target.format, await defaultsOf(workspace), target, flags)
}

async function defaultsOf(workspace: string | undefined): Promise<PlanSettings['defaults']> {
  return workspace === undefined ? undefined : (await readWorkspaceConfig(workspace)).export
}

/** Those that every document of the workspace goes to. */
export async function workspaceTargets(workspace: string | undefined): Promise<ExportTarget[]> {
  if (workspace === undefined) return []
  const { targets = [] } = await readWorkspaceConfig(workspace)
  for (const { format } of targets) refuseUnknownFormat(format, join(workspace, CONFIG_NAME))
  return targets
}

/** For the workspace's other sprites whose targets name the same shared pages, whether or not they are on them yet. */
async function jobsOnTheirPages(
  jobs: Job[],
  { target, workspace }: ExportOrder,
  context: ExportContext,
): Promise<Job[]> {
  const pages = new Set(jobs.flatMap((job) => sharedPagesOf(job) ?? []))
  if (pages.size === 0) return []
  const { documents, open, flags } = context
  const others = new Set(open)
  for (const file of workspace === undefined ? [] : await documents.host.listFiles(workspace)) {
    const other = documentKindOf(file) === 'sprite' && (await unlessFailed(documents.open(file)))
    if (other) others.add(other)
  }
  for (const { document } of jobs) others.delete(document)

  const theirs: Job[] = []
  const common = await workspaceTargets(workspace)
  for (const document of others) {
    for (const own of allTargetsOf(document, common).filter(({ folder }) => folder === target.folder)) {
      const job = await unlessFailed(jobOf({ document, target: own, workspace }, flags))
      if (job && pages.has(sharedPagesOf(job) ?? '')) theirs.push(job)
    }
  }
  return theirs
}

async function sourcesAround(orders: ExportOrder[], plans: FolderPlan[], context: ExportContext): Promise<SourceFiles> {
  const { open, mentionsOf, named = [], whole = new Map<string, unknown>() } = context
  const exported = [...new Set(plans.flatMap(({ outputs }) => outputs.map(({ job }) => job.document)))]
  const workspaces = new Set(whole.keys())
  const loose: string[] = []
  const places = [
    ...plans.map(({ folder }) => join(folder.path, CONFIG_NAME)),
    ...orders.flatMap(({ document }) => document.source ?? []),
  ]
  for (const [folder, [place]] of groupBy(places, dirname)) {
    const workspace = await workspaceOf(join(folder, CONFIG_NAME))
    if (workspace === null) loose.push(place)
    else workspaces.add(workspace)
  }
  const owners = plans.flatMap(({ folder }) => folder.manifest.exports.flatMap((entry) => folder.sourceOf(entry) ?? []))
  // Its own host, so that `--watch` does not take every document that is looked through for a part of the export.
  return new SourceFiles(
    { exported, open, named: [...named, ...owners], workspaces: [...workspaces], loose, mentionsOf },
    createNodeHost(),
  )
}

function summaryOf(changes: FolderChanges[]): ExportSummary {
  const files = changes.flatMap((each) => [...each.files.values()])
  return {
    folders: changes.flatMap(({ plan }) => (plan.outputs.length > 0 ? plan.folder.path : [])),
    files: files.map(({ path }) => path),
    written: files.flatMap(({ path, state }) => (state === 'unchanged' ? [] : path)),
    removed: changes.flatMap(({ plan, leftovers }) =>
      [...leftovers.files, ...leftovers.assets].map((name) => join(plan.folder.path, name)),
    ),
  }
}
