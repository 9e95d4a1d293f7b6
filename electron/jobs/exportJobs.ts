import { tmpdir } from 'node:os'
import { basename, join } from 'pathe'
import { hasExtension } from '#shared/base/extensions'
import { newId } from '#shared/base/ids'
import { InputError, isError } from '#shared/base/problems'
import { decodeFrames } from '#shared/codecs/imageLoader'
import type { DraftTarget, ExportTarget } from '#shared/document/exportTarget'
import type { Host } from '#shared/host/host'
import { boundsOf, crop, type RgbaImage } from '#shared/imaging/image'
import type { Replies } from '#shared/ipc/requests'
import { exportDocuments } from '#shared/pipeline/export/exportDocuments'
import type { ExportPreview, PreviewImageRef } from '#shared/pipeline/export/exportPreview'
import type { NamedDocument } from '#shared/project/documents'
import { runJobs, type Prepared } from '../io/export/runJobs'
import { targetJobs } from '../io/export/targetJobs'
import { writeOutputs } from '../io/export/writeOutputs'

export interface ExportOrder {
  document: NamedDocument
  /** The window's other sprites, as they stand, for pages that they may share. */
  others: NamedDocument[]
  workspace?: string
}

/** Each preview's encoded images, by name. */
const previews = new Map<string, Map<string, Uint8Array>>()

export async function exportTargets(
  { targets, ...order }: ExportOrder & { targets: ExportTarget[] },
  host: Host,
): Promise<Replies['export']> {
  const { problems, ...plan } = await prepare(order, targets, host)
  const hasFailed = problems.some(isError)
  return { summary: hasFailed ? null : await writeOutputs(plan, host.progress), problems }
}

export async function previewExport(
  { target, ...order }: ExportOrder & { target: DraftTarget },
  host: Host,
): Promise<ExportPreview> {
  const id = newId()
  // Until there is a folder, the files are compared with one that does not exist.
  const folder = target.folder ?? join(tmpdir(), id)
  const { outputs, leftovers, documents, problems } = await prepare(order, [{ ...target, folder }], host)
  const images = new Map<string, Uint8Array>()
  const files = outputs.map(({ name, content, page, state }) => {
    if (typeof content !== 'string' && hasExtension(name, ['png', 'gif'])) images.set(name, content)
    return { name, page, state, bytes: Buffer.byteLength(content), isImage: images.has(name) }
  })
  // Nobody would release the preview of a job that was cancelled.
  host.progress(1, 1)
  previews.set(id, images)
  return { id, files, removed: leftovers.map((page) => basename(page)), documents, problems }
}

/** Decoded from the very bytes that would be written. */
export async function readPreviewImage({ id, name }: PreviewImageRef, host: Host): Promise<RgbaImage> {
  const bytes = previews.get(id)?.get(name)
  const [image] = bytes ? await decodeFrames(bytes, name, host) : []
  if (!image) throw new InputError(name, 'files.missing')
  // A copy, since its memory is handed over to the main thread.
  return crop(image, boundsOf(image))
}

export async function releasePreview({ id }: { id: string }): Promise<void> {
  previews.delete(id)
}

async function prepare(
  { document, others, workspace }: ExportOrder,
  targets: ExportTarget[],
  host: Host,
): Promise<Prepared & { documents: string[] }> {
  const wanted = targets.map((target) => ({ document, target, workspace }))
  const { jobs, problems } = await targetJobs(wanted, { host, open: others })
  const prepared = await runJobs(jobs, (job) => exportDocuments(job.documents, job.format, host, job.options))
  const documents = jobs.flatMap((job) => job.documents.map(({ name }) => name))
  return { ...prepared, documents, problems: [...problems, ...prepared.problems] }
}
