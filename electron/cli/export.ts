import { InvalidArgumentError, Option, type Command } from 'commander'
import { GAPS, PAGE_SIZES, RUNTIME_LANGUAGES } from '#shared/document/exportOptions'
import { EXPORT_FORMATS } from '#shared/formats/formats'
import { DEFAULT_ATLAS } from '#shared/imaging/packing/atlas'
import { t } from '#shared/messages/translate'
import type { ExportSummary } from '#shared/pipeline/export/results'
import { exportSources, toJson, type ExportCall, type ExportFlags } from './sources/exportSources'
import { Scratch } from './sources/Scratch'
import { createExportHost } from './sources/source'
import { parseCount, parsePath, parsePaths, withSlicingFlags } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'
import { watchExport } from './watch/watchExport'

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

  withSlicingFlags(command).action(async (sources: string[], flags: ExportFlags & { watch?: boolean }) => {
    const call = { sources, flags }
    if (await (flags.watch ? watchExport : exportOnce)(call, terminal)) return
    const { format } = flags
    command.error(`${t('cli.error')}: ${format ? t('export.noTargetsOfFormat', { format }) : t('export.noTargets')}`)
  })
}

/** Resolves to whether there was anywhere to export to. */
async function exportOnce(call: ExportCall, terminal: Terminal): Promise<boolean> {
  const scratch = new Scratch()
  const host = createExportHost(call.flags.out, terminal.progress(t('cli.exporting')))
  const summary = await exportSources(call, { terminal, scratch, host }).finally(() => scratch.remove())
  if (summary) terminal.finish(toJson(summary), call.flags.dryRun ? describeChanges(summary) : summary.files.map(shown))
  return summary !== null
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
