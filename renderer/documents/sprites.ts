import { create } from 'zustand'
import { compareNaturally } from '#shared/base/names'
import { allObjects } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import { documentKindOf, linkedPaths } from '#shared/project/documents'
import type { Sprite } from '#shared/sprite/model'
import { call, onMainEvent } from '../bridge/call'
import { useWorkspace } from '../workspace/workspace'
import { watchIndirectly } from './liveLinks'
import type { Tab } from './Tab'
import { tabOfFile, tabsOfKind, useTabs } from './tabs'

/** Null for a file that cannot be read. */
const loaded = new Map<string, Sprite | null>()
/** The latest reading of each file. One that is not here is read again when it is next drawn. */
const readings = new Map<string, Promise<unknown>>()

/** Changes whenever `spriteNow` may answer differently. */
export const useSpritesRevision = create(() => 0)

/** The sprite as it is in its open tab, or else on disk. Undefined while it loads, and null when it is missing. */
export function spriteNow(file: string): Sprite | null | undefined {
  const open = tabOfFile(file)?.content
  if (open?.kind === 'sprite') return open
  if (!readings.has(file)) void load(file)
  return loaded.get(file)
}

/** The saved sprites that a map could use: the workspace's, the open ones and its own. */
export function spriteFiles(tab: Tab<GameMap>): string[] {
  const files = [
    ...useWorkspace.getState().files.filter((file) => documentKindOf(file) === 'sprite'),
    ...tabsOfKind(useTabs.getState().tabs, 'sprite').flatMap(({ document }) => document.file ?? []),
    ...allObjects(tab.content).flatMap(({ shape }) => (shape.kind === 'sprite' ? shape.file : [])),
    ...(tab.content.player ? [tab.content.player.sprite] : []),
  ]
  return [...new Set(files)].sort(compareNaturally)
}

/** From now on, the sprites on maps follow their files. */
export function followSprites(): void {
  onMainEvent('filesChanged', ({ paths }) => readAgain(paths.filter((path) => readings.has(path))))
  // Only the files of open documents are watched, so any of the others may have changed unheard.
  useTabs.subscribe(({ tabs }, before) => {
    if (tabs === before.tabs) return
    readAgain([...readings.keys()])
    if (tabsOfKind(tabs, 'map').length > 0) return
    loaded.clear()
    watchIndirectly([])
  })
}

function readAgain(files: string[]): void {
  for (const file of files) readings.delete(file)
  if (files.length > 0) announce()
}

async function load(file: string): Promise<void> {
  // The map's own check reports the file; here it only becomes a placeholder.
  const reading = call('importFile', { file }).catch(() => undefined)
  readings.set(file, reading)
  const content = (await reading)?.documents[0]?.content
  if (readings.get(file) !== reading) return
  loaded.set(file, content?.kind === 'sprite' ? content : null)
  watchIndirectly([...loaded].flatMap(([path, sprite]) => (sprite && readings.has(path) ? linkedPaths(sprite) : [])))
  announce()
}

function announce(): void {
  useSpritesRevision.setState((revision) => revision + 1, true)
}
