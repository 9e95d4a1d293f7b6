import { dirname, join } from 'pathe'

/** Whether `path` is `root` or lies below it. Both are absolute and normalised. */
export function isWithin(root: string, path: string): boolean {
  return path === root || path.startsWith(root.endsWith('/') ? root : `${root}/`)
}

/** From `root` to the folder itself. Only `root`, for one that lies elsewhere. */
export function foldersDownTo(root: string, folder: string): string[] {
  return folder === root || !isWithin(root, folder) ? [root] : [...foldersDownTo(root, dirname(folder)), folder]
}

/** A disk's root or a user's home: no folder of frames, and far too much to search because a document says so. */
export function holdsEverything(folder: string): boolean {
  return /^([a-z]:)?\/((home|users)(\/[^/]+)?|root)?$/i.test(folder)
}

/** The deepest folder that holds all these files. */
export function commonFolder(files: string[]): string {
  const holdsAll = (folder: string): boolean => files.every((file) => file.startsWith(join(folder, '/')))
  let folder = dirname(files[0] ?? '/')
  while (!holdsAll(folder) && folder !== dirname(folder)) folder = dirname(folder)
  return folder
}

/** From `folder` down to `file`, composed: what a link's options and slices call it. */
export function pathIn(folder: string, file: string): string {
  return file.slice(folder.replace(/\/?$/, '/').length).normalize('NFC')
}
