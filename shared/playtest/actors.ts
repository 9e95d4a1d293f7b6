// The objects of a playable that act.

import weakMemoize from '@emotion/weak-memoize'
import { difference, uniq } from 'es-toolkit'
import type { Behavior, BodySettings, ObjectData } from '../runtime/index'
import { behaviorOf } from '../runtime/rooms'
import { playedObjects, type Playable, type PlayableRoom } from './playable'

export interface PlayedActor {
  room: PlayableRoom
  id: string
  object: ObjectData
  behavior: Behavior
}

export const actorsIn = weakMemoize((room: PlayableRoom): PlayedActor[] =>
  playedObjects(room.map).flatMap((object) => {
    const behavior = behaviorOf(object)
    return behavior ? { room, id: object.id ?? '', object, behavior } : []
  }),
)

/** In the order that a playthrough's snapshot counts them in. */
export const actorsOf = weakMemoize((playable: Playable): PlayedActor[] => playable.flatMap(actorsIn))

/** Each as many times as pickups give it, and once if only a lock names it. */
export function itemsOf(playable: Playable): string[] {
  const behaviors = actorsOf(playable).map(({ behavior }) => behavior)
  const given = behaviors.flatMap((behavior) => (behavior.kind === 'pickup' ? behavior.gives : []))
  const needed = behaviors.flatMap((behavior) => (behavior.kind === 'lock' ? behavior.needs : []))
  return [...given, ...difference(uniq(needed), given)].filter((item) => item !== '')
}

export function hasGoals(playable: Playable): boolean {
  return actorsOf(playable).some(({ behavior }) => behavior.kind === 'goal')
}

export function hasMovers(room: PlayableRoom): boolean {
  return actorsIn(room).some(({ behavior }) => behavior.kind === 'mover')
}

/** Whether any room or pickup turns the setting on. */
export function everHas(playable: Playable, setting: keyof BodySettings): boolean {
  return (
    playable.some(({ map }) => map.body?.[setting]) ||
    actorsOf(playable).some(({ behavior }) => behavior.kind === 'pickup' && behavior.body?.[setting])
  )
}

/** The room where play begins, if none has that name. */
export function roomCalled(playable: Playable, name: string | undefined): PlayableRoom {
  return playable.find((room) => room.name === name) ?? playable[0]
}
