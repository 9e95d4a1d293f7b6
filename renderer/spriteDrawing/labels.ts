import weakMemoize from '@emotion/weak-memoize'
import type { Context } from 'konva/lib/Context'
import { basename } from 'pathe'
import { namesOf } from '#shared/base/collections'
import { inflated, intersection, type Point, type Rect } from '#shared/base/geometry'
import { instancesOf } from '#shared/project/instances'
import type { BoxRole, Payload } from '#shared/runtime/spriteData'
import { rolesOf } from '#shared/sprite/hitData'
import { posesIn } from '#shared/sprite/lookup'
import type { Sprite } from '#shared/sprite/model'
import { itemsOn } from '#shared/sprite/poseItems'
import { withPlainLinks } from '#shared/types/links'
import { findDefinition } from '#shared/types/lookup'
import type { TypeDefinition } from '#shared/types/model'
import { fill, outline } from '../canvas/screenDrawing'
import { drawTypeIcon, inkOn, type TypeLooks } from '../canvas/TypeBadge'
import { linkedTypes } from '../documents/projectTypes'
import { colorOfName, colorsOfNames } from './nameColors'

export const ROLE_COLORS: Record<BoxRole, string> = { hit: '#ff7a7a', hurt: '#6fd39b' }
const ROLE_HUES: Record<BoxRole, number> = { hit: 25, hurt: 150 }

/** Of its boxes, sockets and notifies. One name has one colour: in every animation, in the log and in play. */
export const nameColorsOf = weakMemoize((sprite: Sprite) =>
  colorsOfNames(
    sprite.animations.map((each) => [...namesOf(posesIn(each).flatMap(itemsOn)), ...namesOf(each.notifies)]),
    new Map([...rolesOf(sprite)].flatMap(([name, role]) => (role ? [[name, ROLE_HUES[role]]] : []))),
  ),
)

/** The colour and icon of a notify's or a box's name: those of its type, if it has one. */
export function looksOfName(sprite: Sprite | null | undefined, role: 'notify' | 'box', name: string): TypeLooks {
  if (!sprite) return { color: colorOfName(name) }
  return givenLooks(sprite, role, name) ?? { color: nameColorsOf(sprite).get(name) ?? colorOfName(name) }
}

/** Those of its type, or else of its role as a hit or a hurt box. */
export function givenLooks(sprite: Sprite, role: 'notify' | 'box', name: string): TypeLooks | undefined {
  const boxRole = role === 'box' ? rolesOf(sprite).get(name) : undefined
  return typeOfName(sprite, role, name) ?? (boxRole && { color: ROLE_COLORS[boxRole] })
}

function typeOfName(sprite: Sprite, role: 'notify' | 'box', name: string): TypeDefinition | undefined {
  return sprite.typesFile === undefined
    ? undefined
    : findDefinition(linkedTypes(sprite).types, typeNamesOf(sprite).get(`${role} ${name}`))
}

const typeNamesOf = weakMemoize((sprite: Sprite) => {
  const typed = instancesOf(sprite).filter(({ instance }) => instance.type)
  return new Map(typed.map(({ instance, site }) => [`${site.role} ${site.name}`, instance.type]))
})

/** As a game gets it, but that a file is only its name. */
export function describePayload(payload: Payload | undefined): string | undefined {
  return payload && JSON.stringify(withPlainLinks(payload, ({ value }) => basename(value)))
}

export const TAG_HEIGHT = 14

export const TAG_PADDING = 4

export const INK = '#14151a'

export function drawBox(context: Context, rect: Rect, color: string, isSelected: boolean): void {
  context.globalAlpha = isSelected ? 0.22 : 0.08
  fill(context, [rect], color)
  // A dark edge on each side keeps the line apart from art of its own colour, and from a light checkerboard.
  context.globalAlpha = 0.7
  outline(context, [inflated(rect, 1), inflated(rect, -1)], INK)
  context.globalAlpha = 1
  outline(context, [rect], color)
}

export interface Label {
  name: string
  looks: TypeLooks
  /** Where it starts, unless the one before it is in the way. */
  x: number
}

/** Side by side, for under a figure that they would hide. */
export function drawTagRow(context: Context, labels: Label[], y: number): void {
  let freeX = -Infinity
  for (const { name, looks, x } of labels.toSorted((a, b) => a.x - b.x)) {
    const tag = drawTag(context, name, { x: Math.max(x, freeX), y }, false, [], looks)
    freeX = tag.x + tag.width + 2
  }
}

/** Steps upward until it is clear of the `others`. */
export function drawTag(
  context: Context,
  name: string,
  { x, y }: Point,
  isCentred: boolean,
  others: Rect[],
  looks: TypeLooks,
): Rect {
  const indent = looks.icon === undefined ? TAG_PADDING : TAG_HEIGHT + 1
  const width = indent + Math.ceil(context.measureText(name).width) + TAG_PADDING
  const tag = { x: isCentred ? x - Math.round(width / 2) : x, y, width, height: TAG_HEIGHT }
  while (others.some((other) => intersection(other, tag))) tag.y--
  fill(context, [tag], looks.color)
  drawTypeIcon(context._context, looks, { x: tag.x + 2, y: tag.y + 1 }, TAG_HEIGHT - 2)
  context.fillStyle = inkOn(looks.color)
  context.textAlign = 'left'
  context.fillText(name, tag.x + indent, tag.y + TAG_HEIGHT / 2 + 0.5)
  return tag
}
