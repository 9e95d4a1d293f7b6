import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { checkLimit, MEBIBYTE } from '#shared/base/limits'
import { InputError } from '#shared/base/problems'
import { onDisk } from './diskError'
import { kindOf } from './listFiles'

/** A user's file, whole. It blocks, since a small file is read sooner than the thread pool can be asked for it. */
export function readInput(file: string): Promise<Buffer> {
  return onDisk(file, async () => {
    const { descriptor, size } = openInput(file)
    try {
      checkLimit('fileMebibytes', size / MEBIBYTE, file)
      return readFileSync(descriptor)
    } finally {
      closeSync(descriptor)
    }
  })
}

/** Refuses a pipe or a device, which could keep us waiting or reading for ever. */
export function openInput(file: string): { descriptor: number; size: number } {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK)
  const stats = fstatSync(descriptor)
  if (stats.isFile()) return { descriptor, size: stats.size }
  closeSync(descriptor)
  throw new InputError(file, stats.isDirectory() ? 'files.isFolder' : 'files.notAFile')
}

/** A file's first bytes, for telling what it is. None, if it cannot be read. */
export async function startOf(file: string, length: number): Promise<Buffer> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => undefined)
  const start = await handle?.read(Buffer.alloc(length), 0, length, 0).catch(() => undefined)
  await handle?.close()
  return start?.buffer.subarray(0, start.bytesRead) ?? Buffer.alloc(0)
}

/** Null where there is no such file. */
export async function bytesOf(file: string): Promise<Buffer | null> {
  return (await kindOf(file)) === 'file' ? readInput(file) : null
}
