import pMap from 'p-map'
import { dirname } from 'pathe'
import { groupBy, mostCommon } from '../../base/collections'
import { isSameSize, type Size } from '../../base/geometry'
import { stemOf } from '../../base/names'
import { pathIn } from '../../base/paths'
import { toProblem, warning, type Problem } from '../../base/problems'
import { openFrames } from '../../codecs/imageLoader'
import type { SliceDraft } from '../../convert/grouping/buildSprite'
import type { KnownCuts, LinkOptions } from '../../convert/grouping/known'
import { isNumbered, runsOf, type NamedImage } from '../../convert/grouping/runs'
import {
  cellOf,
  commonCell,
  isIcon,
  isLong,
  sliceAsKnown,
  sliceNamedStrip,
  slicePlainSheet,
  sliceOnGrid,
  nameOfStrip,
  sizeKeyOf,
  stripOn,
  type Strip,
} from '../../convert/grouping/strips'
import type { Host } from '../../host/host'
import { plainGrid, type Grid } from '../../imaging/grid'
import { withoutColor, type RgbaImage } from '../../imaging/image'
import { cutPicture, type Picture } from '../../imaging/picture'
import { MAGENTA_KEY, standsOnMagenta } from '../../imaging/slicing/background'
import { nameWithoutSize } from '../../imaging/slicing/sizeInName'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { hashTrimmed, trim } from '../../imaging/trim'
import { namesADirection } from '../../sprite/angles'
import { namesAState, namesEffects } from '../../sprite/stateNames'

/** An image file, measured and hashed. Only the host's cache holds on to its pixels. */
export interface FrameFile extends NamedImage {
  file: string
  fileName: string
  size: Size
  strip: Strip | null
  isBlock: boolean
  isIcon: boolean
  /** One for a frame, several for a strip. */
  cuts: Omit<SliceDraft, 'name'>[]
}

/** The ways to read a file. They are data, so that a host can tell one reading from another. */
type Cutting =
  | { as: 'whole' | 'sheet' | 'anyGrid' }
  | { as: 'strip'; isAmongStates: boolean; known?: KnownCuts }
  | { as: 'cells'; grid: Grid; colorKey?: string; isGuess?: boolean }

interface Reading {
  frame?: FrameFile
  /** An error if it could not be read, and a warning if it held more than was read. */
  problems: Problem[]
}

type Read = (file: string, cutting: Cutting, colorKey?: string | null) => Promise<Reading>
type Frames = Map<string, FrameFile>

const FILES_AT_ONCE = 16
/** A longer run of images with one name is frames, whatever they look like. */
const MAX_NUMBERED_SHEETS = 24
const WHOLE: Cutting = { as: 'whole' }

export function colorKeyOf({ cuts }: FrameFile): string | undefined {
  return cuts[0]?.picture.colorKey
}

/**
 * Reads each file as one frame; `withStrips`, as a strip of them where its name and pixels say so. Every file is read
 * once, and again the few that their neighbours show to have been misread.
 */
export async function readFrames(
  files: string[],
  folder: string,
  host: Host,
  { known, strips = [], ...options }: LinkOptions,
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
  const corrected = new Map(strips.map(({ image, grid }) => [image, grid]))

  function readFirst(file: string, index: number): Promise<Reading> {
    host.progress(index, files.length)
    const path = pathIn(folder, file)
    const [grid, before] = [corrected.get(path), known?.get(path)]
    if (grid) return read(file, { as: 'cells', grid, colorKey: before?.colorKey })
    if (!withStrips || corrected.has(path)) return read(file, WHOLE)
    const isAmongStates = stateFolders.size > 0 && stateFolders.has(dirname(file))
    const cut = before && { cuts: before.cuts, size: before.size, colorKey: before.colorKey }
    return read(file, { as: 'strip', isAmongStates, known: cut })
  }
  const readings = await pMap(files, readFirst, { concurrency: FILES_AT_ONCE })
  host.progress(files.length, files.length)

  const frames: Frames = new Map(readings.flatMap(({ frame }) => (frame ? [[frame.file, frame]] : [])))
  /** Whether the user, or the last reading, has said how it is cut. */
  function isSettled({ file }: FrameFile): boolean {
    const path = pathIn(folder, file)
    if (corrected.has(path)) return true
    const before = known?.get(path)
    if (!before) return false
    // A numbered sheet that has been redrawn is read whole at first, and must be looked at again.
    const wasCut = before.cuts[0]?.rect !== undefined
    return wasCut === frames.get(file)?.isStrip
  }
  if (withStrips) {
    await cutNumberedSheets(frames, read, isSettled)
    await followNeighbours(frames, read, isSettled)
    await cutByLengths(frames, read, isSettled)
  }
  if (options.colorKey === undefined) await shareKeys(frames, read)
  return { frames: [...frames.values()], problems: readings.flatMap(({ problems }) => problems) }
}

/** `Explosion1.png` and `Explosion2.png` are two animations, not two frames, if they are plainly sheets. */
async function cutNumberedSheets(frames: Frames, read: Read, isSettled: (frame: FrameFile) => boolean): Promise<void> {
  for (const { label, isLoose, items } of singlesByFolder(frames).flatMap((singles) => runsOf(singles, false))) {
    const areLong = items.every(({ size }) => isLong(size))
    const folder = items[0]?.folders.at(-1) ?? ''
    const isSuspect =
      label === '' ? areLong || !(namesAState(folder) || namesADirection(folder)) : items.length <= MAX_NUMBERED_SHEETS
    if (isLoose || !isSuspect || items.some(isSettled)) continue
    // Long frames of one animation have one size. Strips of several differ, and some of them may be hard to read.
    const areUnlike =
      areLong && (namesEffects(folder) || items.some(({ size }) => size.height !== items[0]?.size.height))
    const leeway = areUnlike ? items.length / 2 : Number(label === '')
    const doubtful: string[] = []
    const sheets: FrameFile[] = []
    for (const { file } of items) {
      const { frame } = await read(file, { as: 'sheet' })
      if (frame?.isStrip) sheets.push(frame)
      else if (doubtful.push(file) > Math.max(leeway, sheets.length)) break
    }
    if (sheets.length + doubtful.length < items.length || sheets.length <= doubtful.length) continue
    for (const sheet of sheets) frames.set(sheet.file, sheet)
    for (const file of doubtful) await readAgain(frames, read(file, { as: 'anyGrid' }))
  }
}

/** A folder's images mostly have one frame size, which settles those whose own pixels leave room for doubt. */
async function followNeighbours(frames: Frames, read: Read, isSettled: (frame: FrameFile) => boolean): Promise<void> {
  for (const neighbours of byFolder([...frames.values()])) {
    const cells = neighbours.flatMap(({ strip }) => cellOf(strip) ?? [])
    const cell = mostCommon(cells, sizeKeyOf)
    if (!cell) continue
    const sharing = cells.filter((other) => isSameSize(other, cell)).length
    const isShared = sharing > 1 && sharing > cells.length / 2
    const areMostlyStrips = cells.length > neighbours.length / 2
    const isVouchedFor = neighbours.some(
      ({ strip }) => strip && strip.evidence !== 'likely' && isSameSize(strip.grid, cell),
    )
    const bySize = groupBy(neighbours, ({ size }) => sizeKeyOf(size))
    for (const frame of neighbours.filter((each) => each.strip?.evidence !== 'stated' && !isSettled(each))) {
      const { file, name, size, strip } = frame
      const peers = bySize.get(sizeKeyOf(size)) ?? []
      const isAmongPoses = !isLong(size) && peers.filter((peer) => !peer.strip).length >= peers.length / 2
      const isRow = size.height === cell.height && size.width % cell.width === 0
      const isDoubtful = strip
        ? strip.evidence === 'likely' && (strip.isUneven || !isSameSize(strip.grid, cell))
        : areMostlyStrips || !isNumbered(name)
      // A recolour has its original's size.
      const cutPeers = peers.flatMap((peer) => cellOf(peer.strip) ?? [])
      const twin =
        !strip && (isLong(size) || cutPeers.length > peers.length / 2) ? mostCommon(cutPeers, sizeKeyOf) : undefined
      const taken = twin ?? (isShared && isRow && size.width > cell.width ? cell : undefined)
      if (taken && isDoubtful) {
        await readAgain(frames, read(file, { as: 'cells', grid: plainGrid(taken), isGuess: true }))
      } else if (strip && (isAmongPoses || (isShared && isSameSize(size, cell)))) {
        await readAgain(frames, read(file, WHOLE))
      } else if (strip && !strip.isUneven && isShared && isVouchedFor && isSameSize(strip.grid, cell)) {
        frames.set(file, { ...frame, strip: { ...strip, evidence: 'plain' } })
      }
    }
  }
}

function isSoundStrip({ strip, isBlock }: FrameFile): boolean {
  return strip !== null && (strip.evidence !== 'likely' || !(isBlock || strip.isUneven))
}

/** Where no image's pixels show a grid, the lengths of a character's strips may. */
async function cutByLengths(frames: Frames, read: Read, isSettled: (frame: FrameFile) => boolean): Promise<void> {
  for (const neighbours of byFolder([...frames.values()])) {
    const named = neighbours.filter(({ name }) => !isNumbered(name))
    const states = named.filter(({ name }) => namesAState(name))
    if (states.length === 0 || neighbours.some(isSoundStrip)) continue
    const cell = commonCell(named.map(({ size }) => size)) ?? commonCell(states.map(({ size }) => size))
    if (!cell) continue
    for (const frame of neighbours) {
      const { width, height } = frame.size
      const fits =
        (width === cell.width && height % cell.height === 0) || (height === cell.height && width % cell.width === 0)
      if (fits && !isSameSize(frame.size, cell) && !isSettled(frame))
        await readAgain(frames, read(frame.file, { as: 'cells', grid: plainGrid(cell), isGuess: true }))
    }
  }
}

/** A blank frame, or one that its figure nearly fills, has the background that its neighbours have. */
async function shareKeys(frames: Frames, read: Read): Promise<void> {
  for (const singles of singlesByFolder(frames).filter((ofFolder) => ofFolder.some(colorKeyOf))) {
    for (const { file } of singles.filter((frame) => !colorKeyOf(frame))) {
      await readAgain(frames, read(file, WHOLE, MAGENTA_KEY))
    }
  }
}

async function readAgain(frames: Frames, reading: Promise<Reading>): Promise<void> {
  const { frame } = await reading
  if (frame) frames.set(frame.file, frame)
}

function byFolder(frames: FrameFile[]): FrameFile[][] {
  return [...groupBy(frames, ({ folders }) => folders.join('/')).values()]
}

function singlesByFolder(frames: Frames): FrameFile[][] {
  return byFolder([...frames.values()].filter(({ isStrip }) => !isStrip))
}

async function readFile(
  file: string,
  cutting: Cutting,
  folder: string,
  host: Host,
  options: ImportOptions,
): Promise<Reading> {
  const bytes = await host.read(file)
  const [first, ...others] = openFrames(bytes, file, host)
  if (!first) return { problems: [] }
  const image = await first.draw()
  const singleKey = options.colorKey === undefined && standsOnMagenta(image) ? MAGENTA_KEY : options.colorKey
  const isOneDrawing = cutting.as === 'strip' && !cutting.known?.cuts[0]?.rect && isIcon(file, image, options)
  const strip = isOneDrawing ? null : slice(file, image, cutting, options, singleKey ?? undefined)
  const colorKey = strip ? strip.colorKey : singleKey
  const keyed = colorKey ? withoutColor(image, colorKey) : image
  const whole: Picture = colorKey ? { file, colorKey } : { file }
  const cuts = (strip?.frames.map((rect) => ({ ...whole, rect })) ?? [whole]).map((picture) => {
    const trimmed = trim(cutPicture(keyed, picture))
    const cut = { picture, width: trimmed.source.width, height: trimmed.source.height, hash: hashTrimmed(trimmed) }
    host.cache.frames.keep(cut, trimmed)
    return cut
  })
  const lost = others.length > 0 ? [warning(file, 'import.stillAnimated')] : []
  const size = { width: image.width, height: image.height }
  return { frame: Object.assign(describe(file, folder, strip), { size, cuts, isIcon: isOneDrawing }), problems: lost }
}

function slice(
  file: string,
  image: RgbaImage,
  cutting: Cutting,
  options: ImportOptions,
  singleKey: string | undefined,
): Strip | null {
  if (cutting.as === 'cells') {
    const strip = stripOn(image, cutting.grid, cutting.colorKey ?? singleKey)
    return strip && cutting.isGuess ? { ...strip, evidence: 'likely' } : strip
  }
  if (cutting.as === 'strip') {
    const guess = (): Strip | null => sliceNamedStrip(file, image, cutting.isAmongStates, options)
    return cutting.known ? sliceAsKnown(image, cutting.known, guess) : guess()
  }
  if (cutting.as === 'anyGrid') return sliceOnGrid(file, image, { spacing: { x: 0, y: 0 }, ...options })
  return cutting.as === 'sheet' ? slicePlainSheet(image, file, options) : null
}

function describe(file: string, folder: string, strip: Strip | null): Omit<FrameFile, 'cuts' | 'size' | 'isIcon'> {
  const folders = pathIn(folder, file).split('/')
  const fileName = folders.pop() ?? ''
  const name = strip ? nameOfStrip(file, strip) : nameWithoutSize(file)
  const spans = (axis: 'x' | 'y'): boolean =>
    strip?.frames.some((rect) => rect[axis] !== strip.frames[0]?.[axis]) ?? false
  const isBlock = !strip?.isUneven && spans('x') && spans('y')
  return { file, fileName, folders, name, strip, isStrip: strip !== null, isBlock, frameCount: strip?.frames.length }
}
