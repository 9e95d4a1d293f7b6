// What the user does to the workspace's files. Each reports its own problems and outcome, and never rejects.

/** `newName` is the whole name, with its extension; one that lacks the file's extension keeps it. Resolves to the new path. */
export async function renamePath(_path: string, _newName: string): Promise<string | null> {
  return null
}

/** Resolves to the new paths: none when it failed. */
export async function movePaths(_paths: string[], _folder: string): Promise<string[]> {
  return []
}

/** Each copy is beside its original. Resolves to the copies. */
export async function duplicatePaths(_paths: string[]): Promise<string[]> {
  return []
}

/** Asks first if any is in use or has unsaved work. Resolves to whether they went. */
export async function trashPaths(_paths: string[]): Promise<boolean> {
  return false
}

/** Resolves to the new folder. */
export async function newFolder(_parent: string, _name: string): Promise<string | null> {
  return null
}
