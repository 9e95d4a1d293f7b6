import type * as Phaser from 'phaser'
import { fetchJson } from '../fetchJson.js'
import type { ExportedDocument } from '../gameIndex.js'
import { type Loaded, noteUrl } from '../revisions.js'
import { watchExports } from '../watchExports.js'
import { loadedArt, loadSprite } from './art.js'
import { queueListed } from './game.js'
import { loadLater } from './loading.js'
import { loadedMap, queueMap } from './loadMap.js'

/** Shows each new export to that manifest's folder in the running game, until the returned function is called. */
export function liveReload(game: Phaser.Game, manifestUrl: string): () => void {
  async function load({ kind, formats }: ExportedDocument, url: string): Promise<Loaded> {
    if (kind === 'rooms') return { data: noteUrl(await fetchJson<object>(url), url) }
    const hasTiled = formats.includes('phaser')
    await loadLater(game, (queue) =>
      kind === 'sprite' ? loadSprite(queue, url, url) : queueMap(queue, url, url, { hasTiled }),
    )
    return kind === 'sprite' ? loadedArt(game, url) : loadedMap(game, url)
  }
  const stop = watchExports(manifestUrl, load, (added) =>
    loadLater(game, (queue) => queueListed(queue, manifestUrl, added)),
  )
  game.events.once('destroy', stop)
  return stop
}
