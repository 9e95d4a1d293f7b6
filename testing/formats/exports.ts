import { uniqBy } from 'es-toolkit'
import { formatsFor } from '#shared/formats/formats'
import { batchesOf, jobFor } from '#shared/pipeline/export/exportJobs'

/** What a format's exporter makes of some documents, in memory. */
export async function exportDocuments(documents, format, host, options = {}) {
  const jobs = documents
    .filter(({ content }) => formatsFor(content.kind).length > 0)
    .map((each) => jobFor(each, format, options))
  const results = []
  for (const batch of batchesOf(jobs))
    results.push(...(await batch.jobs[0].exporter.export(batch.documents, host, batch.settings)))
  const assets = uniqBy(
    results.flatMap(({ assets }) => assets),
    ({ name }) => name,
  )
  const runtime = options.runtime ? await host.playerFiles(options.runtime) : []
  return {
    files: [...assets, ...results.flatMap(({ files }) => files), ...runtime],
    problems: results.flatMap(({ problems }) => problems),
  }
}
