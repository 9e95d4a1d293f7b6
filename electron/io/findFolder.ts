import { readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { isUnlisted } from './listFiles'

const MOST_SEARCHED = 5000

/** Stays the same while a folder is renamed, or moved on its disk. Undefined for anything but a folder. */
export function identityOf(folder: string): string | undefined {
  try {
    const stats = statSync(folder, { bigint: true })
    // The number of a deleted folder is soon given to another.
    return stats.isDirectory() ? `${stats.dev} ${stats.ino} ${stats.birthtimeNs}` : undefined
  } catch {
    return undefined
  }
}

/** Looks for a folder near where it was: up to two levels below each of the three folders above that. */
export function findFolder(identity: string, oldPath: string): string | undefined {
  const searched = new Set<string>()
  for (let [above, levels] = [dirname(oldPath), 0]; levels < 3; [above, levels] = [dirname(above), levels + 1]) {
    for (const parent of [above, ...foldersIn(above)]) {
      for (const folder of foldersIn(parent)) {
        if (!searched.has(folder) && identityOf(folder) === identity) return folder
        if (searched.add(folder).size > MOST_SEARCHED) return undefined
      }
    }
  }
  return undefined
}

function foldersIn(parent: string): string[] {
  try {
    const entries = readdirSync(parent, { withFileTypes: true })
    const listed = entries.filter((entry) => entry.isDirectory() && !isUnlisted(entry.name))
    return listed.map(({ name }) => join(parent, name))
  } catch {
    return []
  }
}
