import { basename, dirname } from 'pathe'
import { groupBy } from '../../base/collections'
import { ANIMATION_EXTENSIONS, hasExtension, IMAGE_EXTENSIONS } from '../../base/extensions'
import { foldName, stemOf, uniqueName } from '../../base/names'
import { toProblem, warning, type Problem } from '../../base/problems'
import { parseGif } from '../../codecs/gif/parse'
import type { Imported, Importer } from '../../convert/format'
import { isNumbered } from '../../convert/grouping/runs'
import { asepriteImporter } from '../../formats/aseprite/importer'
import { atlasImporter } from '../../formats/atlas/importer'
import { exportedMapImporter } from '../../formats/framefall/importMap'
import { exportedSpriteImporter } from '../../formats/framefall/importSprite'
import { firstFailure, importFrames } from '../../formats/frames/importFrames'
import { gifImporter } from '../../formats/gif/importer'
import { sheetImporter } from '../../formats/sheet/importer'
import { tiledImporter } from '../../formats/tiled/importer'
import type { Host } from '../../host/host'
import { Spelling } from '../../host/spelling'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { documentKindOf, linkedPaths, type NamedDocument } from '../../project/documents'
import type { Slice } from '../../sprite/model'
import { isShowcase } from '../../sprite/stateNames'
import { documentImporter } from './documentImporter'
import { exportedImages, isOurTiledExport } from './exportedImages'
import { refuseUnknown } from './refuseUnknown'
import { rememberImport } from './rememberImport'

const DATA = /\.(json|xml)$/i
const WORLD_CHUNK = /\.chunks\/[^/]+$/
const EXPORTS: Importer[] = [
  exportedSpriteImporter,
  exportedMapImporter,
  // Phaser's map is Tiled's JSON too, but lies beside ours.
  { ...tiledImporter, accepts: (file) => !DATA.test(file.path) && isOurTiledExport(file) },
]
const UNKNOWN: Importer = { accepts: () => true, import: async (file) => refuseUnknown(file) }

/** A folder that holds documents is a workspace, and gives those. Any other is the artist's, or else our exports. */
export async function importFolder(folder: string, host: Host, options: ImportOptions): Promise<Imported> {
  const files = await host.listFiles(folder)
  const documents = files.filter((file) => documentKindOf(file))
  return documents.length > 0
    ? importEach(documents, [documentImporter], host)
    : importArt(files, folder, host, options, EXPORTS)
}

/** The art in a folder, whether or not it also holds documents. */
export async function importFrameFolder(folder: string, host: Host, options: ImportOptions = {}): Promise<Imported> {
  return importArt(await host.listFiles(folder), folder, host, options)
}

/** `fallbacks` are tried on the data files only if there is no art: an export beside its art would be a second copy. */
async function importArt(
  files: string[],
  folder: string,
  host: Host,
  options: ImportOptions,
  fallbacks: Importer[] = [],
): Promise<Imported> {
  const dataFiles = files.filter((file) => DATA.test(file) && !documentKindOf(file))
  const mapFiles = files.filter((file) => hasExtension(file, ['tmx', 'tmj']))
  const exported = await imagesExportedWith([...dataFiles, ...mapFiles], host)
  const atlases = await importAtlases(dataFiles, exported, host)
  const used = new Set([...exported, ...imagesOf(atlases)])

  const unused = files.filter((file) => !used.has(file))
  const gifFrames = await gifFramesAmong(unused, host)
  const stills = unused.filter((file) => hasExtension(file, IMAGE_EXTENSIONS) || gifFrames.has(file))
  const animatedFiles = unused.filter((file) => hasExtension(file, ANIMATION_EXTENSIONS) && !gifFrames.has(file))
  const onlyShowcases = animatedFiles.length > 0 && stills.every((file) => isShowcase(stemOf(file)))
  const frames = onlyShowcases
    ? leftOut(stills, 'import.folderLeftOut')
    : await importFrames(stills, folder, host, options)
  // Beside frames, these are their originals or their previews.
  const animated =
    frames.documents.length + atlases.documents.length > 0
      ? leftOut(animatedFiles, 'import.folderAnimated')
      : await importEach(animatedFiles, [asepriteImporter, gifImporter, sheetImporter, UNKNOWN], host, options)

  const art = [frames, atlases, animated]
  const hasArt = art.some(
    ({ documents, problems }) => documents.length > 0 || problems.some(({ severity }) => severity === 'error'),
  )
  const wholeFiles = [...dataFiles, ...mapFiles].filter((file) => !WORLD_CHUNK.test(file))
  const exports = await importEach(hasArt ? [] : wholeFiles, fallbacks, host)
  const isOpened = (file: string): boolean => exports.documents.some(({ name }) => name === stemOf(file))
  const maps = leftOut(
    mapFiles.filter((file) => !isOpened(file)),
    'import.folderMap',
  )

  const { documents, problems } = joined([...art, exports, maps])
  if (documents.length === 0) throw firstFailure(problems, folder)
  return { documents: withDistinctNames(documents).map(rememberImport), problems }
}

/** `cat/idle.gif` and `dog/idle.gif` are `cat_idle` and `dog_idle`. What still clashes is numbered. */
function withDistinctNames(documents: NamedDocument[]): NamedDocument[] {
  const namesakes = groupBy(documents, ({ name }) => foldName(name))
  const names: string[] = []
  return documents.map((document) => {
    const [source] = document.content.kind === 'sprite' ? document.content.sources : []
    const clashes = namesakes.get(foldName(document.name))?.length !== 1
    const owner = clashes && source ? `${basename(dirname(source.path)).normalize('NFC')}_` : ''
    const name = uniqueName(owner + document.name, names)
    names.push(name)
    return { ...document, name }
  })
}

/** Older games keep each frame as a numbered GIF of one picture. */
async function gifFramesAmong(files: string[], host: Host): Promise<Set<string>> {
  const frames = new Set<string>()
  for (const file of files.filter((each) => hasExtension(each, ['gif']) && isNumbered(stemOf(each)))) {
    const pictures = host.read(file).then((bytes) => parseGif(bytes, file).patches.length)
    // One that cannot be read counts as a frame, so that it is reported as an error.
    if ((await pictures.catch(() => 1)) === 1) frames.add(file)
  }
  return frames
}

/**
 * Passes over a data file that has no picture of its own: a later part of a multipack, the same atlas for another
 * engine, or an engine's file beside one of our exports.
 */
async function importAtlases(dataFiles: string[], exported: Set<string>, host: Host): Promise<Imported> {
  const known = new Set<string>()
  const keyOf = ({ picture: { file, rect } }: Slice): string => JSON.stringify([file, rect])
  const results: Imported[] = []
  for (const file of dataFiles) {
    const atlas = await importEach([file], [atlasImporter], host)
    const slices = atlas.documents.flatMap(({ content }) => (content.kind === 'sprite' ? content.slices : []))
    const isNew = (slice: Slice): boolean => !exported.has(slice.picture.file) && !known.has(keyOf(slice))
    if (slices.length === 0 || slices.some(isNew)) results.push(atlas)
    for (const slice of slices) known.add(keyOf(slice))
  }
  return joined(results)
}

function imagesOf({ documents }: Imported): string[] {
  return documents.flatMap(({ content }) => linkedPaths(content))
}

function leftOut(files: string[], reason: Problem['key']): Imported {
  return { documents: [], problems: files.map((file) => warning(file, reason)) }
}

/** One bad file does not stop the others. Files that none of the importers accepts are passed over. */
async function importEach(
  paths: string[],
  importers: Importer[],
  host: Host,
  options: ImportOptions = {},
): Promise<Imported> {
  const results: Imported[] = []
  for (const path of paths) {
    host.progress(results.length, paths.length)
    try {
      const file = { path, bytes: await host.read(path) }
      const importer = importers.find((candidate) => candidate.accepts(file))
      if (importer) results.push(await importer.import(file, host, options))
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

async function imagesExportedWith(dataFiles: string[], host: Host): Promise<Set<string>> {
  const images: string[] = []
  for (const path of dataFiles) {
    // The search for atlases reports a file that cannot be read.
    const bytes = await host.read(path).catch(() => undefined)
    const spelling = new Spelling(dirname(path), host)
    if (bytes) images.push(...exportedImages({ path, bytes }).map((image) => spelling.of(image)))
  }
  return new Set(images)
}
