import { hasSignature } from './binary/byteReader'

export function isSound(bytes: Uint8Array): boolean {
  const isBareMp3 = bytes[0] === 0xff && (bytes[1] ?? 0) >= 0xe0 && bytes[1] !== 0xfe
  const isTagged = ['RIFF', 'OggS', 'ID3', 'fLaC'].some((signature) => hasSignature(bytes, signature))
  return isBareMp3 || isTagged || hasSignature(bytes, 'ftyp', 4)
}
