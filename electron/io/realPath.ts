import { existsSync, realpathSync } from 'node:fs'
import { attempt } from 'es-toolkit'
import { childOf, isWithin, splitPath } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { fromNative } from './nativePaths'

/** Where a path really leads once links are followed, even if its last parts are yet to be made. */
export function realPathOf(path: string): string {
  // Asked first, since an error costs ten times as much as the answer.
  const [, real] = existsSync(path) ? attempt(() => realpathSync.native(path)) : []
  if (real) return fromNative(real)
  const [parent, name] = splitPath(path)
  return parent === path ? path : childOf(realPathOf(parent), name)
}

/** The folder may have come with a download, and a write follows links. */
export function refuseLinksOut(paths: string[], folder: string): void {
  const realFolder = realPathOf(folder)
  const stray = paths.find((path) => !isWithin(realFolder, realPathOf(path)))
  if (stray !== undefined) throw new InputError(stray, 'trust.linkLeadsOut', { target: realPathOf(stray) })
}
