// An item has no definition: it is a name that pickups give, and that locks and goals ask for.

import type { DocumentPlace } from '../document/references'
import { behaviorOfObject } from '../map/behaviors'
import { allLayers, allObjects } from '../map/layers'
import type { Content } from '../project/documents'
import { itemsNamedBy } from '../types/behavior'
import type { BehaviorSettings } from '../types/behaviorModel'
import type { ProjectTypes } from '../types/model'
import type { Use } from './subject'

/** `types` are those that the content links. */
export function itemUses(content: Content, item: string, types: ProjectTypes): Use[] {
  function usesBy({ gives, needs, after }: BehaviorSettings = {}, place: DocumentPlace): Use[] {
    const how = gives === item ? 'gives' : needs === item ? 'needs' : after?.includes(item) && 'after'
    return how ? [{ how, place }] : []
  }
  if (content.kind === 'types') return content.types.flatMap(({ id, behavior }) => usesBy(behavior, { definition: id }))
  return (content.kind === 'map' ? allLayers(content) : []).flatMap((layer) =>
    (layer.kind === 'objects' ? layer.objects : []).flatMap((object) =>
      usesBy(behaviorOfObject(object, types), { layer: layer.id, object: object.id }),
    ),
  )
}

/** Those that it names itself, and not through its types. */
export function itemsIn(content: Content): string[] {
  const holders = content.kind === 'types' ? content.types : content.kind === 'map' ? allObjects(content) : []
  return holders.flatMap(({ behavior }) => itemsNamedBy(behavior))
}
