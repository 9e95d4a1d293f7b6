// The project's types that a map offers, and the one that is being placed.

import weakMemoize from '@emotion/weak-memoize'
import { InputError } from '#shared/base/problems'
import { impliedBy } from '#shared/map/behaviors'
import { isInPalette } from '#shared/map/edits/entities'
import { groundOf } from '#shared/map/gridGeometry'
import { allObjects } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import { withTypesOf } from '#shared/types/links'
import type { ProjectTypes, TypeDefinition } from '#shared/types/model'
import { addReadyMade, readyMadeFor, readyMadeType, type ReadyMade } from '#shared/types/readyMade'
import { createTypesFile, linkedTypes, typesFileFor } from '../../documents/projectTypes'
import { readReferred } from '../../documents/referredDocuments'
import { documentStore } from '../../documents/Tab'
import type { MapTab } from '../view'
import { activateTool, isPlacing, objectView } from './view'

const offeredIn = weakMemoize((types: ProjectTypes) => types.types.filter((type) => isInPalette(types, type)))
const readyMadeIn = weakMemoize(readyMadeFor)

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

export const offeredReadyMade = (tab: MapTab): ReadyMade[] => readyMadeIn(projectTypes(tab))

/** Adds it to the project's types, which are made now if there are none, as an undo step of the map. */
export async function chooseReadyMade(tab: MapTab, name: ReadyMade): Promise<void> {
  const document = await readReferred(typesFileFor(tab.content) ?? (await createTypesFile()))
  if (document.content.kind !== 'types') throw new InputError(document.file ?? '', 'app.notADocument')
  const type = readyMadeType(name, groundOf(tab.content).cellSize)
  const inUse = documentStore.documents.flatMap(({ content }) => (content.kind === 'map' ? allObjects(content) : []))
  const taken = inUse.flatMap((object) => (object.type && !impliedBy(object.type) ? object.type : []))
  const edited = addReadyMade(document.content, type, taken)
  if (edited !== document.content) documentStore.editTogether(tab.source, [{ document, edited }], [])
  chooseType(tab, type)
}
