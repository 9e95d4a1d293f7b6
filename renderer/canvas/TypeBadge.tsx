// A type's icon on its colour, in the page and on a canvas.

import { memoize } from 'es-toolkit'
import {
  ArrowUp,
  Bell,
  Bomb,
  Bug,
  ChevronsUp,
  Coins,
  Crown,
  DoorOpen,
  Droplet,
  Eye,
  Flag,
  Flame,
  Footprints,
  Gem,
  Ghost,
  Heart,
  KeyRound,
  Leaf,
  Lightbulb,
  Lock,
  MessageCircle,
  MoveHorizontal,
  Package,
  Shield,
  Skull,
  Snowflake,
  Sparkles,
  Star,
  Sword,
  Target,
  TriangleAlert,
  Trophy,
  User,
  Volume2,
  Zap,
  type IconNode,
} from 'lucide'
import type { JSX } from 'react'
import type { Point } from '#shared/base/geometry'
import { channelsOf } from '#shared/map/drawing/placedLayers'
import { resolveBehavior } from '#shared/types/behavior'
import type { TypeDefinition } from '#shared/types/model'
import { looksOfBehavior } from '#shared/types/readyMade'

export type TypeLooks = Pick<TypeDefinition, 'color' | 'icon' | 'behavior'>

/** Documents store these names. */
const ICONS = {
  skull: Skull,
  ghost: Ghost,
  bug: Bug,
  person: User,
  crown: Crown,
  heart: Heart,
  coins: Coins,
  gem: Gem,
  star: Star,
  key: KeyRound,
  lock: Lock,
  door: DoorOpen,
  flag: Flag,
  crate: Package,
  arrow: ArrowUp,
  warning: TriangleAlert,
  sword: Sword,
  shield: Shield,
  target: Target,
  bomb: Bomb,
  bolt: Zap,
  flame: Flame,
  drop: Droplet,
  snowflake: Snowflake,
  leaf: Leaf,
  light: Lightbulb,
  sparkles: Sparkles,
  sound: Volume2,
  bell: Bell,
  footprints: Footprints,
  speech: MessageCircle,
  eye: Eye,
  spring: ChevronsUp,
  mover: MoveHorizontal,
  trophy: Trophy,
}

export const ICON_NAMES = Object.keys(ICONS) as (keyof typeof ICONS)[]

const ICON_SIDE = 24
/** In the icon's units. */
const BADGE = { corner: -4, side: 32, radius: 8, stroke: 2.5 }

export function TypeBadge({ looks, size = 16 }: { looks: TypeLooks; size?: number }): JSX.Element {
  const [{ color }, icon] = [looks, iconOf(looks)]
  const { corner, side, radius, stroke } = BADGE
  return (
    <svg
      aria-hidden
      viewBox={`${corner} ${corner} ${side} ${side}`}
      style={{ flex: 'none', width: size, height: size }}
    >
      <rect x={corner} y={corner} width={side} height={side} rx={radius} fill={color} />
      <path
        d={pathOf(icon)}
        fill="none"
        stroke={inkOn(color)}
        strokeWidth={stroke}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  )
}

export function drawTypeBadge(canvas: CanvasRenderingContext2D, looks: TypeLooks, center: Point, size: number): void {
  const [x, y, unit] = [center.x - size / 2, center.y - size / 2, size / BADGE.side]
  canvas.beginPath()
  canvas.roundRect(x, y, size, size, BADGE.radius * unit)
  Object.assign(canvas, { strokeStyle: '#00000080', lineWidth: 4 * unit, fillStyle: looks.color }).stroke()
  canvas.fill()
  const inset = -BADGE.corner * unit
  drawTypeIcon(canvas, looks, { x: x + inset, y: y + inset }, size - 2 * inset)
}

/** Over something that has the type's colour already. */
export function drawTypeIcon(canvas: CanvasRenderingContext2D, looks: TypeLooks, { x, y }: Point, size: number): void {
  canvas.save()
  canvas.translate(x, y)
  canvas.scale(size / ICON_SIDE, size / ICON_SIDE)
  Object.assign(canvas, {
    strokeStyle: inkOn(looks.color),
    lineWidth: BADGE.stroke,
    lineCap: 'round',
    lineJoin: 'round',
  })
  canvas.stroke(canvasPathOf(iconOf(looks)))
  canvas.restore()
}

/** A type that acts and has no icon of its own has that of what it does. */
export function iconOf({ icon, behavior }: TypeLooks): string | undefined {
  const resolved = icon === undefined ? resolveBehavior(behavior) : undefined
  return resolved ? looksOfBehavior(resolved).icon : icon
}

/** Dark or white, whichever can be read on this colour. Any that is not `#rrggbb` is one of our own light ones. */
export function inkOn(color: string): string {
  const [red, green, blue] = channelsOf(color)
  return color.startsWith('#') && 0.3 * red + 0.6 * green + 0.1 * blue < 110 ? '#ffffff' : '#14151a'
}

const pathOf = memoize((icon: string | undefined): string => {
  const name = ICON_NAMES.find((each) => each === icon)
  return name ? ICONS[name].map(asPath).join('') : ''
})

const canvasPathOf = memoize((icon: string | undefined) => new Path2D(pathOf(icon)))

function asPath([tag, { d, cx, cy, r, x, y, width, height, x1, y1, x2, y2, points }]: IconNode[number]): string {
  if (tag === 'circle')
    return `M${cx} ${cy}m-${r} 0a${r} ${r} 0 1 0 ${2 * Number(r)} 0a${r} ${r} 0 1 0 -${2 * Number(r)} 0`
  if (tag === 'rect') return `M${x} ${y}h${width}v${height}h-${width}z`
  if (tag === 'line') return `M${x1} ${y1}L${x2} ${y2}`
  // A path may start with a relative move.
  return tag === 'path' ? `M0 0${d}` : `M${points}`
}
