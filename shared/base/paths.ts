// A path has forward slashes on every system: `/art`, `E:/art`, or `//nas/art` on a Windows share.

// oxlint-disable-next-line framefall/paths -- these two know neither shares nor a drive's root, which is mended here
import { basename, dirname, isAbsolute, join, relative as relativeOnDisk, resolve as resolveOnDisk } from 'pathe'

const SHARE = /^\/\/([^/]+)\/[^/]+/

/**
 * Where `path` leads from the absolute `folder`. It may be written in anyone's file, and Windows gives its password
 * hash to a server that a path names. So it reaches no server but the folder's own, and another is taken for a local path.
 */
export function resolve(folder: string, path: string): string {
  const written = path.replaceAll('\\', '/')
  const [own, named] = [SHARE.exec(folder), SHARE.exec(written)]
  if (own && named && own[1]?.toLowerCase() === named[1]?.toLowerCase()) return below(named[0], written)
  if (own && !isAbsolute(written)) return below(own[0], `${folder}/${written}`)
  return resolveOnDisk(folder, written).replace(/^\/([A-Z]:)$/, '$1/')
}

/** No `..` leads out of a share. */
function below(share: string, path: string): string {
  return share + resolveOnDisk(`/./${path.slice(share.length)}`).replace(/\/$/, '')
}

/** From `folder` to `path`, or `path` itself if that is on another drive or share. */
export function relative(folder: string, path: string): string {
  const [from = '', to = ''] = [folder, path].map((each) => SHARE.exec(each)?.[0])
  if (from.toLowerCase() !== to.toLowerCase()) return path
  // Without the share, which may be spelt in two cases, and which no `..` could leave.
  return relativeOnDisk(folder.slice(from.length) || '/', path.slice(to.length) || '/')
}

/** `dirname` and `basename` at a tenth of their cost, for a normalised path. It counts where there are thousands. */
export function splitPath(path: string): [folder: string, name: string] {
  const end = path.lastIndexOf('/')
  const isAtRoot = end < 1 || path[end - 1] === ':' || path[end - 1] === '/' || end === path.length - 1
  return isAtRoot ? [dirname(path), basename(path)] : [path.slice(0, end), path.slice(end + 1)]
}

/** `basename`, likewise. */
export function lastStepOf(path: string): string {
  return path.endsWith('/') || path.includes('\\') ? basename(path) : path.slice(path.lastIndexOf('/') + 1)
}

/** `join`, likewise. */
export function childOf(folder: string, name: string): string {
  return folder.endsWith('/') ? join(folder, name) : `${folder}/${name}`
}

/** Whether `path` is `root` or lies below it. Both are absolute and normalised. */
export function isWithin(root: string, path: string): boolean {
  return path === root || path.startsWith(root.endsWith('/') ? root : `${root}/`)
}

/** As `isWithin`, for any of many roots. */
export function isWithinAny(roots: Pick<ReadonlySet<string>, 'has'>, path: string): boolean {
  return roots.has(path) || (path !== dirname(path) && isWithinAny(roots, dirname(path)))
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
