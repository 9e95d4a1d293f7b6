import { difference, partition, uniq } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { groupBy } from '../../base/collections'
import { ANIMATION_EXTENSIONS, ATLAS_EXTENSIONS, hasExtension, IMAGE_EXTENSIONS } from '../../base/extensions'
import { foldName, nameAllocator, stemOf } from '../../base/names'
import { foldersDownTo, isWithin, pathIn } from '../../base/paths'
import { InputError, isError, toProblem, warning, type Problem } from '../../base/problems'
import { parseGif } from '../../codecs/gif/decode'
import type { Imported, Importer } from '../../convert/format'
import type { LinkOptions } from '../../convert/grouping/known'
import { isNumbered } from '../../convert/grouping/runs'
import { animatedImporter } from '../../formats/animated/importer'
import { asepriteImporter } from '../../formats/aseprite/format'
import { dataFileOf } from '../../formats/atlas/dataFile'
import { atlasImporter } from '../../formats/atlas/importer'
import { FORMATS } from '../../formats/formats'
import { exportedMapImporter, exportedSpriteImporter } from '../../formats/framefall/format'
import { firstFailure, importFrames } from '../../formats/frames/importFrames'
import { gifImporter } from '../../formats/gif/format'
import { ldtkImporter } from '../../formats/ldtk/format'
import { ldtkProjectsAmong } from '../../formats/ldtk/recognise'
import { sheetImporter } from '../../formats/sheet/importer'
import { exportedTiledImporter } from '../../formats/tiled/format'
import type { Host, SourceFile } from '../../host/host'
import { Spelling } from '../../host/spelling'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { documentKindOf, linkedPaths, type NamedDocument } from '../../project/documents'
import type { Slice } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { isShowcase } from '../../sprite/stateNames'
import { animatedStatesOf, withAnimationsOf } from './animatedStates'
import { answerCollision } from './collisionAnswers'
import { declaredKindOf, documentImporter } from './documentImporter'
import { exportedImages, isOurTiledExport } from './exportedImages'
import { withNamedStatesJoined, withStatesJoined } from './joinStates'
import { withProjectNames, type ImportedProject } from './projectNames'
import { refuseUnknown } from './refuseUnknown'
import { roomsImporter } from './roomsImporter'

/** The first one that accepts a file reads it. */
const IMPORTERS: Importer[] = [
  { ...documentImporter, accepts: (file) => declaredKindOf(file) !== undefined },
  roomsImporter,
  ...FORMATS.flatMap(({ importers = [] }) => importers),
  // By its name alone, since a `level.map.json` may be Tiled's.
  documentImporter,
]

const DATA = /\.(json|xml)$/i
const WORLD_CHUNK = /\.chunks\/[^/]+$/
const EXPORTS: Importer[] = [
  roomsImporter,
  exportedSpriteImporter,
  exportedMapImporter,
  // Phaser's map is Tiled's JSON too, but lies beside ours.
  { ...exportedTiledImporter, accepts: (file) => !DATA.test(file.path) && isOurTiledExport(file) },
]
const UNKNOWN: Importer = { accepts: () => true, import: async (file) => refuseUnknown(file) }

/** Reads any file or folder into documents, for the editor and the command line alike. */
export async function importSource(path: string, host: Host, options: ImportOptions = {}): Promise<Imported> {
  const isFolder = (await host.kindOf(path)) === 'folder'
  if (isFolder && (options.layers || options.splitsLayers)) throw new InputError(path, 'import.noLayers')
  const { documents, problems } = await (isFolder ? importFolder : importFile)(path, host, options)
  return answerCollision({ documents: documents.map(rememberImport), problems }, path, host, options)
}

/** Whether it is art, a map or a document of ours. */
export function isSource(file: SourceFile): boolean {
  return IMPORTERS.some((importer) => importer.accepts(file))
}

async function importFile(path: string, host: Host, options: ImportOptions): Promise<Imported> {
  const file = { path, bytes: await host.read(path) }
  const importer = IMPORTERS.find((candidate) => candidate.accepts(file))
  if (importer && importer !== asepriteImporter && (options.layers || options.splitsLayers))
    throw new InputError(path, 'import.noLayers')
  // The user's own slicing overrules a data file's.
  const isUnsliced = importer === sheetImporter && !(options.cell ?? options.margin ?? options.spacing)
  const dataFile = isUnsliced && (await dataFileOf(path, host))
  if (dataFile) return atlasImporter.import(dataFile, host, options)
  return importer ? importer.import(file, host, options) : refuseUnknown(file)
}

/** Readies a document that was just made from the artist's files to follow them. A saved one is left as it is. */
function rememberImport(document: NamedDocument): NamedDocument {
  const { file, content } = document
  return file === null && content.kind === 'sprite' ? { ...document, content: recordMergeBase(content) } : document
}

/** A folder that holds documents is a workspace, and gives those. Any other is the artist's, or else our exports. */
async function importFolder(folder: string, host: Host, options: ImportOptions): Promise<Imported> {
  const files = await host.listFiles(folder)
  const documents = files.filter((file) => documentKindOf(file))
  if (documents.length > 0) return importEach(documents, [documentImporter], host)
  return ldtkProjectsAmong(files).length > 0
    ? importProjects(files, folder, host, options)
    : importArt(files, folder, host, options, EXPORTS)
}

/** A folder's LDtk projects, and the art that they do not use. */
async function importProjects(files: string[], folder: string, host: Host, options: ImportOptions): Promise<Imported> {
  const projects: (ImportedProject & Imported)[] = []
  for (const file of ldtkProjectsAmong(files))
    projects.push({ file, ...(await importEach([file], [ldtkImporter, UNKNOWN], host)) })
  const { documents, problems } = joined(projects)
  const used = new Set(documents.flatMap(({ content }) => linkedPaths(content)))
  // LDtk writes its pictures of the levels into a folder of the project's name.
  const outputs = projects.map(({ file }) => join(dirname(file), stemOf(file)))
  const others = files.filter((file) => !used.has(file) && !outputs.some((output) => isWithin(output, file)))
  const hasArt = others.some((file) => hasExtension(file, [...IMAGE_EXTENSIONS, ...ANIMATION_EXTENSIONS]))
  const art = hasArt ? await importArt(others, folder, host, options) : joined([])
  return joined([{ documents: withProjectNames(projects, art.documents), problems }, art])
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
  options: LinkOptions,
  fallbacks: Importer[] = [],
): Promise<Imported> {
  const dataFiles = files.filter((file) => DATA.test(file) && !documentKindOf(file))
  const mapFiles = files.filter((file) => hasExtension(file, ['tmx', 'tmj']))
  const exported = await imagesExportedWith([...dataFiles, ...mapFiles], host)
  const atlasFiles = files.filter((file) => hasExtension(file, ATLAS_EXTENSIONS) && !documentKindOf(file))
  const metaFiles = files.filter((file) => hasExtension(file, ['meta']) && hasExtension(stemOf(file), IMAGE_EXTENSIONS))
  const described = await importAtlases([...atlasFiles, ...metaFiles], exported, host, options)
  // What is wrong with another sprite's data file is nothing to a link that is read again.
  const atlases = options.known ? { ...described, problems: [] } : withNamedStatesJoined(described)
  const linked = atlases.documents.flatMap(({ content }) => linkedPaths(content))
  const used = new Set([...exported, ...linked, ...gameMakerFiles(files, folder)])

  // A link that has an image's frames keeps them, whatever data file is beside it.
  const unused = files.filter((file) => !used.has(file) || options.known?.has(pathIn(folder, file)))
  const gifFrames = await gifFramesAmong(unused, host)
  const stills = unused.filter((file) => hasExtension(file, IMAGE_EXTENSIONS) || gifFrames.has(file))
  const animatedFiles = unused.filter((file) => hasExtension(file, ANIMATION_EXTENSIONS) && !gifFrames.has(file))
  const onlyShowcases = animatedFiles.length > 0 && stills.every((file) => isShowcase(stemOf(file)))
  const stillFrames = onlyShowcases
    ? leftOut(stills, 'import.folderLeftOut')
    : await importStills(stills, folder, host, options)
  const companions = options.known ? [] : animatedFiles
  const tagged = await preferTaggedOriginals(stillFrames, companions, host, options)
  const { frames, claimed } = await addAnimatedStates(
    tagged.frames,
    difference(companions, tagged.claimed),
    host,
    options,
  )
  // Beside frames, these are their originals or their previews.
  const hasFrames = frames.documents.length + atlases.documents.length > 0
  const isOwnArt = (file: string): boolean =>
    !options.known && hasExtension(file, ['apng']) && !isShowcase(stemOf(file))
  const [wanted, passed] = partition(
    difference(animatedFiles, [...tagged.claimed, ...claimed]),
    (file) => !hasFrames || isOwnArt(file),
  )
  const animatedImporters = [asepriteImporter, gifImporter, animatedImporter, sheetImporter, UNKNOWN]
  const animated = await importEach(wanted, animatedImporters, host, options)

  const drawn = joined([frames, atlases])
  // A link that is read again wants only its own part of a sprite.
  if (!options.known) drawn.documents = withStatesJoined(atlases.documents, frames.documents)
  const art = [drawn, animated, leftOut(passed, 'import.folderAnimated')]
  const hasArt = art.some(({ documents, problems }) => documents.length > 0 || problems.some(isError))
  const wholeFiles = [...dataFiles, ...mapFiles].filter((file) => !WORLD_CHUNK.test(file))
  const exports = withRoomsOnce(await importEach(hasArt ? [] : wholeFiles, fallbacks, host))
  const unopened = mapFiles.filter((file) => !exports.documents.some(({ name }) => name === stemOf(file)))

  const { documents, problems } = joined([...art, exports, leftOut(unopened, 'import.folderMap')])
  if (documents.length === 0) throw firstFailure(problems, folder)
  return { documents: withDistinctNames(documents).map(rememberImport), problems }
}

/** A world brings its rooms, which its folder would give a second time. */
function withRoomsOnce({ documents, problems }: Imported): Imported {
  const isRoom = ({ content }: NamedDocument): boolean => content.kind === 'map' && content.world !== undefined
  const rooms = new Set(documents.filter(isRoom).map(({ name }) => foldName(name)))
  return { documents: documents.filter((each) => isRoom(each) || !rooms.has(foldName(each.name))), problems }
}

/** `knight.aseprite` knows the animations that `knight.png`, its sheet, does not. */
async function preferTaggedOriginals(
  stills: Imported,
  animatedFiles: string[],
  host: Host,
  options: ImportOptions,
): Promise<{ frames: Imported; claimed: string[] }> {
  let frames = stills
  const claimed: string[] = []
  for (const document of stills.documents) {
    const sheet = document.content.kind === 'sprite' && document.content.sources.find(({ kind }) => kind === 'sheet')
    const file =
      sheet &&
      animatedFiles.find((each) => dirname(each) === dirname(sheet.path) && stemOf(each) === stemOf(sheet.path))
    if (!sheet || !file) continue
    const { documents, problems } = await importEach([file], [asepriteImporter], host, options)
    const content = documents[0]?.content
    if (content?.kind !== 'sprite' || content.animations.length < 2) continue
    const replaced = warning(sheet.path, 'import.folderOriginal', { name: basename(file) })
    frames = {
      documents: frames.documents.map((each) => (each === document ? { ...each, content } : each)),
      problems: [...frames.problems.filter((problem) => problem.file !== sheet.path), replaced, ...problems],
    }
    claimed.push(file)
  }
  return { frames, claimed }
}

async function addAnimatedStates(
  stills: Imported,
  animatedFiles: string[],
  host: Host,
  options: ImportOptions,
): Promise<{ frames: Imported; claimed: string[] }> {
  const results: Imported[] = [{ ...stills, documents: [] }]
  const claimed: string[] = []
  for (const document of stills.documents) {
    const files = animatedStatesOf(document, difference(animatedFiles, claimed))
    const { documents, problems } = await importEach(files, [asepriteImporter, gifImporter], host, options)
    results.push({ documents: [withAnimationsOf(document, documents)], problems })
    claimed.push(...documents.flatMap(({ content }) => linkedPaths(content)))
  }
  return { frames: joined(results), claimed }
}

/** An animated PNG or WebP is a sprite of its own. Only reading the images tells which they are. */
async function importStills(files: string[], folder: string, host: Host, options: LinkOptions): Promise<Imported> {
  const all = await importFrames(files, folder, host, options)
  const animated = all.problems
    .filter(({ key, file }) => key === 'import.stillAnimated' && !options.known?.has(pathIn(folder, file)))
    .map(({ file }) => file)
  if (animated.length === 0) return all
  const frames = await importFrames(difference(files, animated), folder, host, options)
  const [previews, wanted] = partition(animated, (file) => isShowcase(stemOf(file)) && frames.documents.length > 0)
  const own = await importEach(
    options.known ? [] : wanted,
    [animatedImporter, gifImporter, asepriteImporter],
    host,
    options,
  )
  return joined([frames, own, leftOut(previews, 'import.folderAnimated')])
}

/** `cat/idle.gif` and `dog/idle.gif` are `cat_idle` and `dog_idle`. What still clashes is numbered. */
function withDistinctNames(documents: NamedDocument[]): NamedDocument[] {
  const namesakes = groupBy(documents, ({ name }) => foldName(name))
  const unique = nameAllocator()
  return documents.map((document) => {
    const [source] = document.content.kind === 'sprite' ? document.content.sources : []
    const clashes = namesakes.get(foldName(document.name))?.length !== 1
    const owner = clashes && source ? basename(dirname(source.path)).normalize('NFC') : document.name
    return { ...document, name: unique(uniq([owner, document.name]).join('_')) }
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
async function importAtlases(
  dataFiles: string[],
  exported: Set<string>,
  host: Host,
  { colorKey }: ImportOptions,
): Promise<Imported> {
  const known = new Set<string>()
  const keyOf = ({ picture: { file, rect } }: Slice): string => JSON.stringify([file, rect])
  const results: Imported[] = []
  for (const file of dataFiles) {
    const atlas = await importEach([file], [atlasImporter], host, { colorKey })
    const slices = atlas.documents.flatMap(({ content }) => (content.kind === 'sprite' ? content.slices : []))
    const isNew = (slice: Slice): boolean => !exported.has(slice.picture.file) && !known.has(keyOf(slice))
    // A game's own JSON may look like an atlas, and must not fail its folder.
    if (atlas.problems[0]?.key === 'import.atlasEmpty') results.push(leftOut([file], 'import.atlasEmpty'))
    else if (slices.length === 0 || slices.some(isNew)) results.push(atlas)
    for (const slice of slices) known.add(keyOf(slice))
  }
  return joined(results)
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
  return { documents: results.flatMap((each) => each.documents), problems: results.flatMap((each) => each.problems) }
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

/**
 * The images that GameMaker keeps for its own resources, which are no loose art: a sprite's frames and their layers, a
 * font's page, a tileset's padded copy.
 */
function gameMakerFiles(files: string[], root: string): Set<string> {
  const resources = new Set(files.filter((file) => hasExtension(file, ['yy'])).map((file) => dirname(file)))
  if (resources.size === 0) return new Set()
  return new Set(files.filter((file) => foldersDownTo(root, dirname(file)).some((folder) => resources.has(folder))))
}
