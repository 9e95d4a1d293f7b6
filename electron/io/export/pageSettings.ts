// What the page of `--runtime phaser` needs to play a map as the editor does, and no export says.

import type { GuessedGraph } from '#shared/adapters/guessedGraph'
import { namesOf } from '#shared/base/collections'
import { findNamed } from '#shared/base/names'
import { unlessFailed } from '#shared/base/problems'
import { isSeenFromAbove } from '#shared/map/compile/feet'
import type { GameMap } from '#shared/map/model'
import { everHas } from '#shared/playtest/actors'
import { characterSetupOf, followsBody, type CharacterSetup } from '#shared/playtest/play/characterSetup'
import { playableMap } from '#shared/playtest/playable'
import { startingFeet } from '#shared/playtest/start'
import { isStaggered } from '#shared/runtime/projection'
import type { Sprite } from '#shared/sprite/model'
import type { LoadedDocument } from '../DocumentLoader'
import type { Documents } from '../Documents'
import { readWorkspaceConfig, workspaceOf } from '../workspace'
import type { ManifestEntry } from './manifest'

export interface PageSettings extends Pick<ManifestEntry, 'player' | 'view' | 'start'> {
  /** The player's, which goes out with the map. */
  sprite?: LoadedDocument
}

/** A sprite that cannot be read is played as a box, as in the editor. */
export async function pageSettingsOf(
  document: LoadedDocument,
  map: GameMap,
  documents: Documents,
): Promise<PageSettings> {
  const workspace = document.file && (await workspaceOf(document.file))
  const view = workspace ? (await readWorkspaceConfig(workspace)).view : undefined
  const start = map.spawn || isStaggered(map) ? undefined : startingFeet(map)
  const sprite = map.player && (await unlessFailed(documents.follow(document, map.player.sprite)))
  if (!map.player || sprite?.content.kind !== 'sprite') return { view, start }

  const playable = (await unlessFailed(documents.playableOf(document))) ?? playableMap(map)
  const setup = characterSetupOf(sprite.content, map.player, isSeenFromAbove(map), everHas(playable, 'dashSpeed'))
  if (!setup) return { view, start }
  const keys = Object.fromEntries(
    setup.keys.filter(({ kind }) => kind === 'trigger').map(({ key, name }) => [key, name]),
  )
  const guessed = followsBody(sprite.content) ? undefined : guessedGraphOf(setup, sprite.content)
  return { view, start, sprite, player: { sprite: sprite.name, facesLeft: setup.facesLeft, keys, guessed } }
}

function guessedGraphOf({ graph, animations }: CharacterSetup, sprite: Sprite): GuessedGraph {
  const ranges = animations.map(({ name, notifies }) => {
    const own = namesOf(findNamed(sprite.animations, name)?.notifies ?? [])
    return [name, notifies.filter((notify) => !own.includes(notify.name))]
  })
  return { graph, ranges: Object.fromEntries(ranges) }
}
