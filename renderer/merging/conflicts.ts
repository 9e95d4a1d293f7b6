import { useMemo } from 'react'
import { useStore } from 'zustand'
import { idAt, SIDES, type Side } from '#shared/document/merge'
import type { DocumentPlace } from '#shared/document/references'
import { conflictsOf, fromStoredConflict, type StoredConflict } from '#shared/document/storedConflicts'
import { findObject } from '#shared/map/layers'
import { boundsOfPatch, patchOf } from '#shared/map/stored/mergeCells'
import { settleConflicts, type Content } from '#shared/project/documents'
import type { Action } from '../actions/action'
import { defineView, useContent, type Tab } from '../documents/Tab'

/** The side whose button the user is pointing at. */
export const pointedSide = defineView<Content, { pointed: { index: number; side: Side } | null }>(() => ({
  pointed: null,
}))

/** The document as it would be with that side taken. */
export function useSidePreview<Of extends Content>(tab: Tab<Of>): Of | undefined {
  const content = useContent(tab)
  const { pointed } = useStore(pointedSide(tab as Tab<Content>))
  return useMemo(() => {
    const conflict = pointed && conflictsOf(content)[pointed.index]
    try {
      return conflict ? settleConflicts(content, [conflict], pointed.side) : undefined
    } catch {
      // Taking it says why it cannot be taken.
      return undefined
    }
  }, [content, pointed])
}

function takeAll(side: Side): Action<Tab> {
  return {
    label: `merge.takeAll_${side}`,
    enabled: (tab) => conflictsOf(tab.content).length > 0,
    run: (tab) => tab.edit((content) => settleConflicts(content, conflictsOf(content), side)),
  }
}

export const CONFLICT_ACTIONS = SIDES.map(takeAll)

/** What an editor calls an item of each list. */
const PLACE_KEYS = new Map(
  Object.entries({
    rooms: 'room',
    layers: 'layer',
    objects: 'object',
    tilesets: 'tileset',
    tiles: 'tile',
    marks: 'tile',
    terrainSets: 'terrainSet',
    terrains: 'terrain',
    ruleSets: 'ruleSet',
    groups: 'rule',
    rules: 'rule',
    sources: 'source',
    animations: 'animation',
    frames: 'frame',
    poses: 'direction',
    directions: 'direction',
    notifies: 'notify',
    boxes: 'item',
    sockets: 'item',
    attachments: 'socket',
    combos: 'combo',
    types: 'definition',
    enums: 'definition',
  } satisfies Record<string, keyof DocumentPlace>),
)

export function placeOfConflict(stored: StoredConflict, content: Content): DocumentPlace {
  const { path } = fromStoredConflict(stored)
  const place: DocumentPlace = {}
  path.forEach((step, index) => {
    const [key, id] = [typeof step === 'string' && PLACE_KEYS.get(step), idAt(path, index + 1)]
    if (key && id) Object.assign(place, { [key]: key === 'tile' ? Number(id) : id })
  })
  if (path[0] === 'player' || path[0] === 'body' || path[0] === 'tests') place.player = true
  const patch = patchOf(stored)
  if (patch) place.area = boundsOfPatch(patch)
  if (content.kind === 'map' && place.object) place.layer = findObject(content, place.object)?.layer.id
  if (content.kind === 'sprite' && place.notify) {
    const animation = content.animations.find(({ id }) => id === place.animation)
    place.frame = animation?.notifies.find(({ id }) => id === place.notify)?.frame
  }
  return place
}
