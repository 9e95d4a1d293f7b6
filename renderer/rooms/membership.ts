// How an open map finds its world, and how it joins and leaves one.

import { useSyncExternalStore } from 'react'
import { newId } from '#shared/base/ids'
import { Cancelled } from '#shared/base/problems'
import type { GameMap } from '#shared/map/model'
import type { Content } from '#shared/project/documents'
import type { OpenDocument } from '#shared/project/openDocument'
import { addRoom, EMPTY_WORLD, removeRooms } from '#shared/world/edits'
import type { Room, World } from '#shared/world/model'
import { extentOf } from '#shared/world/rooms'
import { placeNewDocument } from '../documents/newFiles'
import { saveTab } from '../documents/save'
import { documentStore, subscribeToDocuments, Tab, worldDocumentOf } from '../documents/Tab'
import { openTab, showTabs, tabsOfKind, useTabs } from '../documents/tabs'

/** Resolved, with its unsaved work. Undefined for a map of no world, and until that has been read. */
export function worldOf({ content }: { content: Content }): World | undefined {
  const document = worldDocumentOf(content)
  return document && (documentStore.resolve(document) as World)
}

export function useWorldOf(tab: Tab<GameMap>): World | undefined {
  return useSyncExternalStore(subscribeToDocuments, () => worldOf(tab))
}

/** Does not change with every edit, as `useWorldOf` does. */
export function useIsRoom(tab: Tab<GameMap>): boolean {
  return useSyncExternalStore(subscribeToDocuments, () => worldDocumentOf(tab.content) !== undefined)
}

export function roomOf(tab: Tab<GameMap>): Room | undefined {
  return worldOf(tab)?.rooms.find(({ file }) => file === tab.document.file)
}

// The world comes into the store after a room's tab is open, and its buttons must hear of that.
documentStore.subscribe((changed) => {
  if (changed.some(({ content }) => content.kind === 'world')) useTabs.getState().active?.announce()
})

/** Undefined where its map cannot be read. */
export function enterRoom({ file }: Room): Tab<GameMap> | undefined {
  const document = documentStore.find(file)
  return document && tabsOfKind([openTab(document)], 'map')[0]
}

export function showWorldOf(tab: Tab<GameMap>): void {
  const document = worldDocumentOf(tab.content)
  if (document) openTab(document)
}

/** A map that has no file yet is saved first, since a world knows its rooms by their files. */
export async function newWorldFrom(tab: Tab<GameMap>, name: string): Promise<void> {
  if (tab.document.file === null) await saveTab(tab as Tab)
  const { file } = tab.document
  if (file === null) throw new Cancelled()
  const placed = await placeNewDocument(name, 'world', file)
  const world = new Tab({ ...placed, content: EMPTY_WORLD }, { unsaved: true })
  world.edit((empty) => addRoom(empty, { id: newId(), file, map: tab.content }, extentOf(tab.content), placed.file))
  showTabs([world as Tab])
}

/** One undo step of `editor`, which is the world or one of the maps. Their files stay. */
export function takeOutOfWorld(editor: OpenDocument, worldFile: string, mapFiles: string[]): void {
  const documents = new Set([editor, ...[worldFile, ...mapFiles].flatMap((file) => documentStore.find(file) ?? [])])
  const edits = [...documents].flatMap((document): { document: OpenDocument; edited: Content }[] => {
    const { content } = document
    if (content.kind === 'map')
      return content.world === worldFile ? [{ document, edited: { ...content, world: undefined } }] : []
    if (content.kind !== 'world') return []
    const leaving = content.rooms.flatMap(({ id, file }) => (mapFiles.includes(file) ? id : []))
    return [{ document, edited: removeRooms(content, leaving) }]
  })
  documentStore.editTogether(editor, edits, [])
}
