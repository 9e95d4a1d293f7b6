import { groupBy } from '../../base/collections'
import { compareNaturally, foldName } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import { layeredOptions, type ExportOptions, type OptionOverrides } from '../../document/exportOptions'
import type { ExportTarget } from '../../document/exportTarget'
import { t } from '../../messages/translate'
import type { DocumentKind, NamedDocument } from '../../project/documents'
import { EXPORT_FORMATS, type ExportFormat } from './exportDocuments'

/** One call of an exporter, and where its files go. */
export interface ExportJob {
  documents: NamedDocument[]
  format: ExportFormat
  folder: string
  options: ExportOptions
}

export interface ExportJobs {
  jobs: ExportJob[]
  problems: Problem[]
}

export interface ExportSummary {
  /** Every output, whether it changed or not. */
  files: string[]
  written: string[]
  removed: string[]
}

export function describeCounts({ files, written, removed }: ExportSummary): string {
  const counts = { written: written.length, unchanged: files.length - written.length, removed: removed.length }
  return t(removed.length > 0 ? 'export.countsWithRemoved' : 'export.counts', counts)
}

export function knownFormat(format: string, namedBy: string): ExportFormat {
  const known = EXPORT_FORMATS.find((each) => each === format)
  if (!known) throw new InputError(namedBy, 'export.unknownFormat', { format, known: EXPORT_FORMATS.join(', ') })
  return known
}

/** The options that make a difference to a format. */
export function optionsFor(kind: DocumentKind, format: string): (keyof ExportOptions)[] {
  if (kind !== 'sprite') return ['tmj', 'tmx', 'png'].includes(format) ? [] : ['chunk', 'runtime']
  if (format === 'gif') return []
  const common = ['powerOfTwo', 'padding', 'extrusion', 'trim', 'sharedPages', 'types', 'runtime'] as const
  // Aseprite's data names one image, which grows as far as it must.
  return format === 'aseprite' ? [...common] : ['pageSize', ...common]
}

export function targetsOf({ content }: Pick<NamedDocument, 'content'>): ExportTarget[] {
  return (content.kind !== 'tileset' && content.exports) || []
}

/** A target's options lie over the workspace's defaults, and under the command line's flags. */
export function jobFor(
  document: NamedDocument,
  target: ExportTarget,
  defaults?: ExportOptions,
  flags?: OptionOverrides,
): ExportJob {
  const format = knownFormat(target.format, document.file ?? document.name)
  const layered = layeredOptions(defaults, target, flags)
  const applying = optionsFor(document.content.kind, format).map((key) => [key, layered[key]])
  return { documents: [document], format, folder: target.folder, options: layeredOptions(Object.fromEntries(applying)) }
}

/** Sprites whose jobs have the same key are packed together. Undefined for a job that shares nothing. */
export function sharingKey({ folder, format, options: { sharedPages } }: ExportJob): string | undefined {
  return sharedPages === undefined ? undefined : JSON.stringify([folder, format, foldName(sharedPages)])
}

/** Joins the jobs that go out alike. Pages that are shared take the options of the first job that names them. */
export function joinJobs(jobs: ExportJob[]): ExportJobs {
  const settingsOf = ({ folder, format, options }: ExportJob): string => JSON.stringify([folder, format, options])
  const groups = [...groupBy(jobs, (job) => sharingKey(job) ?? settingsOf(job)).values()]
  const problems = groups.flatMap(([first, ...others]) => {
    const values = { pages: first.options.sharedPages ?? '', other: first.documents[0]?.name ?? '' }
    return others
      .filter((other) => settingsOf(other) !== settingsOf(first))
      .flatMap(({ documents }) => documents.map(({ file, name }) => warning(file ?? name, 'export.overruled', values)))
  })
  const joined = groups.map((group) => {
    // By name, so that the pages are the same whichever of their sprites asked for them.
    const documents = [...new Set(group.flatMap((job) => job.documents))]
    return { ...group[0], documents: documents.sort((a, b) => compareNaturally(a.name, b.name)) }
  })
  return { jobs: joined, problems }
}
