import { fetchJson } from '../fetchJson.js'
import { noteUrl } from '../revisions.js'
import { watchExports } from '../watchExports.js'
import { loadSprite } from './art.js'
import { wholeUrl } from './loading.js'
import { loadMap } from './loadMap.js'

/** Shows each new export to that manifest's folder in the running game, until the returned function is called. */
export function liveReload(manifestUrl: string): () => void {
  return watchExports(wholeUrl(manifestUrl), async ({ kind }, url) => {
    if (kind === 'rooms') return { data: noteUrl(await fetchJson<object>(url), url) }
    return kind === 'sprite' ? loadSprite(url) : loadMap(url)
  })
}
