import { tmpdir } from 'node:os'
import { join } from 'pathe'
import { namesOf } from '#shared/base/collections'
import { hasExtension } from '#shared/base/extensions'
import { newId } from '#shared/base/ids'
import { compareNaturally } from '#shared/base/names'
import { relative } from '#shared/base/paths'
import { InputError, warning } from '#shared/base/problems'
import { openFrames } from '#shared/codecs/imageLoader'
import type { DraftTarget, ExportTarget } from '#shared/document/exportTarget'
import type { Host } from '#shared/host/host'
import { boundsOf, crop, type RgbaImage } from '#shared/imaging/image'
import type { Replies } from '#shared/ipc/requests'
import { sharedPagesOf } from '#shared/pipeline/export/exportJobs'
import { NOTHING_WRITTEN, type ExportPreview, type PreviewImageRef } from '#shared/pipeline/export/results'
import type { NamedDocument } from '#shared/project/documents'
import type { LoadedDocument } from '../io/DocumentLoader'
import { Documents } from '../io/Documents'
import { prepareExport, writeExport, type PreparedExport } from '../io/export/exportOrders'
import { unpackWorkspace } from '../io/unpack/unpackWorkspace'

export interface ExportRequest {
  document: NamedDocument
  /** What an untitled document was imported from. */
  origin?: string
  /** The window's other documents, as they stand. */
  others: NamedDocument[]
  workspace?: string
  replace?: boolean
}

/** Each preview's encoded images, by name. */
const previews = new Map<string, Map<string, Uint8Array>>()

export async function exportTargets(
  { targets, ...order }: ExportRequest & { targets: ExportTarget[] },
  host: Host,
): Promise<Replies['export']> {
  const unpacked =
    order.workspace && (await unpackWorkspace(order.workspace, { update: true, progress: host.progress }))
  const hasNewArt = Boolean(unpacked && unpacked.written.length + unpacked.removed.length > 0)
  const prepared = await prepare(order, targets, host, hasNewArt)
  // The document may well not need an archive that failed; if it does, its missing image is the error.
  const aboutArt = unpacked
    ? [...unpacked.kept, ...unpacked.errors].map((each) => warning(each.file, each.key, each.values))
    : []
  const summary = prepared.jobs.length > 0 ? await writeExport(prepared, host.progress) : NOTHING_WRITTEN
  return { summary, problems: [...aboutArt, ...prepared.problems] }
}

export async function previewExport(
  { target, ...order }: ExportRequest & { target: DraftTarget },
  host: Host,
): Promise<ExportPreview> {
  const id = newId()
  // Until there is a folder, the files are compared with one that does not exist.
  const folder = target.folder ?? join(tmpdir(), id)
  const { changes, summary, jobs, problems } = await prepare(order, [{ ...target, folder }], host)
  const images = new Map<string, Uint8Array>()
  const runtime = new Set(changes.flatMap(({ plan }) => namesOf(plan.runtime)))
  const files = changes
    .flatMap((each) => [...each.files.values()])
    .map(({ name, content, page, state }) => {
      if (typeof content !== 'string' && hasExtension(name, ['png', 'gif'])) images.set(name, content)
      const bytes = Buffer.byteLength(content)
      return { name, page, state, bytes, isImage: images.has(name), isRuntime: runtime.has(name) }
    })
  const documents = [...new Set(jobs.filter(sharedPagesOf).map(({ document }) => document.name))].sort(compareNaturally)
  // Nobody would release the preview of a job that was cancelled.
  host.progress(1, 1)
  previews.set(id, images)
  return { id, files, removed: summary.removed.map((file) => relative(folder, file)), documents, problems }
}

/** Decoded from the very bytes that would be written. */
export async function readPreviewImage({ id, name }: PreviewImageRef, host: Host): Promise<RgbaImage> {
  const bytes = previews.get(id)?.get(name)
  const image = bytes && (await openFrames(bytes, name, host)[0]?.draw())
  if (!image) throw new InputError(name, 'files.missing')
  // A copy, since its memory is handed over to the main thread.
  return crop(image, boundsOf(image))
}

export async function releasePreview({ id }: { id: string }): Promise<void> {
  previews.delete(id)
}

async function prepare(
  { document, origin, others, workspace, replace }: ExportRequest,
  targets: ExportTarget[],
  host: Host,
  hasNewArt = false,
): Promise<PreparedExport> {
  const documents = new Documents(host)
  function take(each: NamedDocument, source = each.file ?? undefined): Promise<LoadedDocument> {
    // The window keeps a sprite up to date, and reading all its frames again is slow.
    return hasNewArt || each.content.kind !== 'sprite'
      ? documents.refresh({ ...each, source }, workspace)
      : documents.add({ ...each, source, problems: [] }, workspace)
  }
  const open = await Promise.all(others.map((other) => take(other)))
  const exported = await take(document, document.file ?? origin)
  return prepareExport(
    targets.map((target) => ({ document: exported, target, workspace })),
    { documents, open, replace },
  )
}
