import { groupBy } from '../../base/collections'
import { foldName, nameAllocator, stemOf } from '../../base/names'
import { formatsFor } from '../../formats/formats'
import { plannedFile, withPaths, type NamedDocument } from '../../project/documents'

/** The documents that one file gave, which link each other as if that file were their folder. */
export interface ImportedProject {
  file: string
  documents: NamedDocument[]
}

/** Two projects' `Level_0` are `cave_Level_0` and `town_Level_0`, and their links follow. `others` keep their names. */
export function withProjectNames(projects: ImportedProject[], others: NamedDocument[]): NamedDocument[] {
  // What is not exported by itself clashes only with its own kind.
  const scopeOf = ({ content: { kind } }: NamedDocument): string => (formatsFor(kind).length > 0 ? '/' : `${kind}/`)
  const keyOf = (document: NamedDocument): string => scopeOf(document) + foldName(document.name)
  const namesakes = groupBy([...projects.flatMap(({ documents }) => documents), ...others], keyOf)
  const unique = nameAllocator(others.map(keyOf))
  return projects.flatMap(({ file, documents }) => {
    const links = new Map<string, string>()
    const renamed = documents.map((document) => {
      const [scope, { kind }] = [scopeOf(document), document.content]
      const prefix = namesakes.get(keyOf(document))?.length === 1 ? '' : `${stemOf(file)}_`
      const name = unique(scope + prefix + document.name).slice(scope.length)
      links.set(plannedFile(file, document.name, kind), plannedFile(file, name, kind))
      return { ...document, name }
    })
    return renamed.map((each) => ({ ...each, content: withPaths(each.content, (path) => links.get(path) ?? path) }))
  })
}
