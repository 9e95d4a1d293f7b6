// What live reload has loaded. Without it, all of this stays empty.

/** An exported JSON file, with whatever an engine loaded for it. */
export interface Loaded<Data extends object = object> {
  data: Data
}

const STAMP = 'revision'

const urls = new WeakMap<object, string>()
const revised = new Map<string, Loaded>()
const stamps = new Map<string, number>()

/** Goes up with each reload. Whatever shows an export compares it on each tick, so nothing has to subscribe. */
export let revisionCount = 0

export function noteUrl<Data extends object>(data: Data, url: string): Data {
  urls.set(data, url)
  return data
}

export function urlOf(data: object): string | undefined {
  return urls.get(data)
}

/** The newest revision of it, which is itself until its file is reloaded. */
export function latest<Of extends Loaded>(loaded: Of): Of {
  return revisedAt<Of>(urls.get(loaded.data)) ?? loaded
}

export function revisedAt<Of extends Loaded>(url: string | undefined): Of | undefined {
  return revised.size === 0 || url === undefined ? undefined : (revised.get(fileAt(url)) as Of | undefined)
}

export function revise(loaded: [url: string, loaded: Loaded][]): void {
  for (const [url, each] of loaded) revised.set(fileAt(url), each)
  revisionCount++
}

/** From now on the file has another address, which neither the browser nor the engine has in a cache. */
export function stamp(url: string): void {
  stamps.set(fileAt(url), Date.now())
}

export function stamped(url: string): string {
  if (stamps.size === 0) return url
  const [whole, time] = [new URL(url, document.baseURI), stamps.get(fileAt(url))]
  if (time === undefined) whole.searchParams.delete(STAMP)
  else whole.searchParams.set(STAMP, String(time))
  return whole.href
}

function fileAt(url: string): string {
  const { origin, pathname } = new URL(url, document.baseURI)
  return origin + decodeURIComponent(pathname)
}
