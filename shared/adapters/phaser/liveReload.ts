import type * as Phaser from 'phaser'
import { fetchJson } from '../fetchJson.js'
import { noteUrl } from '../revisions.js'
import { watchExports } from '../watchExports.js'
import { loadedArt, loadSprite } from './art.js'
import { loadLater } from './loading.js'
import { loadedMap, queueMap } from './loadMap.js'

/** Shows each new export to that manifest's folder in the running game, until the returned function is called. */
export function liveReload(game: Phaser.Game, manifestUrl: string): () => void {
  const stop = watchExports(manifestUrl, async ({ kind, formats }, url) => {
    if (kind === 'rooms') return { data: noteUrl(await fetchJson<object>(url), url) }
    const hasTiled = formats.includes('phaser')
    await loadLater(game, (queue) =>
      kind === 'sprite' ? loadSprite(queue, url, url) : queueMap(queue, url, url, { hasTiled }),
    )
    return kind === 'sprite' ? loadedArt(game, url) : loadedMap(game, url)
  })
  game.events.once('destroy', stop)
  return stop
}
