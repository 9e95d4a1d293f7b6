import { lstatSync } from 'node:fs'
import { foldName } from '#shared/base/names'
import { realPathOf } from '../realPath'

/** Those of a few `paths` that are the same file as one of many `others`, through links and in any letter case. */
export function alsoAmong(paths: string[], others: string[]): string[] {
  if (paths.length === 0) return []
  const names = new Set(paths.map((path) => nameOf(realPathOf(path))))
  // Resolving thousands of paths is slow, and only a namesake or a link can turn out to be the same file.
  const suspects = others.filter((other) => names.has(nameOf(other)) || isLink(other))
  const identities = new Set(suspects.map(identityOf))
  return paths.filter((path) => identities.has(identityOf(path)))
}

function identityOf(path: string): string {
  return foldName(realPathOf(path))
}

function nameOf(path: string): string {
  return foldName(path.slice(path.lastIndexOf('/') + 1))
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink()
  } catch {
    return false
  }
}
