/** Whether `path` is `root` or lies below it. Both are absolute and normalised. */
export function isWithin(root: string, path: string): boolean {
  return path === root || path.startsWith(root.endsWith('/') ? root : `${root}/`)
}

/** A disk's root or a user's home: no folder of frames, and far too much to search because a document says so. */
export function holdsEverything(folder: string): boolean {
  return /^([a-z]:)?\/((home|users)(\/[^/]+)?|root)?$/i.test(folder)
}
