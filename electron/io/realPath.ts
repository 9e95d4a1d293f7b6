import { realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'pathe'

/** Where a path really leads once links are followed, even if its last parts are yet to be made. */
export function realPathOf(path: string): string {
  try {
    return resolve(realpathSync.native(path))
  } catch {
    const parent = dirname(path)
    return parent === path ? path : join(realPathOf(parent), basename(path))
  }
}
