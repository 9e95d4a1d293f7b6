import { hash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { onDisk } from './diskError'
import { kindOf } from './listFiles'

/** Differs whenever a file's bytes do. Null when there is no such file. */
export async function fingerprintOf(file: string): Promise<string | null> {
  if ((await kindOf(file)) !== 'file') return null
  return fingerprintOfBytes(await onDisk(file, () => readFile(file)))
}

export function fingerprintOfBytes(bytes: Uint8Array): string {
  return hash('sha256', bytes)
}
