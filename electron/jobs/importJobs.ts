import { listLayers, type ListedLayer } from '#shared/codecs/aseprite/layers'
import { parseAseprite } from '#shared/codecs/aseprite/parse'
import { ImageLoader } from '#shared/codecs/imageLoader'
import type { Imported } from '#shared/convert/format'
import type { LinkOptions } from '#shared/convert/grouping/known'
import type { Host } from '#shared/host/host'
import { guessSlicings } from '#shared/imaging/slicing/sliceSheet'
import type { Argument, Replies } from '#shared/ipc/requests'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument, signDocument } from '#shared/pipeline/refresh/refreshDocument'
import { originalOf } from '#shared/project/documents'
import { MovedFiles } from '../io/MovedFiles'
import { readWorkspaceDocuments } from '../io/workspaceDocuments'

export { importFileList } from '#shared/formats/frames/importFrames'
export { importFrameFolder, importSource } from '#shared/pipeline/import/importSource'

export async function guessSlicingsOf(
  { tiles, ...image }: Argument<'guessSlicings'>,
  host: Host,
): Promise<Replies['guessSlicings']> {
  return guessSlicings(await new ImageLoader(host).image(image), image.file, { tiles }, host.progress)
}

export async function listLayersOf({ file, layers }: Argument<'listLayers'>, host: Host): Promise<ListedLayer[]> {
  return listLayers(parseAseprite(await host.read(file), file), layers)
}

/** It computes the slices' signatures too, since these pictures replace a sprite's and no refresh follows. */
export async function importLayers({ file, ...options }: Argument<'importLayers'>, host: Host): Promise<Imported> {
  // As for a link that is read again: these very layers, with nothing guessed.
  const asked: LinkOptions = { ...options, known: new Map() }
  const { documents, problems } = await importSource(file, host, asked)
  const signed = documents.map(async (each) => ({ ...each, content: (await signDocument(each, host)).content }))
  return { documents: await Promise.all(signed), problems }
}

export async function readWorkspace(
  { folder, known }: Argument<'readWorkspace'>,
  host: Host,
): Promise<Replies['readWorkspace']> {
  const revisions = new Map(known.map(({ file, revision }) => [file, revision]))
  const { documents, problems } = await readWorkspaceDocuments(folder, host)
  const news = documents.map((each) =>
    revisions.get(each.file) === each.revision ? { ...each, content: undefined } : each,
  )
  return { documents: news, problems }
}

/** Many open documents may miss one folder at once, and share a search for it. */
const movedFiles = new MovedFiles({ remembers: false })

export async function refresh(
  { document, original, onlyToSign }: Argument<'refresh'>,
  host: Host,
): Promise<Replies['refresh']> {
  const { content: followed } = await movedFiles.follow(document)
  const current = { ...document, content: followed }
  const { content, problems } = await (onlyToSign
    ? signDocument(current, host)
    : refreshDocument(current, host, { toBeSaved: true, original: originalOf(followed, () => original) }))
  return { content: content === document.content ? null : content, problems }
}
