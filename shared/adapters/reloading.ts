// How what is playing takes newer data and goes on. The game keeps its objects, and they keep its listeners.

import type { AnimationGraph, Animator, MapData, Playthrough, RoomsData, SpriteData } from '../runtime/index.js'
import { RELOAD } from '../runtime/reload.js'
import type { Actor as ActingObject } from '../runtime/rooms.js'
import { findNamed } from '../runtime/nameTable.js'

/** It keeps its animation and time, and fires no notify. Open ranges end, and start again where they still lie. */
export function reloadAnimator(animator: Animator, sprite: SpriteData): void {
  const [before, timeMs] = [animator.save(), animator.timeMs]
  animator.stop()
  animator[RELOAD](sprite)
  const kept = findNamed(sprite.animations, before.animation)
  const animation = kept ?? findNamed(sprite.animations, sprite.graph?.start ?? '') ?? sprite.animations[0]
  const directions = sprite.animations.flatMap((each) => each.directions)
  animator.restore({
    ...before,
    animation: animation?.name ?? '',
    direction: findNamed(directions, before.direction ?? '')?.name ?? null,
    state: kept || before.state === 'stopped' ? before.state : 'starting',
    step: 0,
    intoStepMs: 0,
    openRanges: [],
  })
  if (kept) animator.seek(before.state === 'ended' ? animator.passMs : timeMs)
}

/** After its animator. It keeps the triggers and parameters that the game has set; the others take their new first values. */
export function reloadGraph(graph: AnimationGraph, before: SpriteData): void {
  const { parameters: now = {}, triggers = {} } = graph.animator.sprite.graph ?? {}
  const [was, saved] = [before.graph?.parameters ?? {}, graph.save()]
  graph[RELOAD]()
  for (const [name, value] of Object.entries(saved.parameters))
    if (value !== was[name] && typeof value === typeof now[name]) graph.set(name, value)
  for (const name of Object.keys(triggers)) if (Object.keys(saved.triggers).includes(name)) graph.trigger(name)
}

/** It keeps its place and items, and what was taken or opened stays so. If its room is gone, it is at the start. */
export function reloadPlaythrough(play: Playthrough, json: RoomsData | MapData, maps: Record<string, MapData>): void {
  const saved = play.save()
  const { before, after } = play[RELOAD](json, maps)
  const isSame = (one: ActingObject, other: ActingObject | undefined): boolean =>
    one.room.name === other?.room.name && one.object.id === other.object.id && one.behavior.kind === other.behavior.kind
  const renumbered = (indexes: number[]): number[] =>
    indexes
      .map((index) => after.actors.findIndex((actor) => isSame(actor, before.actors[index])))
      .filter((at) => at >= 0)
  const exists = (room: string): boolean => after.rooms.some(({ name }) => name === room)

  play.start()
  const fresh = play.save()
  const [{ name, spawn }] = before.rooms
  const { room, x, y } = saved.respawn
  const hasCheckpoint = exists(room) && !(room === name && x === spawn?.x && y === spawn.y)
  play.restore({
    ...(exists(saved.room) ? { ...saved, touching: renumbered(saved.touching) } : fresh),
    items: saved.items,
    used: renumbered(saved.used),
    respawn: hasCheckpoint ? saved.respawn : fresh.respawn,
  })
}
