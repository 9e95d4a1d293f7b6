// Whose body settings the Playtest page edits: the map's own, or the workspace's that lie under them.

import { mapValues } from 'es-toolkit'
import { isWithin } from '#shared/base/paths'
import { changeBody } from '#shared/map/edits/player'
import type { BodyChange } from '#shared/map/feel'
import type { GameMap } from '#shared/map/model'
import type { BodySettings } from '#shared/runtime/index'
import { defineView } from '../../documents/Tab'
import { changeWorkspaceSettings, workspaceSettings } from '../../documents/workspaceSettings'
import { workspaceFolder } from '../../workspace/workspace'
import type { MapTab } from '../view'

export const SCOPES = ['workspace', 'map'] as const
type Scope = (typeof SCOPES)[number]

/** The rooms of a world are meant to feel alike, so they begin at the workspace's. */
export const bodyScope = defineView<GameMap, { scope: Scope }>(({ world }) => ({ scope: world ? 'workspace' : 'map' }))

export interface ScopedBody {
  scope: Scope
  /** What is set in this scope. */
  own: Partial<BodySettings>
  /** What lies between it and the runtime's defaults. */
  under: Partial<BodySettings>
  /** What overrules it in this map. */
  over: Partial<BodySettings>
  change(change: BodyChange): void
}

export function isInWorkspace({ document: { file } }: MapTab): boolean {
  const folder = workspaceFolder()
  return folder !== undefined && (file === null || isWithin(folder, file))
}

export function scopedBodyOf(tab: MapTab): ScopedBody {
  const [ofMap, ofWorkspace] = [tab.content.body ?? {}, workspaceSettings(tab).getState().body ?? {}]
  if (bodyScope(tab).getState().scope === 'workspace' && isInWorkspace(tab)) {
    const change = (body: BodyChange): void => changeWorkspaceSettings(tab, { body })
    return { scope: 'workspace', own: ofWorkspace, under: {}, over: ofMap, change }
  }
  const change = (body: BodyChange): void => tab.edit((map) => changeBody(map, body))
  return { scope: 'map', own: ofMap, under: ofWorkspace, over: {}, change }
}

function withoutOwnBody(map: GameMap): GameMap {
  return changeBody(
    map,
    mapValues(map.body ?? {}, () => null),
  )
}

export function dropOwnBody(tab: MapTab): void {
  tab.edit(withoutOwnBody)
}

/** The map moves as it did, and so now does every other that has no settings of its own. */
export function shareOwnBody(tab: MapTab): void {
  changeWorkspaceSettings(tab, { body: tab.content.body }, withoutOwnBody)
}
