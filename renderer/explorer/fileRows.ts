import { join, relative } from 'pathe'
import { hasExtension, SOURCE_EXTENSIONS } from '#shared/base/extensions'
import { compareNaturally } from '#shared/base/names'
import { documentKindOf } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'

export interface FileRow {
  path: string
  name: string
  depth: number
  isFolder: boolean
}

type Folder = Map<string, Folder | null>

/** The visible lines of the file tree: documents, then folders, then the other files that can be opened. */
export function fileRows(root: string, files: string[], expanded: ReadonlySet<string>): FileRow[] {
  const tree: Folder = new Map()
  for (const file of files) {
    const steps = relative(root, file).split('/')
    const name = steps.pop() ?? ''
    if (!hasExtension(name, SOURCE_EXTENSIONS) || name === CONFIG_NAME) continue
    steps.reduce(descend, tree).set(name, null)
  }

  function rowsOf(folder: Folder, parent: string, depth: number): FileRow[] {
    const rank = (name: string): number => (folder.get(name) ? 1 : documentKindOf(name) ? 0 : 2)
    const names = [...folder.keys()].sort((a, b) => rank(a) - rank(b) || compareNaturally(a, b))
    return names.flatMap((name) => {
      const [path, inside] = [join(parent, name), folder.get(name)]
      const row = { path, name: name.normalize('NFC'), depth, isFolder: Boolean(inside) }
      return inside && expanded.has(path) ? [row, ...rowsOf(inside, path, depth + 1)] : [row]
    })
  }
  return rowsOf(tree, root, 0)
}

function descend(folder: Folder, name: string): Folder {
  const inside: Folder = folder.get(name) ?? new Map()
  folder.set(name, inside)
  return inside
}
