import type { NamedDocument } from '#shared/documents/document'
import type { Host } from '#shared/formats/host'
import { ImageLoader } from '#shared/formats/images/imageLoader'
import { refreshDocument } from '#shared/formats/refresh/refreshDocument'
import type { ImageRef } from '#shared/imaging/picture'
import { guessSlicings } from '#shared/imaging/slicing/guessSlicings'
import type { Replies } from '#shared/ipc'

export { importFrameFolder } from '#shared/formats/frames/importFolder'
export { importFileList } from '#shared/formats/frames/importFrames'
export { importSource } from '#shared/formats/importSource'

export async function guessSlicingsOf(image: ImageRef, host: Host): Promise<Replies['guessSlicings']> {
  return guessSlicings(await new ImageLoader(host).image(image), image.file, {}, host.progress)
}

export async function refresh(document: NamedDocument, host: Host): Promise<Replies['refresh']> {
  const { content, problems } = await refreshDocument(document, host)
  return { content: content === document.content ? null : content, problems }
}
