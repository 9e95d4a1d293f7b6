// The project's types that a map offers, and the one that is being placed.

import weakMemoize from '@emotion/weak-memoize'
import { isInPalette } from '#shared/map/edits/entities'
import type { GameMap } from '#shared/map/model'
import { withTypesOf } from '#shared/types/links'
import type { ProjectTypes, TypeDefinition } from '#shared/types/model'
import { linkedTypes, typesFileFor } from '../../documents/projectTypes'
import type { MapTab } from '../view'
import { activateTool, isPlacing, objectView } from './view'

const offeredIn = weakMemoize((types: ProjectTypes) => types.types.filter((type) => isInPalette(types, type)))

/** A map links the project's types when the first is placed, and offers them before that. */
function projectTypes(tab: MapTab): ProjectTypes {
  return linkedTypes({ typesFile: typesFileFor(tab.content) })
}

export function paletteTypes(tab: MapTab): TypeDefinition[] {
  return offeredIn(projectTypes(tab))
}

/** The chosen one or, until there is one, the first. Undefined while anything else is being placed. */
export function heldType(tab: MapTab): TypeDefinition | undefined {
  if (!isPlacing(tab, 'type')) return undefined
  const { typeId } = objectView(tab).getState()
  return projectTypes(tab).types.find(({ id }) => id === typeId) ?? paletteTypes(tab)[0]
}

export function withHeldTypes(tab: MapTab, map: GameMap): GameMap {
  return heldType(tab) ? withTypesOf(map, { typesFile: typesFileFor(map) }) : map
}

export function chooseType(tab: MapTab, { id }: TypeDefinition): void {
  objectView(tab).setState({ placing: 'type', typeId: id, draft: [] })
  activateTool(tab, 'placeObject')
}
