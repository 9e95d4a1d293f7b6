import { InvalidArgumentError, Option, type Command } from 'commander'
import { Cancelled } from '#shared/base/problems'
import { GAPS, PAGE_SIZES, RUNTIME_LANGUAGES } from '#shared/document/exportOptions'
import { EXPORT_FORMATS } from '#shared/formats/formats'
import { DEFAULT_ATLAS } from '#shared/imaging/packing/atlas'
import { t } from '#shared/messages/translate'
import { describeCounts, NOTHING_WRITTEN, type ExportSummary } from '#shared/pipeline/export/results'
import { exportSources, lastExportOf, type ExportCall, type ExportFlags } from '../sources/exportSources'
import { SIGNALS } from '../sources/interruptions'
import { Scratch } from '../sources/Scratch'
import { createExportHost } from '../sources/source'
import { WatchedExport } from '../sources/watch/WatchedExport'
import {
  parseCount,
  parsePath,
  parsePaths,
  toImportOptions,
  withLayerFlags,
  withSlicingFlags,
  type SlicingFlags,
} from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

type Flags = ExportFlags & SlicingFlags & { watch?: boolean }

export function addExport(program: Command, terminal: Terminal): void {
  const { pageSize, padding, extrusion } = DEFAULT_ATLAS
  const command = program
    .command('export')
    .description(t('cli.export'))
    .argument('<source...>', t('cli.source'), parsePaths)
    .option('-o, --out <dir>', t('export.outFlag'), parsePath)
    .addOption(new Option('--format <format>', t('cli.format')).choices(EXPORT_FORMATS))
    .option('--watch', t('export.watchFlag'))
    .option('--replace', t('export.replaceFlag'))
    .addOption(new Option('--dry-run', t('export.dryRunFlag')).conflicts('watch'))
    .option('--page-size <N>', t('export.pageSizeFlag', { standard: pageSize }), parseWithin(PAGE_SIZES))
    .option('--power-of-two', t('export.powerOfTwoFlag'))
    .option('--no-power-of-two', t('export.turnOffFlag'))
    .option('--padding <N>', t('export.paddingFlag', { standard: padding }), parseWithin(GAPS))
    .option('--extrusion <N>', t('export.extrusionFlag', { standard: extrusion }), parseWithin(GAPS))
    .option('--trim', t('export.trimFlag'))
    .option('--no-trim', t('export.noTrimFlag'))
    .option('--shared-pages <name>', t('cli.sharedPages'), parseName)
    .option('--no-shared-pages', t('export.turnOffFlag'))
    .option('--chunk <N>', t('cli.chunk'), parseCount)
    .option('--no-chunk', t('export.turnOffFlag'))
    .option('--types', t('export.typesFlag'))
    .option('--no-types', t('export.turnOffFlag'))
    .addOption(new Option('--runtime <language>', t('export.runtimeFlag')).choices(RUNTIME_LANGUAGES))
    .option('--no-runtime', t('export.turnOffFlag'))

  // The parser turns these off with false, and the options with null.
  for (const [flag, key] of Object.entries({ 'shared-pages': 'sharedPages', chunk: 'chunk', runtime: 'runtime' })) {
    command.on(`option:no-${flag}`, () => command.setOptionValue(key, null))
  }

  withLayerFlags(withSlicingFlags(command)).action(async (sources: string[], flags: Flags) => {
    const call = { sources, flags, slicing: toImportOptions(flags) }
    if (await (flags.watch ? exportOnEverySave : exportOnce)(call, terminal)) return
    const { format } = flags
    command.error(`${t('cli.error')}: ${format ? t('export.noTargetsOfFormat', { format }) : t('export.noTargets')}`)
  })
}

/** Resolves to whether there was anywhere to export to. */
async function exportOnce(call: ExportCall, terminal: Terminal): Promise<boolean> {
  const host = createExportHost(call.flags, terminal.progress(t('cli.exporting')))
  const context = { host, scratch: new Scratch(), confirm: terminal.confirmFolder, last: await lastExportOf(call) }
  const { summary, problems } = await exportSources(call, context).finally(() => context.scratch.remove())
  terminal.report(problems)
  if (summary) terminal.finish(toJson(summary), call.flags.dryRun ? describeChanges(summary) : summary.files.map(shown))
  return summary !== null
}

/** The same, until it is interrupted. */
async function exportOnEverySave(call: ExportCall, terminal: Terminal): Promise<boolean> {
  const stop = new AbortController()
  const interrupt = (): void => stop.abort()
  // Once only, so that a second Ctrl+C ends even a write that hangs.
  for (const signal of SIGNALS) process.once(signal, interrupt)
  const showProgress = terminal.progress(t('cli.exporting'))
  const host = createExportHost(call.flags, (done, total) => {
    if (stop.signal.aborted) throw new Cancelled()
    showProgress(done, total)
  })
  const watched = new WatchedExport(call, host, stop.signal)

  try {
    for (let isFirst = true; isFirst || (await watched.becomesOutdated()); isFirst = false) {
      const startMs = performance.now()
      const { summary, problems } = await watched.run(terminal.confirmFolder)
      terminal.report(problems)
      if (!summary && isFirst) return false
      printRun(summary ?? NOTHING_WRITTEN, Math.round(performance.now() - startMs), terminal)
    }
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error
    terminal.report([])
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt)
    await watched.close()
  }
  return true
}

function printRun(summary: ExportSummary, ms: number, terminal: Terminal): void {
  const values = { time: new Date().toTimeString().slice(0, 8), ms, counts: describeCounts(summary) }
  const failure = summary.files.length > 0 ? 'export.watchPartly' : 'export.watchFailed'
  terminal.finish({ ...toJson(summary), ms }, [t(terminal.failed ? failure : 'export.watchDone', values)])
  terminal.forgetProblems()
}

function toJson({ files, written, removed }: ExportSummary): Omit<ExportSummary, 'folders'> {
  return { files: files.map(shown), written: written.map(shown), removed: removed.map(shown) }
}

function describeChanges({ written, removed }: ExportSummary): string[] {
  return [
    ...written.map((file) => t('export.wouldWrite', { file: shown(file) })),
    ...removed.map((file) => t('export.wouldRemove', { file: shown(file) })),
  ]
}

function parseWithin({ min, max }: { min: number; max: number }): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN
    if (!(number >= min && number <= max)) throw new InvalidArgumentError(t('export.badRange', { min, max }))
    return number
  }
}

function parseName(text: string): string {
  if (text === '') throw new InvalidArgumentError(t('export.badName'))
  return text
}
