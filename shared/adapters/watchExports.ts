import { fetchJson } from './fetchJson.js'
import { addedTo, type ExportedDocument, type GameIndex, indexGame, type ManifestData } from './gameIndex.js'
import { type Loaded, revise, stamp } from './revisions.js'
import { urlBeside } from './urlBeside.js'

/** The manifest is polled, since any server can answer that. */
const POLL_MS = 250
/** An export or a restart of the server makes a few polls fail. */
const QUIET_FAILURES = 8

/**
 * Reloads the documents whose hashes change in the manifest at `url`, until the returned function is called. What is new
 * in it is also given to `add`, to be loaded under its name.
 */
export function watchExports(
  url: string,
  load: (document: ExportedDocument, url: string) => Promise<Loaded>,
  add: (added: GameIndex) => Promise<unknown>,
): () => void {
  const changed = new Set<string>()
  let known: Map<string, string> | undefined
  let listed: GameIndex | undefined
  let [failures, isStopped] = [0, false]

  function noteChanges({ exports }: ManifestData): void {
    const hashes = new Map<string, string>()
    for (const { data, files, assets } of exports) {
      for (const [file, hash] of Object.entries({ ...files, ...assets })) {
        hashes.set(file, hash)
        if (data === undefined || !known || known.get(file) === hash) continue
        for (const each of [file, data]) stamp(urlBeside(url, each))
        changed.add(data)
      }
    }
    known = hashes
  }

  // All or none, so that a world never names a room that has not come.
  async function reload(): Promise<void> {
    const manifest = await fetchJson<ManifestData>(url, { cache: 'no-store' })
    const index = indexGame(manifest)
    if (isBeingWritten(manifest)) return
    noteChanges(manifest)
    const loads = index.documents
      .filter(({ file }) => changed.has(file))
      .map(async (document): Promise<[string, Loaded]> => {
        const fileUrl = urlBeside(url, document.file)
        return [fileUrl, await load(document, fileUrl)]
      })
    const loaded = await Promise.all(loads)
    if (listed && loaded.length > 0 && !isStopped) await add(addedTo(listed, index))
    listed = index
    changed.clear()
    if (loaded.length > 0 && !isStopped) revise(loaded)
  }

  async function poll(): Promise<void> {
    if (isStopped) return
    try {
      await reload()
      failures = 0
    } catch (error) {
      if (++failures === QUIET_FAILURES) console.warn('Live reload is waiting, and the game keeps its art.', error)
    }
    setTimeout(() => void poll(), POLL_MS)
  }

  void poll()
  return () => (isStopped = true)
}

/** While an export is under way, the manifest lists a document both as it was and as it will be. */
function isBeingWritten({ exports }: ManifestData): boolean {
  return new Set(exports.map(({ file }) => file)).size < exports.length
}
