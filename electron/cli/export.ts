import { Option, type Command } from 'commander'
import { join } from 'pathe'
import { linkedPaths, type NamedDocument } from '#shared/documents/document'
import { EXPORT_FORMATS, exportDocuments, formatsFor, type ExportFormat } from '#shared/formats/exportDocuments'
import type { ExportOptions } from '#shared/formats/exportOptions'
import type { Imported } from '#shared/formats/importer'
import { t } from '#shared/messages/translate'
import { InputError, toProblem, warning, type Problem } from '#shared/problems'
import { CONFIG_NAME } from '#shared/workspace/config'
import { readWorkspaceConfig, workspaceOf } from '../io/workspace'
import { writeOutputs } from '../io/writeOutputs'
import { openForExport } from './openForExport'
import { parseCount, parsePath, parsePaths, toImportOptions, withSlicingFlags, type SlicingFlags } from './options'
import { Scratch } from './scratch'
import { createHostFor } from './source'
import { shown, type Terminal } from './terminal'

interface ExportFlags extends SlicingFlags, ExportOptions {
  out: string
  format?: ExportFormat
}

export function addExport(program: Command, terminal: Terminal): void {
  const command = program
    .command('export')
    .description(t('cli.export'))
    .argument('<source...>', t('cli.source'), parsePaths)
    .requiredOption('-o, --out <dir>', t('cli.out'), parsePath)
    .addOption(new Option('--format <format>', t('cli.format')).choices(EXPORT_FORMATS))
    .option('--shared-pages <name>', t('cli.sharedPages'))
    .option('--chunk <N>', t('cli.chunk'), parseCount)
  withSlicingFlags(command).action(async (sources: string[], flags: ExportFlags) => {
    const scratch = new Scratch()
    const report = (problems: Problem[]): void => terminal.report(problems.map((problem) => scratch.explain(problem)))
    let files: string[] = []
    try {
      files = (await exportSources(sources, flags, { terminal, scratch, report })).map(shown)
    } catch (error) {
      report([toProblem(error, '')])
    } finally {
      scratch.remove()
    }
    terminal.finish({ files }, files)
  })
}

interface Job {
  terminal: Terminal
  scratch: Scratch
  report: (problems: Problem[]) => void
}

/** Writes nothing unless every source could be read and exported. */
async function exportSources(sources: string[], flags: ExportFlags, job: Job): Promise<string[]> {
  const { terminal, scratch, report } = job
  const { format, ...options } = await settingsFor(sources, flags)
  const host = createHostFor(flags.out, terminal.progress(t('cli.exporting')))
  const opened = await openForExport(sources, {
    host,
    options: toImportOptions(flags),
    parentFor: (zip) => scratch.folderFor(zip),
    temporary: true,
    confirm: terminal.confirmFolder,
  })
  report(opened.problems)
  if (terminal.failed) return []

  const { documents, problems } = suitedTo(format, opened.documents)
  const exported = await exportDocuments(documents, format, host, options)
  report([...problems, ...exported.problems])
  if (terminal.failed) return []
  const origins = [...sources, ...opened.documents.flatMap(({ content }) => linkedPaths(content))]
  return writeOutputs(exported.files, flags.out, origins)
}

/** The flags, over the defaults of the first workspace among the sources. */
async function settingsFor(sources: string[], flags: ExportFlags): Promise<ExportOptions & { format: ExportFormat }> {
  const workspace = (await Promise.all(sources.map(workspaceOf))).find((folder) => folder !== null)
  const defaults = workspace === undefined ? undefined : (await readWorkspaceConfig(workspace)).export
  const wanted = flags.format ?? defaults?.format ?? 'framefall'
  const format = EXPORT_FORMATS.find((known) => known === wanted)
  if (!format) {
    const values = { format: wanted, known: EXPORT_FORMATS.join(', ') }
    throw new InputError(join(workspace ?? '', CONFIG_NAME), 'export.unknownFormat', values)
  }
  return { format, sharedPages: flags.sharedPages ?? defaults?.sharedPages, chunk: flags.chunk ?? defaults?.chunk }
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
