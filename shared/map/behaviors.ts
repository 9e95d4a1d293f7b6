// What a map's objects do in play, given their types.

import weakMemoize from '@emotion/weak-memoize'
import { mapValues } from 'es-toolkit'
import { patched } from '../base/patching'
import { isSame } from '../document/merge'
import type { Behavior } from '../runtime/mapData'
import { behaviorOf } from '../runtime/rooms'
import { resolveBehavior, withSettings } from '../types/behavior'
import type { BehaviorSettings } from '../types/behaviorModel'
import type { ObjectTarget } from '../types/links'
import type { ProjectTypes, TypeDefinition } from '../types/model'
import { looksOfBehavior } from '../types/readyMade'
import { typeOf } from '../types/resolve'
import { mapObjects } from './layers'
import type { GameMap, MapObject } from './model'

/** A door's `room` is a file here. */
export function behaviorOfObject(object: MapObject, types: ProjectTypes): Behavior | undefined {
  return resolveBehavior(object.behavior, inheritedBehavior(object, types))
}

export function inheritedBehavior(object: MapObject, types: ProjectTypes): BehaviorSettings | undefined {
  return typeOf(object, types)?.behavior ?? impliedBy(object.type)
}

/** Its type's colour and icon or, where it has none, those of what it does. */
export function looksOf(object: MapObject, types: ProjectTypes): Pick<TypeDefinition, 'color' | 'icon'> | undefined {
  const [type, behavior] = [typeOf(object, types), behaviorOfObject(object, types)]
  const usual = behavior && looksOfBehavior(behavior)
  return type ? { color: type.color, icon: type.icon ?? usual?.icon } : usual
}

/** With these settings. It stores only those that differ from what it would have anyway. */
export function overruleBehavior(object: MapObject, types: ProjectTypes, changes: BehaviorSettings): MapObject {
  const usual: BehaviorSettings =
    resolveBehavior({ kind: object.behavior?.kind }, inheritedBehavior(object, types)) ?? {}
  const differing = mapValues(changes, (value, key) =>
    isSame(unlessBlank(value), unlessBlank(usual[key])) ? undefined : value,
  )
  return patched(object, { behavior: withSettings(object.behavior, differing as BehaviorSettings) })
}

/** What a type does by its name alone, as `goal` does. */
export function impliedBy(type = ''): Behavior | undefined {
  return behaviorOf({ type, name: '', x: 0, y: 0 })
}

/** What to export or play, never what to save: each object has its type's behaviour under its own. */
export function withBehaviors(map: GameMap, types: ProjectTypes): GameMap {
  return mapObjects(map, withBehavior(types))
}

/** The same for one object. It is remembered, since baked collision is kept by its objects' identity. */
export const withBehavior = weakMemoize((types: ProjectTypes) =>
  weakMemoize((object: MapObject): MapObject => {
    const behavior = behaviorOfObject(object, types)
    const isPlainGoal = behavior?.kind === 'goal' && !behavior.after?.length && impliedBy(object.type)
    // It goes without saying, so that a released runtime still plays the export.
    return patched(object, { behavior: isPlainGoal && !object.behavior?.kind ? undefined : behavior })
  }),
)

/** The objects of a type that is deleted go on doing what they did. */
export function keepBehaviors(map: GameMap, before: ProjectTypes, after: ProjectTypes): GameMap {
  return mapObjects(map, (object) => {
    const type = typeOf(object, before)
    return type?.behavior && !after.types.some(({ id }) => id === type.id) ? withBehavior(before)(object) : object
  })
}

/** Where it leads, if it is a door that has been told. */
export function doorTargetOf({ behavior }: MapObject): ObjectTarget | undefined {
  return behavior?.to ? { value: behavior.to, ...(behavior.room && { room: behavior.room }) } : undefined
}

export function withDoorTarget(object: MapObject, target: ObjectTarget | undefined): MapObject {
  const to = target?.value || undefined
  return patched(object, { behavior: withSettings(object.behavior, { to, room: to && target?.room }) })
}

/** With its place, since twenty doors may have one name or none. */
export function labelOfObject({ name, type, behavior, shape, x, y }: MapObject): string {
  return `${name || type || behavior?.kind || shape.kind} (${Math.round(x)}, ${Math.round(y)})`
}

/** A switch that is off, or a list with nothing in it, says the same as no setting. */
function unlessBlank(value: BehaviorSettings[keyof BehaviorSettings]): unknown {
  return value === false || (typeof value === 'object' && Object.keys(value).length === 0) ? undefined : value
}
