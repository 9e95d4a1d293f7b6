/** The entries of each folder, by its path: their names in natural order, with a slash after a subfolder's. */
export type Listing = ReadonlyMap<string, string[]>

export function isFolderEntry(entry: string): boolean {
  return entry.endsWith('/')
}

/** Many times quicker than `join`, which a workspace would call for each of its thousands of files. */
export function pathOfEntry(folder: string, entry: string): string {
  return (folder.endsWith('/') ? folder : `${folder}/`) + (isFolderEntry(entry) ? entry.slice(0, -1) : entry)
}

export function subfoldersIn(folder: string, entries: string[]): string[] {
  return entries.filter(isFolderEntry).map((entry) => pathOfEntry(folder, entry))
}

/** Every file below a folder, in natural order. */
export function filesIn(listing: Listing, root: string): string[] {
  const files: string[] = []
  function visit(folder: string): void {
    for (const entry of listing.get(folder) ?? []) {
      if (isFolderEntry(entry)) visit(pathOfEntry(folder, entry))
      else files.push(pathOfEntry(folder, entry))
    }
  }
  visit(root)
  return files
}

/** With some folders read again. Whatever is as it was stays the same object, the listing itself included. */
export function withRelisted(listing: Listing, root: string, relisted: Listing): Listing {
  const next = new Map<string, string[]>()
  let isChanged = false
  function visit(folder: string): void {
    const [before, now] = [listing.get(folder), relisted.get(folder)]
    const isSame = !now || (before?.length === now.length && now.every((entry, index) => entry === before[index]))
    const entries = isSame ? before : now
    if (!entries) return
    isChanged ||= !isSame
    next.set(folder, entries)
    subfoldersIn(folder, entries).forEach(visit)
  }
  visit(root)
  return isChanged ? next : listing
}
