import { readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'pathe'
import { documentKindOf } from '#shared/documents/document'
import type { OutputFile } from '#shared/formats/exporter'
import { exportedImages, isOurExport } from '#shared/formats/framefall/exportedImages'
import type { SourceFile } from '#shared/formats/importer'
import { foldName } from '#shared/names'
import { isWithin } from '#shared/paths'
import { InputError } from '#shared/problems'
import { CONFIG_NAME } from '#shared/workspace/config'
import { kindOf } from './listFiles'
import { realPathOf } from './realPath'
import { writeAtomically } from './writeAtomically'

/**
 * Writes an export, in order, once all of its names have been found safe; gives every file's path, changed or not.
 * `protectedPaths` are the files that it was made from.
 */
export async function writeOutputs(files: OutputFile[], folder: string, protectedPaths: string[]): Promise<string[]> {
  const outputs = files.map(({ name, content }) => ({ path: join(folder, name), content }))
  const paths = outputs.map(({ path }) => path)
  refuseCollisions(paths)
  const outside = paths.find((path) => !isWithin(join(folder), path))
  if (outside !== undefined) throw new InputError(outside, 'export.outsideFolder')
  await refuseOverwriting(paths, protectedPaths)
  refuseLinksOut(paths, folder)
  if (isAmong(folder, protectedPaths)) await refuseOverwritingNeighbours(outputs)
  for (const { path, content } of outputs) {
    if (!(await holds(path, content))) await writeAtomically(path, content)
  }
  return paths
}

/** Names that differ only in case are one file on Windows and macOS, so they are refused everywhere. */
export function refuseCollisions(paths: string[]): void {
  const seen = new Map<string, string>()
  for (const path of paths) {
    const other = seen.get(foldName(path))
    if (other !== undefined) throw new InputError(path, 'export.collision', { other })
    seen.set(foldName(path), path)
  }
}

/** Whether the file is there with exactly this content. */
export async function holds(file: string, content: OutputFile['content']): Promise<boolean> {
  const bytes = await bytesOf(file)
  return bytes?.equals(typeof content === 'string' ? Buffer.from(content) : content) ?? false
}

async function bytesOf(file: string): Promise<Buffer | null> {
  return (await kindOf(file)) === 'file' ? readFile(file).catch(() => null) : null
}

async function refuseOverwriting(paths: string[], protectedPaths: string[]): Promise<void> {
  let sources: Set<string> | undefined
  for (const path of paths) {
    // Written under a document's name, an export would later be opened as one.
    if (isDocument(path)) throw new InputError(path, 'export.overwritesDocument')
    const kind = await kindOf(path)
    if (kind === 'folder') throw new InputError(path, 'files.isFolder')
    if (kind === null) continue
    sources ??= new Set(protectedPaths.map(identityOf))
    if (sources.has(identityOf(path))) throw new InputError(path, 'export.overwritesSource')
    if (isDocument(realPathOf(path))) throw new InputError(path, 'export.overwritesDocument')
  }
}

/** The folder may have come with a download, and a write follows links. */
function refuseLinksOut(paths: string[], folder: string): void {
  const realFolder = realPathOf(folder)
  const stray = paths.find((path) => !isWithin(realFolder, realPathOf(path)))
  if (stray !== undefined) throw new InputError(stray, 'trust.linkLeadsOut', { target: realPathOf(stray) })
}

function isAmong(folder: string, sources: string[]): boolean {
  return [...new Set(sources.map((source) => dirname(source)))].map(identityOf).includes(identityOf(folder))
}

/** Beside the art, `hero.json` may be a packer's and `hero-0.png` a frame. Ours say so, or are named by one that does. */
async function refuseOverwritingNeighbours(outputs: { path: string; content: OutputFile['content'] }[]): Promise<void> {
  const manifests = outputs.flatMap(({ path, content }) => {
    return typeof content === 'string' ? { path, bytes: Buffer.from(content) } : []
  })
  const ourFiles = (files: SourceFile[]): Set<string> =>
    new Set(files.flatMap((file) => (isOurExport(file.bytes) ? [file.path, ...exportedImages(file)] : [])))
  const earlier: SourceFile[] = []
  for (const { path } of manifests) earlier.push({ path, bytes: (await bytesOf(path)) ?? Buffer.alloc(0) })
  const [now, before] = [ourFiles(manifests), ourFiles(earlier)]
  for (const { path, content } of outputs) {
    if (!now.has(path) || before.has(path) || !(await kindOf(path)) || (await holds(path, content))) continue
    throw new InputError(path, 'export.overwritesNeighbour')
  }
}

function identityOf(path: string): string {
  return foldName(realPathOf(path))
}

function isDocument(path: string): boolean {
  return documentKindOf(path) !== undefined || foldName(basename(path)) === CONFIG_NAME
}
