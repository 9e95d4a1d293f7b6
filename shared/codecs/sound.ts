import { InputError } from '../base/problems'
import type { Host } from '../host/host'
import { hasSignature } from './binary/byteReader'

export function isSound(bytes: Uint8Array): boolean {
  const isBareMp3 = bytes[0] === 0xff && (bytes[1] ?? 0) >= 0xe0 && bytes[1] !== 0xfe
  const isTagged = ['RIFF', 'OggS', 'ID3', 'fLaC'].some((signature) => hasSignature(bytes, signature))
  return isBareMp3 || isTagged || hasSignature(bytes, 'ftyp', 4)
}

/** Throws for a file that is missing or holds something else. Only a browser can tell whether all of it plays. */
export async function readSound(file: string, host: Pick<Host, 'read'>): Promise<Uint8Array> {
  const bytes = await host.read(file)
  const isOtherRiff = hasSignature(bytes, 'RIFF') && !hasSignature(bytes, 'WAVE', 8)
  if (!isSound(bytes) || isOtherRiff) throw new InputError(file, 'effects.notASound')
  return bytes
}
