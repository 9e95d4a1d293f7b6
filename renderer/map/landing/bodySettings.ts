import { DEFAULT_BODY_SETTINGS, type BodySettings } from '#shared/runtime/index'
import { workspaceSettings } from '../../workspace/settings'
import type { MapTab } from '../view'

/** What a game gets: the map's settings, over the workspace's, over the runtime's. */
export function bodySettingsOf(tab: MapTab): BodySettings {
  return { ...DEFAULT_BODY_SETTINGS, ...workspaceSettings(tab).getState().body, ...tab.content.body }
}
