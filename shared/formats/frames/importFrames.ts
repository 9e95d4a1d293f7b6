import { basename, dirname, join, relative } from 'pathe'
import { groupBy } from '../../base/collections'
import { derivedId } from '../../base/ids'
import { compareNaturally } from '../../base/names'
import { commonFolder } from '../../base/paths'
import { InputError, isError, warning, type Problem } from '../../base/problems'
import type { Imported } from '../../convert/format'
import { buildSprite, renamingWarnings } from '../../convert/grouping/buildSprite'
import { groupFrames, type Character } from '../../convert/grouping/groupFrames'
import { runsOf } from '../../convert/grouping/runs'
import type { Host } from '../../host/host'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import type { LinkedSource, Sprite } from '../../sprite/model'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'
import { withoutOrderPrefix } from '../../sprite/stateNames'
import { colorKeyOf, namedCuts, readFrames, type FrameFile } from './readFrames'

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
