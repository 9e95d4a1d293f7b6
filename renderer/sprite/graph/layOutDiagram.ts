// States stand in a ring, and arrows bend through its inside, so that none runs under a state however many there are.

import { uniq } from 'es-toolkit'
import { idsOf } from '#shared/base/collections'
import type { Point, Size } from '#shared/base/geometry'
import { graphOf, isFromAny, leaves, sourcesOf, startOf } from '#shared/sprite/graph'
import type { AnimationId, Sprite, Transition } from '#shared/sprite/model'

export const STATE_SIZE: Size = { width: 92, height: 22 }
/** Where the arrows of a transition from any state begin. No id is empty. */
export const ANY_STATE = ''

export interface Arrow {
  transition: Transition
  from: AnimationId
  /** An SVG path. */
  path: string
}

interface DiagramLayout extends Size {
  /** Their middles. */
  states: Map<AnimationId, Point>
  arrows: Arrow[]
}

const MARGIN = 8
const LEAST_ROW_HEIGHT = 28
const LEAST_WIDTH = 300
const MOST_WIDTH = 560

export function layOutDiagram(sprite: Sprite, room: Size): DiagramLayout {
  const links = graphOf(sprite).transitions.flatMap((transition) => {
    const sources = isFromAny(sprite, transition) ? [ANY_STATE] : sourcesOf(sprite, transition)
    return sources.map((from) => ({ transition, from }))
  })
  const shown = new Set([startOf(sprite)?.id, ...links.flatMap(({ from, transition }) => [from, transition.to])])
  const ring = [...statesInOrder(sprite), ANY_STATE].filter((id) => shown.has(id))

  const rows = Math.ceil(ring.length / 2)
  const width = Math.min(Math.max(room.width, LEAST_WIDTH), MOST_WIDTH)
  const height = Math.max(room.height, rows * LEAST_ROW_HEIGHT + 2 * MARGIN)
  const middle = { x: width / 2, y: height / 2 }
  const reach = middle.x - MARGIN - STATE_SIZE.width / 2
  const states = new Map(
    ring.map((id, index): [AnimationId, Point] => {
      const [side, row] = index < rows ? [-1, index] : [1, 2 * rows - 1 - index]
      const down = (2 * row + 1) / rows - 1
      return [id, { x: middle.x + side * reach * (1 - 0.3 * down * down), y: middle.y + down * (middle.y - MARGIN) }]
    }),
  )
  const arrows = links.flatMap((link) => {
    const [from, to] = [states.get(link.from), states.get(link.transition.to)]
    return from && to ? { ...link, path: pathBetween(from, to, middle) } : []
  })
  return { width, height, states, arrows }
}

/** The motions come first, and the steps of a combo follow one another. */
function statesInOrder(sprite: Sprite): AnimationId[] {
  const transitions = graphOf(sprite).transitions.filter((each) => !isFromAny(sprite, each))
  const byKind = transitions.toSorted((a, b) => Number(a.trigger !== undefined) - Number(b.trigger !== undefined))
  const order = new Set<AnimationId>()
  function visit(id: AnimationId): void {
    if (order.has(id)) return
    order.add(id)
    for (const each of byKind) if (leaves(each, id)) visit(each.to)
  }
  const start = startOf(sprite)
  if (start) visit(start.id)
  return uniq([...order, ...idsOf(sprite.animations)])
}

/** It leaves the upper half of a state's inner end and arrives at the lower, so the two ways of a pair stay apart. */
function pathBetween(from: Point, to: Point, middle: Point): string {
  const isAcross = from.x < middle.x !== to.x < middle.x
  const bend = isAcross ? Math.abs(to.x - from.x) / 2 - STATE_SIZE.width / 2 : 24 + Math.abs(to.y - from.y) / 3
  const end = ({ x, y }: Point, dy: number): [at: string, handle: string] => {
    const inward = x < middle.x ? 1 : -1
    const edge = x + (inward * STATE_SIZE.width) / 2
    return [`${edge},${y + dy}`, `${edge + inward * bend},${y + dy}`]
  }
  const [[start, leaving], [finish, arriving]] = [end(from, -5), end(to, 5)]
  return `M${start} C${leaving} ${arriving} ${finish}`
}
