import path, { type PlatformPath } from 'node:path'
import { normalize } from 'pathe'

/** What the user typed or chose, or the system reported, as an absolute path in our form. It may be on a share. */
export function fromNative(native = '.', system: PlatformPath = path): string {
  // A path of over 260 characters comes with a prefix.
  const plain = native.replace(/^\\\\\?\\(UNC\\)?/, (_, share) => (share ? '\\\\' : ''))
  return normalize(system.resolve(plain)).replace(/(?<=[^:])\/$/, '')
}

/** For the system's dialogs and file manager, which on Windows take no forward slashes. */
export function toNative(ours: string, system: PlatformPath = path): string {
  return system.normalize(ours)
}
