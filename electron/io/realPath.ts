import { realpathSync } from 'node:fs'
import { basename, dirname, join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { fromNative } from './nativePaths'

/** Where a path really leads once links are followed, even if its last parts are yet to be made. */
export function realPathOf(path: string): string {
  try {
    return fromNative(realpathSync.native(path))
  } catch {
    const parent = dirname(path)
    return parent === path ? path : join(realPathOf(parent), basename(path))
  }
}

/** The folder may have come with a download, and a write follows links. */
export function refuseLinksOut(paths: string[], folder: string): void {
  const realFolder = realPathOf(folder)
  const stray = paths.find((path) => !isWithin(realFolder, realPathOf(path)))
  if (stray !== undefined) throw new InputError(stray, 'trust.linkLeadsOut', { target: realPathOf(stray) })
}
