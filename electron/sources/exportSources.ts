import { difference, union, uniqBy } from 'es-toolkit'
import { join } from 'pathe'
import { InputError, isError, toProblem, warning, type Problem } from '#shared/base/problems'
import type { ImportOptions } from '#shared/imaging/slicing/slicing'
import type { OptionOverrides } from '#shared/document/exportOptions'
import { targetsOf } from '#shared/document/exportTarget'
import { allTargetsOf, DEFAULT_FORMAT, exporterFor, formatsFor } from '#shared/formats/formats'
import type { Host } from '#shared/host/host'
import { refuseUnknownFormat } from '#shared/pipeline/export/exportJobs'
import { NOTHING_WRITTEN, type ExportRun, type ExportSummary } from '#shared/pipeline/export/results'
import { unmatchedAnswers } from '#shared/pipeline/import/collisionAnswers'
import { CONFIG_NAME, isConfigFile } from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import type { LoadedDocument } from '../io/DocumentLoader'
import { Documents } from '../io/Documents'
import { prepareExport, workspaceTargets, writeExport, type ExportOrder } from '../io/export/exportOrders'
import { kindOf } from '../io/listFiles'
import type { Steps } from '../io/steps'
import { readWorkspaceConfig, workspaceAround, workspaceOf } from '../io/workspace'
import { whileWriting } from './interruptions'
import { LastExport } from './lastExport/LastExport'
import { openSources } from './openSources'
import type { Scratch } from './Scratch'
import { rememberFiles } from '../io/MovedFiles'

export interface ExportFlags extends OptionOverrides {
  out?: string
  format?: string
  replace?: boolean
  dryRun?: boolean
}

export interface ExportCall {
  sources: string[]
  flags: ExportFlags
  slicing?: ImportOptions
}

interface Context {
  host: Host
  scratch: Scratch
  confirm?: ConfirmFolder
  /** Where they are remembered, as they are for `--watch`. */
  steps?: Steps
  /** Lets it leave out the documents that have not changed. */
  last?: LastExport
}

/** Exports the documents that have nothing wrong with them, and reports the rest. */
export async function exportSources(call: ExportCall, context: Context): Promise<ExportRun> {
  const { host, scratch, confirm, steps, last } = context
  const { sources, flags, slicing = {} } = call
  const problems: Problem[] = []

  async function run(): Promise<ExportSummary | null> {
    steps?.dependOn(sources.map((source) => join(source, CONFIG_NAME)))
    const documents = new Documents(host, steps)
    const settings = { options: slicing, ...scratch.unpacking, confirm, update: !flags.dryRun, sift: last?.sift }
    const { opened, whole, hasFailed, ...rest } = await openSources(sources, settings, documents)
    problems.push(...rest.problems)
    if (hasFailed) return NOTHING_WRITTEN
    problems.push(...(await unmatchedAnswers(opened, host, slicing.collision)))
    await rememberFiles(opened.filter(({ file }) => file !== null && !scratch.holds(file)))

    // The targets of a document in a ZIP lie in a folder that is about to be deleted.
    const lasting = opened.filter(({ file }) => file === null || !scratch.holds(file))
    const orders = await (flags.out === undefined
      ? rememberedOrders(lasting, call, confirm)
      : flaggedOrders(opened, call, flags.out))
    if (orders.length === 0) return problems.some(isError) ? NOTHING_WRITTEN : null
    const plan = {
      documents,
      open: opened,
      named: sources,
      whole,
      flags,
      replace: flags.replace,
      mentionsOf: last?.mentionsOf,
    }
    const prepared = await prepareExport(orders, { ...plan, apart: Boolean(steps) }).catch((error: unknown) => {
      // What stops a part of an export, such as a name that is taken, may not stop the whole.
      if (error instanceof InputError && last?.takeAll()) return undefined
      throw error
    })
    if (!prepared) return run()
    const said = [...rest.problems, ...prepared.problems]
    if (await last?.widenFor({ opened, orders, prepared, documents, problems: said })) return run()

    const covered = [...orders, ...prepared.jobs].map(({ document }) => document)
    problems.push(...prepared.problems, ...(last?.warnings ?? []))
    problems.push(...leftOutWarnings(difference(opened, covered), orders, call))
    if (flags.dryRun) return prepared.summary
    const written = await whileWriting(() => writeExport(prepared, host.progress))
    last?.save(prepared)
    return { ...written, files: union(written.files, last?.files ?? []) }
  }

  const summary = await run().catch((error: unknown) => {
    problems.push(toProblem(error, ''))
    return NOTHING_WRITTEN
  })
  const distinct = uniqBy(problems, (problem) => JSON.stringify(problem))
  return { summary, problems: distinct.map((problem) => scratch.explain(problem)) }
}

/** Undefined unless the call is for one whole folder. `--collision` is matched against all of its maps. */
export async function lastExportOf(call: ExportCall): Promise<LastExport | undefined> {
  const [source = '', ...others] = call.sources
  const isFolder = isConfigFile(source) || (await kindOf(source)) === 'folder'
  const mayLeaveOut = isFolder && others.length === 0 && !call.flags.dryRun && !call.slicing?.collision
  return mayLeaveOut ? new LastExport(call) : undefined
}

/** With the defaults of the first workspace among the sources. */
async function flaggedOrders(
  opened: LoadedDocument[],
  { sources, flags }: ExportCall,
  folder: string,
): Promise<ExportOrder[]> {
  const workspace = (await Promise.all(sources.map(workspaceOf))).find((each) => each !== null)
  const defaults = workspace === undefined ? undefined : (await readWorkspaceConfig(workspace)).export
  const format = flags.format ?? defaults?.format ?? DEFAULT_FORMAT
  refuseUnknownFormat(format, join(workspace ?? '', CONFIG_NAME))
  // A workspace mixes kinds, and a format may suit only some. If it suits none, they are left to be refused.
  const suited = opened.filter(({ content }) => exporterFor(content.kind, format))
  return (suited.length > 0 ? suited : opened).map((document) => ({ document, target: { format, folder }, workspace }))
}

async function rememberedOrders(
  opened: LoadedDocument[],
  { sources, flags }: ExportCall,
  confirm?: ConfirmFolder,
): Promise<ExportOrder[]> {
  const orders: ExportOrder[] = []
  for (const document of opened) {
    const { file } = document
    if (file === null) continue
    const workspace = await workspaceAround(file, sources)
    for (const target of allTargetsOf(document, await workspaceTargets(workspace))) {
      if (target.format !== (flags.format ?? target.format)) continue
      const namedBy = targetsOf(document).includes(target) ? file : join(workspace, CONFIG_NAME)
      await requireAllowed({ namedBy, workspace, folder: target.folder }, confirm)
      orders.push({ document, target, workspace })
    }
  }
  return orders
}

/** A tileset goes out as a part of the maps that use it, so it is not missed. */
function leftOutWarnings(leftOut: LoadedDocument[], [order]: ExportOrder[], { flags }: ExportCall): Problem[] {
  const missed = leftOut.filter(({ content }) => formatsFor(content.kind).length > 0)
  const format = flags.out === undefined ? flags.format : order?.target.format
  if (flags.out !== undefined)
    return missed.map(({ file, name }) => warning(file ?? name, 'export.skipped', { format: format ?? '' }))
  const values = { count: missed.length, names: missed.map(({ name }) => name).join(', '), format: format ?? '' }
  return missed.length > 0
    ? [warning('', format ? 'export.withoutTargetOfFormat' : 'export.withoutTarget', values)]
    : []
}
