/** A neighbouring file's name for an engine that fetches it as it is written. Browsers escape the rest themselves. */
export function urlOf(fileName: string): string {
  return fileName.replace(/[%#]/g, encodeURIComponent)
}
