// Sets two sprites face to face in the runtime's arena.

import { minBy, sumBy } from 'es-toolkit'
import { namesOf } from '../base/collections'
import { centerOf, type Point } from '../base/geometry'
import { AnimationGraph, Arena, type Fighter } from '../runtime/index'
import type { AnimationData, DirectionData, GraphData } from '../runtime/spriteData'
import { animatorOf, type CompiledSprite } from '../sprite/compile'
import { guessActions, guessAnimations } from '../sprite/motionNames'
import { isHitBox } from './frameData'

export type PlayableSprite = Pick<CompiledSprite, 'animations' | 'graph'>

export interface Sparring {
  arena: Arena
  graph: AnimationGraph
  attacker: Fighter
  opponent: Fighter
  /** The unit vector from the attacker to the opponent. */
  toward: Point
}

export interface SparringOptions {
  /** Between their pivots, the way that the attacker's first move faces. */
  distance: number
  /** Its name. */
  direction?: string | undefined
  /** The names of the animations that the game's own code plays, beside the graph. */
  manual?: string[] | undefined
}

export function setUpSparring(
  sprite: PlayableSprite,
  other: PlayableSprite,
  first: AnimationData,
  { distance, direction, manual = [] }: SparringOptions,
): Sparring {
  const arena = new Arena()
  const graph = new AnimationGraph(animatorOf(sprite.animations, withManualLinks(sprite, manual)))
  const faced = first.directions.find(({ name }) => name === direction) ?? first.directions[0]
  if (faced) graph.animator.setDirection(faced.name)
  const angle = faced ? angleOf(faced, sprite) : 0
  const toward = unitVector(angle)
  const attacker = arena.add(graph)

  const dummy = new AnimationGraph(animatorOf(other.animations.map(unarmed), flinching(other)))
  const stances = dummy.animator.animation.directions.flatMap((each) => [
    { name: each.name, flipX: false, angle: angleOf(each, other) },
    { name: each.name, flipX: true, angle: 180 - angleOf(each, other) },
  ])
  // The one that looks most nearly back, and one that was drawn so before a flipped one.
  const stance = minBy(stances, (each) => unitVector(each.angle - angle).x + Number(each.flipX) / 1000)
  if (stance) dummy.animator.setDirection(stance.name)
  dummy.animator.flipX = stance?.flipX ?? false
  const opponent = arena.add(dummy, { place: { x: toward.x * distance, y: toward.y * distance } })
  const flinch = flinchTrigger(dummy.animator.sprite.graph)
  if (flinch !== undefined) arena.on('hit', () => dummy.trigger(flinch))
  return { arena, graph, attacker, opponent, toward }
}

/** What the game plays itself, which without a graph is everything, can begin once any animation has ended. */
function withManualLinks({ animations, graph }: PlayableSprite, manual: string[]): GraphData {
  const from = namesOf(animations)
  const links = from.flatMap((to) =>
    !graph || manual.includes(to) ? { from, to, trigger: `play ${to}`, atEnd: true } : [],
  )
  return {
    ...graph,
    start: graph?.start ?? from[0] ?? '',
    triggers: { ...graph?.triggers, ...Object.fromEntries(links.map(({ trigger }) => [trigger, { bufferMs: 1 }])) },
    transitions: [...links, ...(graph?.transitions ?? [])],
  }
}

/** Its own graph if that answers a hit. Otherwise it rests, and flinches if it has an animation for that. */
function flinching({ animations, graph }: PlayableSprite): GraphData {
  if (graph && flinchTrigger(graph) !== undefined) return graph
  const harmless = namesOf(animations.filter(({ directions }) => !directions.some(hasHitBox)))
  const start = graph?.start ?? guessAnimations(harmless).idle ?? animations[0]?.name ?? ''
  const { hurt } = guessActions(harmless)
  if (hurt === undefined || hurt === start) return graph ?? { start, transitions: [] }
  const transitions = [
    { from: [start, hurt], to: hurt, trigger: 'hit' },
    { from: [hurt], to: start, atEnd: true },
  ]
  return { start, triggers: { hit: {} }, transitions }
}

/** The one that is named for being hit, or that leads to an animation that is. */
function flinchTrigger(graph: GraphData | undefined): string | undefined {
  const fired = graph?.transitions.flatMap(({ trigger, to }) => (trigger === undefined ? [] : { trigger, to })) ?? []
  const { hurt } = guessActions(fired.map(({ to }) => to))
  return guessActions(fired.map(({ trigger }) => trigger)).hurt ?? fired.find(({ to }) => to === hurt)?.trigger
}

function hasHitBox({ frames }: DirectionData): boolean {
  return frames.some(({ boxes }) => boxes?.some(isHitBox))
}

/** The opponent never hits back. */
function unarmed(animation: AnimationData): AnimationData {
  const directions = animation.directions.map((direction) => ({
    ...direction,
    frames: direction.frames.map((pose) => ({ ...pose, boxes: pose.boxes?.filter((box) => !isHitBox(box)) })),
  }))
  return { ...animation, directions }
}

/** A direction without an angle faces the side that its hit boxes are on, or else right. */
function angleOf({ name, angle }: DirectionData, { animations }: PlayableSprite): number {
  if (angle !== undefined) return angle
  const poses = animations.flatMap(({ directions }) => directions.find((each) => each.name === name)?.frames ?? [])
  const boxes = poses.flatMap((pose) => pose.boxes?.filter(isHitBox) ?? [])
  return sumBy(boxes, (box) => centerOf(box).x) < 0 ? 180 : 0
}

/** Rounded, so that it is exact along the axes. */
function unitVector(degrees: number): Point {
  const radians = (degrees * Math.PI) / 180
  const exact = (value: number): number => Number(value.toFixed(12)) + 0
  return { x: exact(Math.cos(radians)), y: exact(Math.sin(radians)) }
}
