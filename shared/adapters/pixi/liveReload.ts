import { fetchJson } from '../fetchJson.js'
import type { ExportedDocument } from '../gameIndex.js'
import { type Loaded, noteUrl } from '../revisions.js'
import { watchExports } from '../watchExports.js'
import { loadSprite } from './art.js'
import { addToGames } from './game.js'
import { wholeUrl } from './loading.js'
import { loadMap } from './loadMap.js'

/** Shows each new export to that manifest's folder in the running game, until the returned function is called. */
export function liveReload(manifestUrl: string): () => void {
  async function load({ kind }: ExportedDocument, url: string): Promise<Loaded> {
    if (kind === 'rooms') return { data: noteUrl(await fetchJson<object>(url), url) }
    return kind === 'sprite' ? loadSprite(url) : loadMap(url)
  }
  const address = wholeUrl(manifestUrl)
  return watchExports(address, load, (added) => addToGames(address, added))
}
