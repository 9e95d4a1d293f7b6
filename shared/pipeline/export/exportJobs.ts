import { intersection, omit, pick } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { compareNaturally, foldName } from '../../base/names'
import { InputError } from '../../base/problems'
import type { Exporter, ExportSettings, PageNeeds } from '../../convert/format'
import { layeredOptions, type ExportOptions, type OptionOverrides } from '../../document/exportOptions'
import { EXPORT_FORMATS, exporterFor } from '../../formats/formats'
import type { Content, NamedDocument } from '../../project/documents'

/** One document, to be exported in one format. */
export interface ExportJob<Of extends NamedDocument = NamedDocument> {
  document: Of
  format: string
  exporter: Exporter<Content>
  /** Only those that make a difference to it. */
  options: ExportOptions
}

/** One call of an exporter. It may be given documents that no job asks for, because they are on the same pages. */
interface Batch<Job extends ExportJob> {
  jobs: [Job, ...Job[]]
  documents: Job['document'][]
  settings: ExportSettings
}

export function refuseUnknownFormat(format: string, namedBy: string): void {
  if (EXPORT_FORMATS.includes(format)) return
  throw new InputError(namedBy, 'export.unknownFormat', { format, known: EXPORT_FORMATS.join(', ') })
}

/** Each layer of options overrules those before it. */
export function jobFor<Of extends NamedDocument>(
  document: Of,
  format: string,
  ...layers: (OptionOverrides | undefined)[]
): ExportJob<Of> {
  const namedBy = document.file ?? document.name
  refuseUnknownFormat(format, namedBy)
  const exporter = exporterFor(document.content.kind, format)
  if (!exporter) throw new InputError(namedBy, 'export.wrongKind', { format })
  const layered = layeredOptions(...layers)
  return { document, format, exporter, options: layeredOptions(pick(layered, exporter.options)) }
}

/** The job with the leader's options for the files that the two have in common: `NAME.json`, its pages and its chunks. */
export function following<Job extends ExportJob>(leader: ExportJob, job: Job): Job {
  const common = intersection(leader.exporter.options, job.exporter.options).filter(
    (key) => key !== 'types' && key !== 'runtime',
  )
  return { ...job, options: layeredOptions(omit(job.options, common), pick(leader.options, common)) }
}

/** The same for jobs whose sprites are packed together, and undefined for one that shares no pages. */
export function sharedPagesOf({ options }: Pick<ExportJob, 'options'>): string | undefined {
  return options.sharedPages && foldName(options.sharedPages)
}

/** Groups the jobs for one folder. With `apart`, only sprites that share pages go together. */
export function batchesOf<Job extends ExportJob>(jobs: Job[], apart = false): Batch<Job>[] {
  const [byPages, byDocument] = [groupBy(jobs, sharedPagesOf), groupBy(jobs, (job) => job.document)]
  const settled = jobs.map((job, index) => {
    const pages = sharedPagesOf(job)
    const sharers = (pages === undefined ? byDocument.get(job.document) : byPages.get(pages)) ?? [job]
    // To an exporter the runtime is only the language of the names that `types` writes.
    const settings = {
      ...job.options,
      ...needsOf(sharers),
      runtime: job.options.types ? job.options.runtime : undefined,
    }
    const key = JSON.stringify([job.format, job.document.content.kind, settings, apart && pages === undefined && index])
    return { job, sharers: pages === undefined ? undefined : sharers, settings, key }
  })
  return Array.from(groupBy(settled, ({ key }) => key).values(), ([{ job, sharers, settings }, ...others]) => {
    const batched: Batch<Job>['jobs'] = [job, ...others.map((other) => other.job)]
    const documents = [...new Set((sharers ?? batched).map(({ document }) => document))]
    // So that the pages are the same whichever of their sprites asked for them.
    if (sharers) documents.sort((a, b) => compareNaturally(a.name, b.name))
    return { jobs: batched, settings, documents }
  })
}

function needsOf(jobs: ExportJob[]): PageNeeds {
  return Object.assign({}, ...jobs.map(({ exporter }) => exporter.needs))
}
