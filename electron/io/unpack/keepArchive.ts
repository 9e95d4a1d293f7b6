import { readFile } from 'node:fs/promises'
import { basename, join } from 'pathe'
import { isWithin, relative } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { CONFIG_NAME, withArchive, withArchiveEncoding } from '#shared/project/workspace/config'
import { onDisk } from '../diskError'
import { kindOf } from '../listFiles'
import { realPathOf, refuseLinksOut } from '../realPath'
import { editWorkspaceConfig } from '../workspace'
import { writeAtomically } from '../writeAtomically'

/** Has the workspace unpack this archive whenever it opens. */
export async function listArchive(folder: string, zip: string, into: string, encoding?: string): Promise<void> {
  refuseOutsideWorkspace(folder, into)
  const kept = await keptWithin(folder, zip)
  await editWorkspaceConfig(folder, (text, file) => withArchive(text, file, { zip: kept, into, encoding }))
}

export async function setArchiveEncoding(folder: string, zip: string, encoding: string): Promise<void> {
  await editWorkspaceConfig(folder, (text, file) => withArchiveEncoding(text, file, zip, encoding))
}

/** Adds an unpacked folder to the workspace's .gitignore, unless it is there. */
export async function ignoreInGit(folder: string, into: string): Promise<void> {
  refuseOutsideWorkspace(folder, into)
  const pattern = relative(realPathOf(folder), realPathOf(into)).replace(/[\\*?[\]]/g, '\\$&')
  if (pattern === '') throw new InputError(into, 'unpack.ignoreWorkspace')
  const file = join(folder, '.gitignore')
  refuseLinksOut([file], folder)
  const bytes = (await readIfThere(file)) ?? Buffer.alloc(0)
  const text = new TextDecoder().decode(bytes)
  if (text.split(/\r?\n/).some((line) => line.replace(/^\/|\/$/g, '') === pattern)) return
  const newline = text.includes('\r\n') ? '\r\n' : '\n'
  const addition = `${text === '' || text.endsWith('\n') ? '' : newline}/${pattern}/${newline}`
  await writeAtomically(file, Buffer.concat([bytes, Buffer.from(addition)]))
}

/** A downloaded workspace must not choose where on the disk we write. */
function refuseOutsideWorkspace(folder: string, into: string): void {
  if (isWithin(realPathOf(folder), realPathOf(into))) return
  throw new InputError(join(folder, CONFIG_NAME), 'unpack.outsideWorkspace', { into })
}

/** An archive from elsewhere is copied in, since a path into someone's downloads means nothing to the rest of the team. */
async function keptWithin(folder: string, zip: string): Promise<string> {
  if (isWithin(folder, zip)) return zip
  const copy = join(folder, basename(zip))
  const [bytes, present] = [await onDisk(zip, () => readFile(zip)), await readIfThere(copy)]
  if (!present) await writeAtomically(copy, bytes)
  else if (!present.equals(bytes)) throw new InputError(copy, 'unpack.otherArchive')
  return copy
}

async function readIfThere(file: string): Promise<Buffer | null> {
  return (await kindOf(file)) ? onDisk(file, () => readFile(file)) : null
}
