import pMap from 'p-map'
import { dirname } from 'pathe'
import { groupBy } from '../../base/collections'
import { stemOf } from '../../base/names'
import { toProblem, warning, type Problem } from '../../base/problems'
import { decodeFrames } from '../../codecs/imageLoader'
import { lostAnimationWarnings } from '../../codecs/stillImage'
import type { SliceDraft } from '../../convert/grouping/buildSprite'
import { isNumbered, runsOf, type NamedImage } from '../../convert/grouping/runs'
import { isLong, sliceNamedStrip, slicePlainSheet, STRIP_SUFFIX } from '../../convert/grouping/strips'
import type { Host } from '../../host/host'
import { withoutColor, type RgbaImage } from '../../imaging/image'
import { cutPicture, type Picture } from '../../imaging/picture'
import { MAGENTA_KEY, standsOnMagenta } from '../../imaging/slicing/background'
import { nameWithoutSize } from '../../imaging/slicing/sizeInName'
import type { ImportOptions, Slicing } from '../../imaging/slicing/slicing'
import { hashTrimmed, trim } from '../../imaging/trim'
import { namesAState } from '../../sprite/stateNames'

/** An image file, measured and hashed. Only the host's cache holds on to its pixels. */
export interface FrameFile extends NamedImage {
  file: string
  fileName: string
  /** One for a frame, several for a strip. */
  cuts: Omit<SliceDraft, 'name'>[]
}

export interface FrameFiles {
  frames: FrameFile[]
  /** An error for each file that could not be read, and a warning for each that held more than was read. */
  problems: Problem[]
}

type Slicer = (file: string, image: RgbaImage, options: ImportOptions) => Slicing | null

/** The ways to read a file. They go by name, so that a host can tell one reading from another. */
const SLICERS = {
  whole: () => null,
  strip: (file, image, options) => sliceNamedStrip(file, image, false, options),
  stripAmongStates: (file, image, options) => sliceNamedStrip(file, image, true, options),
  sheet: (file, image, options) => slicePlainSheet(image, file, options),
} satisfies Record<string, Slicer>

type Cutting = keyof typeof SLICERS

interface Reading {
  frame?: FrameFile
  problems: Problem[]
}

const FILES_AT_ONCE = 16
/** A longer run of numbered images is frames, whatever they look like. */
const MAX_NUMBERED_SHEETS = 24

/** Reads each file as one frame. */
export async function readFrames(
  files: string[],
  folder: string,
  host: Host,
  options: ImportOptions,
): Promise<FrameFiles> {
  const reader = new FrameReader(folder, host, options)
  await reader.readAll(files, () => 'whole')
  return reader.finish()
}

/** Reads each file as one frame, or as a strip of them where its name and pixels say so. */
export async function readFramesAndStrips(
  files: string[],
  folder: string,
  host: Host,
  options: ImportOptions,
): Promise<FrameFiles> {
  const isNamedState = (file: string): boolean => !isNumbered(nameWithoutSize(file)) && namesAState(stemOf(file))
  const stateFolders = new Set(files.filter(isNamedState).map((file) => dirname(file)))
  const reader = new FrameReader(folder, host, options)
  await reader.readAll(files, (file) =>
    stateFolders.size > 0 && stateFolders.has(dirname(file)) ? 'stripAmongStates' : 'strip',
  )
  await reader.cutNumberedSheets()
  return reader.finish()
}

/** Reads every file once, and again the few that their neighbours show to have been misread. */
class FrameReader {
  readonly #frames = new Map<string, FrameFile>()
  readonly #problems: Problem[] = []

  constructor(
    private readonly folder: string,
    private readonly host: Host,
    private readonly options: ImportOptions,
  ) {}

  async readAll(files: string[], cuttingOf: (file: string) => Cutting): Promise<void> {
    let done = 0
    const results = await pMap(
      files,
      (file) => {
        this.host.progress(done++, files.length)
        return this.#read(file, cuttingOf(file))
      },
      { concurrency: FILES_AT_ONCE },
    )
    this.host.progress(files.length, files.length)
    for (const { frame, problems } of results) {
      if (frame) this.#frames.set(frame.file, frame)
      this.#problems.push(...problems)
    }
  }

  /** `Explosion1.png` and `Explosion2.png` are two animations, not two frames, if each is plainly a sheet. */
  async cutNumberedSheets(): Promise<void> {
    const runs = this.#singlesByFolder().flatMap((frames) => runsOf(frames, false))
    for (const { label, isLoose, items } of runs) {
      const isSuspect = label !== '' || items.every(({ cuts }) => cuts.every(isLong))
      if (isLoose || !isSuspect || items.length > MAX_NUMBERED_SHEETS) continue
      for (const sheet of await this.#asSheets(items)) this.#frames.set(sheet.file, sheet)
    }
  }

  async finish(): Promise<FrameFiles> {
    if (this.options.colorKey === undefined) await this.#shareKeys()
    return { frames: [...this.#frames.values()], problems: this.#problems }
  }

  /** All of them, or none. */
  async #asSheets(frames: FrameFile[]): Promise<FrameFile[]> {
    const sheets: FrameFile[] = []
    for (const { file } of frames) {
      const { frame } = await this.#read(file, 'sheet')
      if (!frame?.isStrip) return []
      sheets.push(frame)
    }
    return sheets
  }

  /** A blank frame, or one that its figure nearly fills, has the background that its neighbours have. */
  async #shareKeys(): Promise<void> {
    for (const frames of this.#singlesByFolder()) {
      const unkeyed = frames.filter((frame) => !colorKeyOf(frame))
      for (const { file } of unkeyed.length < frames.length ? unkeyed : []) {
        const { frame } = await this.#read(file, 'whole', MAGENTA_KEY)
        if (frame) this.#frames.set(file, frame)
      }
    }
  }

  #singlesByFolder(): FrameFile[][] {
    const singles = [...this.#frames.values()].filter(({ isStrip }) => !isStrip)
    return [...groupBy(singles, ({ folders }) => folders.join('/')).values()]
  }

  #read(file: string, cutting: Cutting, givenKey = this.options.colorKey): Promise<Reading> {
    const read = (): Promise<Reading> => this.#decode(file, SLICERS[cutting], givenKey)
    return this.host.cache.recall(file, JSON.stringify([cutting, givenKey, this.folder, this.options]), read)
  }

  async #decode(file: string, slice: Slicer, givenKey: ImportOptions['colorKey']): Promise<Reading> {
    try {
      const bytes = await this.host.read(file)
      const [image, ...others] = await decodeFrames(bytes, file, this.host)
      if (!image) return { problems: [] }
      const strip = slice(file, image, this.options)
      const singleKey = givenKey === undefined && standsOnMagenta(image) ? MAGENTA_KEY : givenKey
      const cuts = this.#cut(file, image, strip, (strip ? strip.colorKey : singleKey) ?? undefined)
      const frame = { ...describe(file, this.folder, strip !== null), cuts }
      const lost = others.length > 0 ? [warning(file, 'import.stillAnimated')] : []
      return { frame, problems: [...lost, ...lostAnimationWarnings({ path: file, bytes })] }
    } catch (error) {
      return { problems: [toProblem(error, file)] }
    }
  }

  #cut(file: string, image: RgbaImage, strip: Slicing | null, colorKey?: string): FrameFile['cuts'] {
    const keyed = colorKey ? withoutColor(image, colorKey) : image
    const whole: Picture = { file, ...(colorKey && { colorKey }) }
    return (strip?.frames.map((rect) => ({ ...whole, rect })) ?? [whole]).map((picture) => {
      const trimmed = trim(cutPicture(keyed, picture))
      const cut = { picture, ...trimmed.source, hash: hashTrimmed(trimmed) }
      this.host.cache.frames.keep(cut, trimmed)
      return cut
    })
  }
}

function describe(file: string, folder: string, isStrip: boolean): Omit<FrameFile, 'cuts'> {
  const folders = file.slice(folder.replace(/\/?$/, '/').length).normalize('NFC').split('/')
  const fileName = folders.pop() ?? ''
  const name = nameWithoutSize(file)
  return { file, fileName, folders, name: isStrip ? name.replace(STRIP_SUFFIX, '') : name, isStrip }
}

export function colorKeyOf({ cuts }: FrameFile): string | undefined {
  return cuts[0]?.picture.colorKey
}

/** Names a file's cuts by its path from `depth` folders down, so that it is the same whichever folder was opened. */
export function namedCuts({ folders, fileName, cuts, isStrip }: FrameFile, depth: number): SliceDraft[] {
  const path = [...folders.slice(depth), fileName].join('/')
  return cuts.map((cut, index) => ({ name: isStrip ? `${path} ${index + 1}` : path, ...cut }))
}
