import { join } from 'pathe'
import { toProblem, warning, type Problem } from '#shared/base/problems'
import type { OptionOverrides } from '#shared/document/exportOptions'
import { targetsOf } from '#shared/document/exportTarget'
import { DEFAULT_FORMAT, exporterFor, formatsFor } from '#shared/formats/formats'
import type { Host } from '#shared/host/host'
import { refuseUnknownFormat } from '#shared/pipeline/export/exportJobs'
import type { ExportSummary } from '#shared/pipeline/export/results'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { requireAllowed } from '../../io/allowedFolders'
import { Documents, type OpenDocument } from '../../io/Documents'
import { prepareExport, writeExport, type ExportOrder } from '../../io/export/exportOrders'
import type { Steps } from '../../io/steps'
import { readWorkspaceConfig, workspaceAround, workspaceOf } from '../../io/workspace'
import { whileWriting } from '../terminal/interruptions'
import { toImportOptions, type SlicingFlags } from '../terminal/options'
import { shown, type Terminal } from '../terminal/Terminal'
import { openSources } from './openSources'
import type { Scratch } from './Scratch'

export interface ExportFlags extends SlicingFlags, OptionOverrides {
  out?: string
  format?: string
  replace?: boolean
  dryRun?: boolean
}

export interface ExportCall {
  sources: string[]
  flags: ExportFlags
}

interface Context {
  terminal: Terminal
  scratch: Scratch
  host: Host
  /** Where they are remembered, as they are for `--watch`. */
  steps?: Steps
}

export const NOTHING_WRITTEN: ExportSummary = { files: [], written: [], removed: [] }

/**
 * Exports the documents that have nothing wrong with them, and reports the rest.
 * Null says that there was neither `--out` nor a remembered target.
 */
export async function exportSources(call: ExportCall, context: Context): Promise<ExportSummary | null> {
  const { sources, flags } = call
  const { terminal, scratch, host, steps } = context
  const report = (problems: Problem[]): void => terminal.report(problems.map((problem) => scratch.explain(problem)))

  try {
    steps?.dependOn(sources.map((source) => join(source, CONFIG_NAME)))
    const documents = new Documents(host, steps)
    const settings = {
      options: toImportOptions(flags),
      ...scratch.unpacking,
      confirm: terminal.confirmFolder,
      update: !flags.dryRun,
    }
    const { opened, whole, problems, hasFailed } = await openSources(sources, settings, documents)
    report(problems)
    if (hasFailed) return NOTHING_WRITTEN

    const orders = await (flags.out === undefined
      ? rememberedOrders(opened, call, context)
      : flaggedOrders(opened, call, flags.out))
    if (orders.length === 0) return terminal.failed ? NOTHING_WRITTEN : null
    const { replace } = flags
    const prepared = await prepareExport(orders, {
      documents,
      open: opened,
      named: sources,
      whole,
      flags,
      replace,
      apart: Boolean(steps),
    })
    const covered = new Set([...orders, ...prepared.jobs].map(({ document }) => document))
    report([
      ...prepared.problems,
      ...leftOutWarnings(
        opened.filter((each) => !covered.has(each)),
        orders,
        call,
      ),
    ])
    return flags.dryRun ? prepared.summary : await whileWriting(() => writeExport(prepared, host.progress))
  } catch (error) {
    report([toProblem(error, '')])
    return NOTHING_WRITTEN
  }
}

export function toJson({ files, written, removed }: ExportSummary): Record<keyof ExportSummary, string[]> {
  return { files: files.map(shown), written: written.map(shown), removed: removed.map(shown) }
}

/** With the defaults of the first workspace among the sources. */
async function flaggedOrders(
  opened: OpenDocument[],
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

async function rememberedOrders(opened: OpenDocument[], call: ExportCall, context: Context): Promise<ExportOrder[]> {
  const { sources, flags } = call
  const { scratch, terminal } = context
  const orders: ExportOrder[] = []
  for (const document of opened) {
    const { file } = document
    // The targets of a document in a ZIP lie in a folder that is about to be deleted.
    if (file === null || scratch.holds(file)) continue
    for (const target of targetsOf(document).filter(({ format }) => format === (flags.format ?? format))) {
      const workspace = await workspaceAround(file, sources)
      await requireAllowed({ namedBy: file, workspace, folder: target.folder }, terminal.confirmFolder)
      orders.push({ document, target, workspace })
    }
  }
  return orders
}

/** A tileset goes out as a part of the maps that use it, so it is not missed. */
function leftOutWarnings(leftOut: OpenDocument[], [order]: ExportOrder[], { flags }: ExportCall): Problem[] {
  const missed = leftOut.filter(({ content }) => formatsFor(content.kind).length > 0)
  const format = flags.out === undefined ? flags.format : order?.target.format
  if (flags.out !== undefined)
    return missed.map(({ file, name }) => warning(file ?? name, 'export.skipped', { format: format ?? '' }))
  const values = { count: missed.length, names: missed.map(({ name }) => name).join(', '), format: format ?? '' }
  return missed.length > 0
    ? [warning('', format ? 'export.withoutTargetOfFormat' : 'export.withoutTarget', values)]
    : []
}
