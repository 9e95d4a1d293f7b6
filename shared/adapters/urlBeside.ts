import { stamped } from './revisions.js'

/** The address of a file in the same folder as `url`. It keeps the query, which is how games defeat a stale cache. */
export function urlBeside(url: string, fileName: string): string {
  const path = fileName.split('/').map(encodeURIComponent).join('/')
  return stamped(url.replace(/[^/?]*(?=\?|$)/, path))
}
