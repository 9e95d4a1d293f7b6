import pMap from 'p-map'
import { basename, dirname, join, relative } from 'pathe'
import { groupBy } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { compareNaturally, stemOf } from '../../base/names'
import { commonFolder } from '../../base/paths'
import { InputError, isError, toProblem, warning, type Problem } from '../../base/problems'
import { decodeFrames } from '../../codecs/imageLoader'
import { lostAnimationWarnings } from '../../codecs/stillImage'
import type { Imported } from '../../convert/format'
import { buildSprite, renamingWarnings, type SliceDraft } from '../../convert/grouping/buildSprite'
import { groupFrames, type Character } from '../../convert/grouping/groupFrames'
import { isNumbered, runsOf, type NamedImage } from '../../convert/grouping/runs'
import { isLong, sliceNamedStrip, slicePlainSheet, STRIP_SUFFIX } from '../../convert/grouping/strips'
import type { Host } from '../../host/host'
import { withoutColor, type RgbaImage } from '../../imaging/image'
import { cutPicture, type Picture } from '../../imaging/picture'
import { MAGENTA_KEY, standsOnMagenta } from '../../imaging/slicing/background'
import { nameWithoutSize } from '../../imaging/slicing/sizeInName'
import type { ImportOptions, Slicing } from '../../imaging/slicing/slicing'
import { hashTrimmed, trim } from '../../imaging/trim'
import type { LinkedSource, Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { namesAState, withoutOrderPrefix } from '../../sprite/stateNames'

/** One sprite for each character among these images, which all lie below `folder`. */
export async function importFrames(
  files: string[],
  folder: string,
  host: Host,
  options: ImportOptions,
): Promise<Imported> {
  const { frames, problems } = await readFrames(withoutTwins(files), folder, host, options, true)
  const opened = { name: folderName(folder), parentName: folderName(dirname(folder)), mayLeaveOut: true }
  const characters = groupFrames(frames, opened)
  const documents = characters.map((character) => {
    const source = linkTo(folderOf(character, folder), options)
    const build = (): Sprite =>
      buildSprite(source, character.states, (frame) => namedCuts(frame, character.folders.length))
    const content = host.cache.reuse(`${source.path} ${character.name}`, [source, character], build)
    problems.push(...renamingWarnings(character.states, source.path), ...keyWarnings(framesOf(character), source))
    return { name: character.name, file: null, content }
  })
  const failures = problems.filter(isError)
  const accounted = new Set([...characters.flatMap(framesOf), ...failures].map(({ file }) => file))
  const leftOut = files.filter((file) => !accounted.has(file))
  return { documents, problems: [...problems, ...leftOut.map((file) => warning(file, 'import.folderLeftOut'))] }
}

/** The images as the frames of one animation, in natural order. */
export async function importFileList(files: string[], host: Host, options: ImportOptions = {}): Promise<Imported> {
  const ordered = [...new Set(files)].sort(compareNaturally)
  const folder = commonFolder(ordered)
  const { frames, problems } = await readFrames(ordered, folder, host, options, false)
  if (frames.length === 0) throw firstFailure(problems, folder)
  const [run, ...others] = runsOf(frames, false)
  const name = withoutOrderPrefix((others.length === 0 && run?.label) || folderName(folder)) || 'all'
  const source = { ...linkTo(folder, options), files: ordered.map((file) => relative(folder, file)) }
  const state = { name, wantedName: name, directions: [{ items: frames }] }
  const content = recordMergeBase(buildSprite(source, [state], (frame) => namedCuts(frame, 0)))
  return { documents: [{ name, file: null, content }], problems: [...problems, ...keyWarnings(frames, source)] }
}

function keyWarnings(frames: FrameFile[], { path, options }: LinkedSource): Problem[] {
  const guessed = new Set(options?.colorKey ? [] : frames.flatMap((frame) => colorKeyOf(frame) ?? []))
  return Array.from(guessed, (color) => warning(path, 'slicing.keyed', { color }))
}

/** The error to throw when nothing in a folder could be imported. */
export function firstFailure(problems: Problem[], folder: string): InputError {
  const failure = problems.find(isError)
  return failure ? InputError.from(failure) : new InputError(folder, 'import.folderEmpty')
}

/** Of `1.png` and `1.bmp`, one frame saved twice, the PNG. */
function withoutTwins(files: string[]): string[] {
  const twins = groupBy(files, (file) => file.replace(/\.\w+$/, ''))
  return Array.from(twins.values(), (group) => group.find((file) => /\.png$/i.test(file)) ?? group[0])
}

function linkTo(path: string, { cell, margin, spacing, colorKey }: ImportOptions): LinkedSource {
  const options = { cell, margin, spacing, colorKey }
  const hasOptions = Object.values(options).some((value) => value !== undefined)
  return { id: derivedId('source', folderName(path)), kind: 'linked', path, ...(hasOptions && { options }) }
}

/** Spelt as on disk, which the character's own names may not be. */
function folderOf(character: Character<FrameFile>, opened: string): string {
  const [frame] = framesOf(character)
  const steps = frame ? relative(opened, frame.file).split('/') : []
  return join(opened, ...steps.slice(0, character.folders.length))
}

function framesOf({ states }: Character<FrameFile>): FrameFile[] {
  return states.flatMap(({ directions }) => directions.flatMap(({ items }) => items))
}

function folderName(folder: string): string {
  return basename(folder).normalize('NFC')
}

/** An image file, measured and hashed. Only the host's cache holds on to its pixels. */
interface FrameFile extends NamedImage {
  file: string
  fileName: string
  /** One for a frame, several for a strip. */
  cuts: Omit<SliceDraft, 'name'>[]
}

/** The ways to read a file. They go by name, so that a host can tell one reading from another. */
type Cutting = 'whole' | 'strip' | 'stripAmongStates' | 'sheet'

interface Reading {
  frame?: FrameFile
  /** An error if it could not be read, and a warning if it held more than was read. */
  problems: Problem[]
}

type Read = (file: string, cutting: Cutting, colorKey?: string | null) => Promise<Reading>

const FILES_AT_ONCE = 16
/** A longer run of numbered images is frames, whatever they look like. */
const MAX_NUMBERED_SHEETS = 24

/**
 * Reads each file as one frame; `withStrips`, as a strip of them where its name and pixels say so. Every file is read
 * once, and again the few that their neighbours show to have been misread.
 */
async function readFrames(
  files: string[],
  folder: string,
  host: Host,
  options: ImportOptions,
  withStrips: boolean,
): Promise<{ frames: FrameFile[]; problems: Problem[] }> {
  const read: Read = (file, cutting, colorKey = options.colorKey) =>
    host.cache.recall(file, JSON.stringify([cutting, colorKey, folder, options]), () =>
      readFile(file, cutting, folder, host, { ...options, colorKey }).catch((error) => ({
        problems: [toProblem(error, file)],
      })),
    )
  const isNamedState = (file: string): boolean => !isNumbered(nameWithoutSize(file)) && namesAState(stemOf(file))
  const stateFolders = new Set(withStrips ? files.filter(isNamedState).map((file) => dirname(file)) : [])

  function readFirst(file: string, index: number): Promise<Reading> {
    host.progress(index, files.length)
    if (!withStrips) return read(file, 'whole')
    return read(file, stateFolders.size > 0 && stateFolders.has(dirname(file)) ? 'stripAmongStates' : 'strip')
  }
  const readings = await pMap(files, readFirst, { concurrency: FILES_AT_ONCE })
  host.progress(files.length, files.length)

  const frames = new Map(readings.flatMap(({ frame }) => (frame ? [[frame.file, frame]] : [])))
  if (withStrips) await cutNumberedSheets(frames, read)
  if (options.colorKey === undefined) await shareKeys(frames, read)
  return { frames: [...frames.values()], problems: readings.flatMap(({ problems }) => problems) }
}

/** `Explosion1.png` and `Explosion2.png` are two animations, not two frames, if each is plainly a sheet. */
async function cutNumberedSheets(frames: Map<string, FrameFile>, read: Read): Promise<void> {
  for (const { label, isLoose, items } of singlesByFolder(frames).flatMap((singles) => runsOf(singles, false))) {
    const isSuspect = label !== '' || items.every(({ cuts }) => cuts.every(isLong))
    if (isLoose || !isSuspect || items.length > MAX_NUMBERED_SHEETS) continue
    const sheets: FrameFile[] = []
    for (const { file } of items) {
      const { frame } = await read(file, 'sheet')
      if (!frame?.isStrip) break
      sheets.push(frame)
    }
    if (sheets.length === items.length) for (const sheet of sheets) frames.set(sheet.file, sheet)
  }
}

/** A blank frame, or one that its figure nearly fills, has the background that its neighbours have. */
async function shareKeys(frames: Map<string, FrameFile>, read: Read): Promise<void> {
  for (const singles of singlesByFolder(frames).filter((ofFolder) => ofFolder.some(colorKeyOf))) {
    for (const { file } of singles.filter((frame) => !colorKeyOf(frame))) {
      const { frame } = await read(file, 'whole', MAGENTA_KEY)
      if (frame) frames.set(file, frame)
    }
  }
}

function singlesByFolder(frames: Map<string, FrameFile>): FrameFile[][] {
  const singles = [...frames.values()].filter(({ isStrip }) => !isStrip)
  return [...groupBy(singles, ({ folders }) => folders.join('/')).values()]
}

async function readFile(
  file: string,
  cutting: Cutting,
  folder: string,
  host: Host,
  options: ImportOptions,
): Promise<Reading> {
  const bytes = await host.read(file)
  const [image, ...others] = await decodeFrames(bytes, file, host)
  if (!image) return { problems: [] }
  const strip = slice(file, image, cutting, options)
  const singleKey = options.colorKey === undefined && standsOnMagenta(image) ? MAGENTA_KEY : options.colorKey
  const colorKey = strip ? strip.colorKey : singleKey
  const keyed = colorKey ? withoutColor(image, colorKey) : image
  const whole: Picture = { file, ...(colorKey && { colorKey }) }
  const cuts = (strip?.frames.map((rect) => ({ ...whole, rect })) ?? [whole]).map((picture) => {
    const trimmed = trim(cutPicture(keyed, picture))
    const cut = { picture, ...trimmed.source, hash: hashTrimmed(trimmed) }
    host.cache.frames.keep(cut, trimmed)
    return cut
  })
  const lost =
    others.length > 0 ? [warning(file, 'import.stillAnimated')] : lostAnimationWarnings({ path: file, bytes })
  return { frame: { ...describe(file, folder, strip !== null), cuts }, problems: lost }
}

function slice(file: string, image: RgbaImage, cutting: Cutting, options: ImportOptions): Slicing | null {
  if (cutting === 'whole') return null
  if (cutting === 'sheet') return slicePlainSheet(image, file, options)
  return sliceNamedStrip(file, image, cutting === 'stripAmongStates', options)
}

function describe(file: string, folder: string, isStrip: boolean): Omit<FrameFile, 'cuts'> {
  const folders = file.slice(folder.replace(/\/?$/, '/').length).normalize('NFC').split('/')
  const fileName = folders.pop() ?? ''
  const name = nameWithoutSize(file)
  return { file, fileName, folders, name: isStrip ? name.replace(STRIP_SUFFIX, '') : name, isStrip }
}

function colorKeyOf({ cuts }: FrameFile): string | undefined {
  return cuts[0]?.picture.colorKey
}

/** Names a file's cuts by its path from `depth` folders down, so that it is the same whichever folder was opened. */
function namedCuts({ folders, fileName, cuts, isStrip }: FrameFile, depth: number): SliceDraft[] {
  const path = [...folders.slice(depth), fileName].join('/')
  return cuts.map((cut, index) => ({ name: isStrip ? `${path} ${index + 1}` : path, ...cut }))
}
