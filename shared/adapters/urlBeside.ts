import { stamped } from './revisions.js'

/** The address of a file in the same folder as `url`. It keeps the query, which is how games defeat a stale cache. */
export function urlBeside(url: string, fileName: string): string {
  // No more is escaped than must be: Vite does not find `hero@2x.png` as `hero%402x.png`.
  const path = encodeURI(fileName).replace(/[#?:]/g, encodeURIComponent)
  return stamped(url.replace(/[^/?]*(?=\?|$)/, () => path))
}
