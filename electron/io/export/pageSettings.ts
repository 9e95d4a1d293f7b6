// What the page of `--runtime phaser` needs to play a map as the editor does, and no export says.

import type { GameMap } from '#shared/map/model'
import { startingFeet } from '#shared/playtest/start'
import { isStaggered } from '#shared/runtime/projection'
import { readWorkspaceConfig, workspaceOf } from '../workspace'
import type { ManifestEntry } from './manifest'

export type PageSettings = Pick<ManifestEntry, 'view' | 'start'>

export async function pageSettingsOf(file: string | null, map: GameMap): Promise<PageSettings> {
  const workspace = file && (await workspaceOf(file))
  const view = workspace ? (await readWorkspaceConfig(workspace)).view : undefined
  return { view, start: map.spawn || isStaggered(map) ? undefined : startingFeet(map) }
}
