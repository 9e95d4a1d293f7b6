import type { DraftTarget, ExportTarget } from '#shared/documents/exportTarget'
import type { PreviewImageRef } from '#shared/formats/exportPreview'
import { importFrameFolder } from '#shared/formats/frames/importFolder'
import { importFileList } from '#shared/formats/frames/importFrames'
import type { Host } from '#shared/formats/host'
import { ImageLoader } from '#shared/formats/imageLoader'
import { importSource } from '#shared/formats/importSource'
import { refreshDocument } from '#shared/formats/refreshDocument'
import { boundsOf, crop, type RgbaImage } from '#shared/imaging/image'
import type { ImageRef } from '#shared/imaging/picture'
import { guessSlicings } from '#shared/imaging/slicing/guessSlicings'
import type { Argument, Replies, UnpackSummary } from '#shared/ipc'
import { createNodeHost } from '../io/nodeHost'
import { unpackArchive } from '../io/unpack/unpackArchive'
import { unpackWorkspace } from '../io/unpack/unpackWorkspace'
import { exportTargets, previewExport, readPreviewImage, releasePreview, type ExportOrder } from './exportJobs'

type RequestJob = 'importFile' | 'importFrameFolder' | 'importFileList' | 'guessSlicings' | 'refresh' | 'releasePreview'

type Signatures = { [Name in RequestJob | 'unpackWorkspace']: [Argument<Name>, Replies[Name]] } & {
  unpackArchive: [{ zip: string; into: string; update: boolean }, UnpackSummary]
  export: [ExportOrder & { targets: ExportTarget[] }, Replies['export']]
  previewExport: [ExportOrder & { target: DraftTarget }, Replies['previewExport']]
  readPreviewImage: [PreviewImageRef, RgbaImage]
  readImage: [ImageRef, RgbaImage]
  forgetImages: [undefined, void]
}

export type JobName = keyof Signatures
export type JobArgument<Name extends JobName> = Signatures[Name][0]
export type JobResult<Name extends JobName> = Signatures[Name][1]

// Kept between calls, so that the frames of one Aseprite file are composited once.
let images = new ImageLoader(createNodeHost())

/** The heavy work, which runs in a worker so that the window never waits for it. */
export const JOBS: { [Name in JobName]: (argument: JobArgument<Name>, host: Host) => Promise<JobResult<Name>> } = {
  importFile: ({ file }, host) => importSource(file, host),
  importFrameFolder: ({ folder }, host) => importFrameFolder(folder, host),
  importFileList: ({ files }, host) => importFileList(files, host),
  guessSlicings: async (image, host) => guessSlicings(await new ImageLoader(host).image(image), image.file),
  unpackWorkspace: ({ folder, update }, { progress }) => unpackWorkspace(folder, { update, progress }),
  unpackArchive: ({ zip, into, update }, { progress }) => unpackArchive(zip, into, { update, progress }),

  async refresh({ document }, host) {
    const { content, problems } = await refreshDocument(document, host)
    return { content: content === document.content ? null : content, problems }
  },

  export: exportTargets,
  previewExport,
  readPreviewImage,
  releasePreview,

  async readImage(ref) {
    const image = await images.image(ref)
    // A copy, since its memory is handed over to the main thread.
    return crop(image, boundsOf(image))
  },

  async forgetImages() {
    images = new ImageLoader(createNodeHost())
  },
}
