import { basename, dirname, join } from 'pathe'
import { groupBy } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { compareNaturally } from '../../base/names'
import { commonFolder, pathIn, relative } from '../../base/paths'
import { InputError, isError, warning, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Imported } from '../../convert/format'
import { buildSprite, renamingWarnings, type SliceDraft } from '../../convert/grouping/buildSprite'
import { cutDoubts, groupingDoubts, rowDoubts } from '../../convert/grouping/doubts'
import { groupFrames, type GroupedSprite } from '../../convert/grouping/groupFrames'
import { runsOf } from '../../convert/grouping/runs'
import { keepGrouping, type KnownImage, type LinkOptions } from '../../convert/grouping/known'
import { sortOutSheets } from '../../convert/grouping/sheets'
import { cellOf } from '../../convert/grouping/strips'
import { importSheet } from '../../convert/sheets/importSheet'
import { sliceByGrid } from '../../imaging/slicing/slicing'
import type { NamedDocument } from '../../project/documents'
import type { Host } from '../../host/host'
import type { LinkedSource, Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { isPackaging, withoutOrderPrefix } from '../../sprite/stateNames'
import { colorKeyOf, readFrames, type FrameFile } from './readFrames'

/** One sprite for each character among these images, which all lie below `folder`. */
export async function importFrames(
  files: string[],
  folder: string,
  host: Host,
  options: LinkOptions,
): Promise<Imported> {
  const { frames: images, problems } = await readFrames(withoutTwins(files), folder, host, options, true)
  const opened = { name: folderName(folder), parentName: folderName(dirname(folder)), mayLeaveOut: true }
  const { sheets, frames } = sortOutSheets(images, isPackaging(opened.name) ? opened.parentName : opened.name)
  const knownOf = ({ file }: FrameFile): KnownImage | undefined => options.known?.get(pathIn(folder, file))
  const characters = keepGrouping(groupFrames(frames, opened), images, knownOf)
  const documents = characters.map((character): NamedDocument => {
    const source = linkTo(folderOf(character, folder), options)
    const build = (): Sprite =>
      buildSprite(source, character.states, (frame) => namedCuts(frame, character.folders.length))
    const content = host.cache.reuse(`${source.path} ${character.name}`, [source, character], build)
    problems.push(...renamingWarnings(character.states, source.path), ...keyWarnings(framesOf(character), source))
    return { name: character.name, file: null, content }
  })
  // A sheet links to its own file, so it is never the sprite that a folder's link is refreshed for.
  for (const { name, item } of images.some(knownOf) ? [] : sheets) {
    const { file, strip } = item
    if (!strip) continue
    const image = await new ImageLoader(host).image({ file })
    // Gaps among a sheet's rows are no frames, as when it is opened by itself.
    const slicing = item.isBlock
      ? sliceByGrid(image, strip.grid, strip.colorKey)
      : { ...strip, grid: cellOf(strip) ?? null }
    // Its doubt is told below, as a strip's is.
    const sheet = importSheet(file, image, { ...slicing, sure: true }, options)
    documents.push(...sheet.documents.map((document) => ({ ...document, name })))
    problems.push(...sheet.problems)
  }
  const used = [...characters.flatMap(framesOf), ...sheets.map(({ item }) => item)]
  // Saving a sprite settles its grouping.
  const doubts = images.some(knownOf)
    ? []
    : [...(await groupingDoubts(characters, new ImageLoader(host))), ...sheets.flatMap(({ item }) => rowDoubts(item))]
  const accounted = new Set([...used, ...problems.filter(isError)].map(({ file }) => file))
  const leftOut = files.filter((file) => !accounted.has(file))
  return {
    documents,
    problems: [
      ...problems,
      ...doubts,
      ...used.flatMap(cutDoubts),
      ...leftOut.map((file) => warning(file, 'import.folderLeftOut')),
    ],
  }
}

/** The images as the frames of one animation, in natural order. */
export async function importFileList(files: string[], host: Host, options: LinkOptions = {}): Promise<Imported> {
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

function linkTo(path: string, { cell, margin, spacing, colorKey }: LinkOptions): LinkedSource {
  const options = { cell, margin, spacing, colorKey }
  const hasOptions = Object.values(options).some((value) => value !== undefined)
  return { id: derivedId('source', folderName(path)), kind: 'linked', path, ...(hasOptions && { options }) }
}

/** Spelt as on disk, which the character's own names may not be. */
function folderOf(character: GroupedSprite<FrameFile>, opened: string): string {
  const [frame] = framesOf(character)
  const steps = frame ? relative(opened, frame.file).split('/') : []
  return join(opened, ...steps.slice(0, character.folders.length))
}

function framesOf({ states }: GroupedSprite<FrameFile>): FrameFile[] {
  return states.flatMap(({ directions }) => directions.flatMap(({ items }) => items))
}

function folderName(folder: string): string {
  return basename(folder).normalize('NFC')
}

/** Names a file's cuts by its path from `depth` folders down, so that it is the same whichever folder was opened. */
function namedCuts({ folders, fileName, cuts, isStrip }: FrameFile, depth: number): SliceDraft[] {
  const path = [...folders.slice(depth), fileName].join('/')
  return cuts.map((cut, index) => ({ name: isStrip ? `${path} ${index + 1}` : path, ...cut }))
}
