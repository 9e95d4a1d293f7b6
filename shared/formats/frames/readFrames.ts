import { dirname, relative } from 'pathe'
import { mapConcurrently } from '../../collections'
import { hashImage, visibleBounds, withoutColor, type RgbaImage } from '../../imaging/image'
import { cutPicture, type Picture } from '../../imaging/picture'
import { nameWithoutSize, sizeInName } from '../../imaging/slicing/sizeInName'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'
import type { Slicing } from '../../imaging/slicing/slicing'
import { stemOf } from '../../names'
import { toProblem, type Problem } from '../../problems'
import type { Host } from '../host'
import { ImageLoader } from '../imageLoader'
import type { ImportOptions } from '../importer'
import type { Cut } from './buildSprite'
import { isNumbered, type Art } from './runs'
import { namesAState } from './stateNames'

/** An image file, measured and hashed. Its pixels are not kept. */
export interface FrameFile extends Art {
  file: string
  fileName: string
  /** One for a frame, several for a strip. */
  cuts: Omit<Cut, 'name'>[]
}

export interface FrameFiles {
  frames: FrameFile[]
  /** An error for each file that could not be read. */
  problems: Problem[]
}

/** GameMaker's way to say how many frames a strip has. */
const STRIP_SUFFIX = /_strip([1-9]\d*)$/i
const FILES_AT_ONCE = 16
/** Each file is wanted once, so the loader need remember next to nothing. */
const CACHED_BYTES = 1

/** Reads each file as one frame. */
export function readFrames(files: string[], folder: string, host: Host, options: ImportOptions): Promise<FrameFiles> {
  return readEach(files, host, (file, image) => describe(file, folder, image, null, options))
}

/** Reads each file as one frame, or as a strip of them where its name and pixels say so. */
export function readFramesAndStrips(
  files: string[],
  folder: string,
  host: Host,
  options: ImportOptions,
): Promise<FrameFiles> {
  const isNamedState = (file: string): boolean => !isNumbered(nameWithoutSize(file)) && namesAState(stemOf(file))
  const stateFolders = new Set(files.filter(isNamedState).map((file) => dirname(file)))
  return readEach(files, host, (file, image) => {
    const strip = mayBeStrip(file, image, stateFolders.has(dirname(file))) ? sliceStrip(file, image, options) : null
    return describe(file, folder, image, strip, options)
  })
}

async function readEach(
  files: string[],
  host: Host,
  convert: (file: string, image: RgbaImage) => FrameFile,
): Promise<FrameFiles> {
  const loader = new ImageLoader(host, CACHED_BYTES)
  let done = 0
  const results = await mapConcurrently(files, FILES_AT_ONCE, async (file) => {
    host.progress(done++, files.length)
    try {
      return convert(file, await loader.image({ file }))
    } catch (error) {
      return toProblem(error, file)
    }
  })
  host.progress(files.length, files.length)
  return {
    frames: results.filter((result) => 'cuts' in result),
    problems: results.filter((result) => 'severity' in result),
  }
}

function mayBeStrip(file: string, { width, height }: RgbaImage, isAmongStates: boolean): boolean {
  const size = sizeInName(file)
  if (size) return size.width !== width || size.height !== height
  const stem = stemOf(file)
  if (!isNumbered(stem) || STRIP_SUFFIX.test(stem)) return true
  // `Attack1.png` beside `Idle.png` is the first attack, not the first frame.
  return isAmongStates && namesAState(stem) && width >= 2 * height
}

/** Null for a single pose. Only a grid counts: the loose parts of one drawing are no frames. */
function sliceStrip(file: string, image: RgbaImage, options: ImportOptions): Slicing | null {
  if (!visibleBounds(image)) return null
  const width = image.width / Number(STRIP_SUFFIX.exec(stemOf(file))?.[1])
  const cell = options.cell ?? (Number.isInteger(width) ? { width, height: image.height } : undefined)
  const slicing = sliceSheet(image, file, { ...options, cell })
  return slicing.grid && (slicing.frames.length > 1 || sizeInName(file) || cell) ? slicing : null
}

function describe(
  file: string,
  folder: string,
  image: RgbaImage,
  strip: Slicing | null,
  options: ImportOptions,
): FrameFile {
  const colorKey = (strip ? strip.colorKey : options.colorKey) ?? undefined
  const keyed = colorKey ? withoutColor(image, colorKey) : image
  const whole: Picture = { file, ...(colorKey && { colorKey }) }
  const cuts = (strip?.frames.map((rect) => ({ ...whole, rect })) ?? [whole]).map((picture) => {
    const pixels = cutPicture(keyed, picture)
    return { picture, width: pixels.width, height: pixels.height, hash: hashImage(pixels) }
  })
  const folders = relative(folder, file).normalize('NFC').split('/')
  const fileName = folders.pop() ?? ''
  const name = nameWithoutSize(file)
  return { file, fileName, folders, name: strip ? name.replace(STRIP_SUFFIX, '') : name, isStrip: strip !== null, cuts }
}

/** Names a file's cuts by its path from `depth` folders down, so that it is the same whichever folder was opened. */
export function namedCuts({ folders, fileName, cuts, isStrip }: FrameFile, depth: number): Cut[] {
  const path = [...folders.slice(depth), fileName].join('/')
  return cuts.map((cut, index) => ({ name: isStrip ? `${path} ${index + 1}` : path, ...cut }))
}
