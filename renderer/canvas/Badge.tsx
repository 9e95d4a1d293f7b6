import type { JSX } from 'react'
import { Circle, Group, Line, Text } from 'react-konva'
import type { Point } from '#shared/base/geometry'

/** They are drawn on a dark casing over the art, so they are the same in both themes. */
export const CASING = '#101218'
export const MARK_COLORS = { good: '#5fe39a', caution: '#ffc94d', bad: '#ff6b81', plain: '#ffffff' }

export const BADGE_RADIUS = 8
const TICK = [-4, 0, -1, 3, 4, -3]
const CROSS = [-3, -3, 3, 3, 0, 0, 3, -3, -3, 3]
const TEXT_BOX = { x: -2 * BADGE_RADIUS, y: 0.5 - BADGE_RADIUS, width: 4 * BADGE_RADIUS, height: 2 * BADGE_RADIUS }

interface Props {
  at: Point
  zoom: number
  tone: keyof typeof MARK_COLORS
  /** A character or two. Without any, a good one has a tick and the others a cross. */
  sign?: string
}

/** A disc on the map, the same size at any zoom. */
export function Badge({ at, zoom, tone, sign }: Props): JSX.Element {
  return (
    <Group x={at.x} y={at.y} scaleX={1 / zoom} scaleY={1 / zoom}>
      <Circle radius={BADGE_RADIUS} fill={MARK_COLORS[tone]} stroke={CASING} strokeWidth={1.5} />
      {sign === undefined ? (
        <Line
          points={tone === 'good' ? TICK : CROSS}
          stroke={CASING}
          strokeWidth={2}
          lineCap="round"
          lineJoin="round"
        />
      ) : (
        <Text
          {...TEXT_BOX}
          text={sign}
          fill={CASING}
          fontSize={11}
          fontStyle="bold"
          align="center"
          verticalAlign="middle"
        />
      )}
    </Group>
  )
}
