// A map's export says how the editor plays its player, so it depends on that sprite.

import { unlessFailed } from '#shared/base/problems'
import type { DocumentExport } from '#shared/convert/format'
import { isSeenFromAbove } from '#shared/map/compile/feet'
import { everHas } from '#shared/playtest/actors'
import { characterSetupOf, compilePlayer } from '#shared/playtest/play/characterSetup'
import { playableMap } from '#shared/playtest/playable'
import type { PlayerData } from '#shared/runtime/mapData'
import type { ExportJob } from '#shared/pipeline/export/exportJobs'
import type { LoadedDocument } from '../DocumentLoader'
import type { Documents } from '../Documents'
import type { ExportFolder } from './ExportFolder'
import { hashOf, hashOfFile, type ManifestEntry } from './manifest'

export interface ExportedPlayer {
  sprite: LoadedDocument
  data: PlayerData
}

/** Undefined where the editor plays a box, as it does for a sprite that cannot be read. */
export async function playerOf(document: LoadedDocument, documents: Documents): Promise<ExportedPlayer | undefined> {
  const { content: map } = await documents.resolve(document)
  if (map.kind !== 'map' || !map.player) return undefined
  const sprite = await unlessFailed(documents.follow(document, map.player.sprite))
  if (sprite?.content.kind !== 'sprite') return undefined
  const playable = (await unlessFailed(documents.playableOf(document))) ?? playableMap(map)
  const setup = characterSetupOf(sprite.content, map.player, isSeenFromAbove(map), everHas(playable, 'dashSpeed'))
  return setup && { sprite, data: compilePlayer(setup, sprite.content, sprite.name) }
}

export function hashOfPlayer(player: ExportedPlayer | undefined): string | undefined {
  return player && hashOf(JSON.stringify(player.data))
}

/** The entries of the maps that must play their player otherwise, once it is exported. */
export async function mapsOfChangedPlayers(
  exported: Map<ExportJob<LoadedDocument>, DocumentExport>,
  folder: ExportFolder,
  documents: Documents,
): Promise<ManifestEntry[]> {
  const played = folder.manifest.exports.filter(({ playedBy }) => playedBy !== undefined)
  const maps: ManifestEntry[] = []
  for (const [{ document }, { files }] of exported) {
    const own = played.filter(({ playedBy }) => playedBy === document.name)
    if (own.length === 0) continue
    const earlier = (await folder.entriesOf(document)).find(({ data }) => data)
    const data = files.find(({ name }) => name === earlier?.data)
    if (data && earlier?.files[data.name] === hashOfFile(data)) continue
    // Any other map is left alone, since it may have edits that are not meant to go out yet.
    for (const entry of own) {
      const map = await folder.ownerOf(entry)
      if (map && hashOfPlayer(await unlessFailed(playerOf(map, documents))) !== entry.playerHash) maps.push(entry)
    }
  }
  return maps
}
