import { ImageLoader } from '#shared/codecs/imageLoader'
import type { DraftTarget, ExportTarget } from '#shared/document/exportTarget'
import type { Host } from '#shared/host/host'
import type { RgbaImage } from '#shared/imaging/image'
import type { ImageRef } from '#shared/imaging/picture'
import type { Argument, MoveReport, Replies, UnpackReport } from '#shared/ipc/requests'
import type { PreviewImageRef } from '#shared/pipeline/export/results'
import { createNodeHost } from '../io/nodeHost'
import type * as ExportJobs from './exportJobs'
import type * as ImportJobs from './importJobs'
import type { ProjectImportOrder } from './projectJobs'
import type * as WorkspaceExportJobs from './workspaceExportJobs'

type RequestJob = 'importFile' | 'importFrameFolder' | 'importFileList' | 'guessSlicings' | 'refresh' | 'releasePreview'
type LayersJob = 'listLayers' | 'importLayers'
type WorkspaceExportJob = 'exportAll' | 'exportWatched' | 'awaitOutdatedExport' | 'stopWatchedExport'

type Signatures = {
  [Name in RequestJob | LayersJob | WorkspaceExportJob | 'readWorkspace' | 'unpackWorkspace' | 'planProjectImport']: [
    Argument<Name>,
    Replies[Name],
  ]
} & {
  moveFiles: [Argument<'moveFiles'>, MoveReport]
  repairLinks: [Argument<'repairLinks'>, MoveReport]
  duplicateFile: [Argument<'duplicateFile'>, string]
  findMoved: [Argument<'findMoved'>, Replies['findMoved']]
  importProject: [ProjectImportOrder, Replies['importProject']]
  unpackArchive: [{ zip: string; into: string; update: boolean; encoding?: string }, UnpackReport]
  export: [ExportJobs.ExportRequest & { targets: ExportTarget[] }, Replies['export']]
  previewExport: [ExportJobs.ExportRequest & { target: DraftTarget }, Replies['previewExport']]
  readPreviewImage: [PreviewImageRef, RgbaImage]
  readImage: [ImageRef, RgbaImage]
  roomPicture: [Argument<'roomPicture'>, Replies['roomPicture']]
  thumbnail: [Argument<'thumbnail'>, Replies['thumbnail']]
  forgetImages: [undefined, void]
}

export type JobName = keyof Signatures
export type JobArgument<Name extends JobName> = Signatures[Name][0]
export type JobResult<Name extends JobName> = Signatures[Name][1]

// Kept between calls, so that the frames of one Aseprite file are composited once.
let images = new ImageLoader(createNodeHost())

// Loaded on first use: a launch waits for none but the importers, and the thread that serves pixels needs none.
const importing = (): Promise<typeof ImportJobs> => import('./importJobs')
const exporting = (): Promise<typeof ExportJobs> => import('./exportJobs')
const exportingAll = (): Promise<typeof WorkspaceExportJobs> => import('./workspaceExportJobs')

/** The heavy work, which runs in a worker so that the window never waits for it. */
export const JOBS: { [Name in JobName]: (argument: JobArgument<Name>, host: Host) => Promise<JobResult<Name>> } = {
  importFile: async ({ file, ...options }, host) => (await importing()).importSource(file, host, options),
  importFrameFolder: async ({ folder }, host) => (await importing()).importFrameFolder(folder, host),
  importFileList: async ({ files }, host) => (await importing()).importFileList(files, host),
  guessSlicings: async (image, host) => (await importing()).guessSlicingsOf(image, host),
  listLayers: async (request, host) => (await importing()).listLayersOf(request, host),
  importLayers: async (request, host) => (await importing()).importLayers(request, host),
  refresh: async (request, host) => (await importing()).refresh(request, host),
  readWorkspace: async (request, host) => (await importing()).readWorkspace(request, host),

  export: async (order, host) => (await exporting()).exportTargets(order, host),
  previewExport: async (order, host) => (await exporting()).previewExport(order, host),
  readPreviewImage: async (image, host) => (await exporting()).readPreviewImage(image, host),
  releasePreview: async (preview) => (await exporting()).releasePreview(preview),

  exportAll: async (order, host) => (await exportingAll()).exportAll(order, host),
  exportWatched: async (order, host) => (await exportingAll()).exportWatched(order, host),
  awaitOutdatedExport: async () => (await exportingAll()).awaitOutdatedExport(),
  stopWatchedExport: async () => (await exportingAll()).stopWatchedExport(),

  unpackWorkspace: async ({ folder }, { progress }) =>
    (await import('../io/unpack/unpackWorkspace')).unpackWorkspace(folder, { update: true, progress }),
  unpackArchive: async ({ zip, into, ...options }, { progress }) =>
    (await import('../io/unpack/unpackArchive')).unpackArchive(zip, into, { ...options, progress }),

  roomPicture: async (order, host) => (await import('#shared/pipeline/thumbnails/rooms')).roomPictureOf(order, host),
  planProjectImport: async (request, host) => (await import('./projectJobs')).planImport(request, host),
  importProject: async (plan, host) => (await import('./projectJobs')).importProject(plan, host),

  thumbnail: async (order, host) => (await import('#shared/pipeline/thumbnails/thumbnail')).thumbnailOf(order, host),

  moveFiles: async ({ folder, moves }, host) => (await import('../io/moves/moveFiles')).moveFiles(folder, moves, host),
  repairLinks: async ({ folder, moves }, host) =>
    (await import('../io/moves/moveFiles')).repairLinks(folder, moves, host),
  duplicateFile: async (order, host) => (await import('../io/moves/duplicate')).duplicate(order, host),
  findMoved: async (search, host) => (await import('../io/findMoved')).findMoved(search, host),

  // Its memory is handed over to the main thread.
  readImage: (ref) => images.take(ref),

  async forgetImages() {
    images = new ImageLoader(createNodeHost())
  },
}
