import { dirname, resolve } from 'pathe'
import { documentKindOf, linkedPaths } from '../../documents/document'
import { uniqueName } from '../../names'
import { toProblem, warning } from '../../problems'
import { decodeText, peekText } from '../../text/decodeText'
import { isRecord, parseJson } from '../../text/parseJson'
import { asepriteImporter } from '../aseprite/importer'
import { atlasImporter } from '../atlas/importer'
import { documentImporter } from '../document/importer'
import { gifImporter } from '../gif/importer'
import type { Host } from '../host'
import type { Imported, Importer, ImportOptions, SourceFile } from '../importer'
import { rememberImport } from '../rememberImport'
import { firstFailure, importFrames } from './importFrames'

const STILL = /\.(png|bmp|webp|jpe?g)$/i
const ANIMATED = /\.(gif|ase|aseprite)$/i
const DATA = /\.(json|xml)$/i
const OUR_EXPORT = /"format"\s*:\s*"framefall\.(sprite|map|world)"/

/** A folder that holds documents is a workspace, and gives those. Any other is the artist's. */
export async function importFolder(folder: string, host: Host, options: ImportOptions): Promise<Imported> {
  const files = await host.listFiles(folder)
  const documents = files.filter((file) => documentKindOf(file))
  return documents.length > 0
    ? importEach(documents, [documentImporter], host)
    : importArt(files, folder, host, options)
}

/** The art in a folder, whether or not it also holds documents. */
export async function importFrameFolder(folder: string, host: Host, options: ImportOptions = {}): Promise<Imported> {
  return importArt(await host.listFiles(folder), folder, host, options)
}

async function importArt(files: string[], folder: string, host: Host, options: ImportOptions): Promise<Imported> {
  const dataFiles = files.filter((file) => DATA.test(file) && !documentKindOf(file))
  const exported = await exportedImages(dataFiles, host)
  const atlases = await importEach(dataFiles, [atlasImporter], host)
  const pages = new Set(atlases.documents.flatMap(({ content }) => linkedPaths(content)))
  // An engine's file beside one of our exports is that export again.
  atlases.documents = atlases.documents.filter(
    ({ content }) => !linkedPaths(content).some((path) => exported.has(path)),
  )

  const stills = files.filter((file) => STILL.test(file) && !pages.has(file) && !exported.has(file))
  const frames = await importFrames(stills, folder, host, options)
  // Beside frames, these are their originals or their previews.
  const animatedFiles = files.filter((file) => ANIMATED.test(file))
  const animated =
    frames.documents.length + atlases.documents.length > 0
      ? { documents: [], problems: animatedFiles.map((file) => warning(file, 'import.folderAnimated')) }
      : await importEach(animatedFiles, [asepriteImporter, gifImporter], host)

  const { documents, problems } = joined([frames, atlases, animated])
  if (documents.length === 0) throw firstFailure(problems, folder)
  const names: string[] = []
  for (const document of documents) names.push((document.name = uniqueName(document.name, names)))
  return { documents: documents.map(rememberImport), problems }
}

/** One bad file does not stop the others. Files that none of the importers accepts are passed over. */
async function importEach(paths: string[], importers: Importer[], host: Host): Promise<Imported> {
  const results: Imported[] = []
  for (const path of paths) {
    host.progress(results.length, paths.length)
    try {
      const file = { path, bytes: await host.read(path) }
      const importer = importers.find((candidate) => candidate.accepts(file))
      if (importer) results.push(await importer.import(file, host, {}))
    } catch (error) {
      results.push({ documents: [], problems: [toProblem(error, path)] })
    }
  }
  return joined(results)
}

function joined(results: Imported[]): Imported {
  return {
    documents: results.flatMap(({ documents }) => documents),
    problems: results.flatMap(({ problems }) => problems),
  }
}

async function exportedImages(paths: string[], host: Host): Promise<Set<string>> {
  const images: string[] = []
  for (const path of paths) {
    // A file that cannot be read names no images; the search for atlases reports it.
    const named = host.read(path).then((bytes) => imagesNamedBy({ path, bytes }))
    images.push(...(await named.catch(() => [])))
  }
  return new Set(images)
}

function imagesNamedBy({ path, bytes }: SourceFile): string[] {
  const json = OUR_EXPORT.test(peekText(bytes)) && parseJson(decodeText(bytes, path), path)
  const holders: unknown[] = isRecord(json) ? [json.pages, json.tilesets].flat() : []
  return holders.flatMap((holder) =>
    isRecord(holder) && typeof holder.image === 'string' ? resolve(dirname(path), holder.image) : [],
  )
}
