import type { JSX } from 'react'
import { Circle, Group, Line } from 'react-konva'
import type { Point } from '#shared/base/geometry'
import { CASING, LOOKS } from '../reach/looks'

const RADIUS = 8
const TICK = [-4, 0, -1, 3, 4, -3]
const CROSS = [-3, -3, 3, 3, 0, 0, 3, -3, -3, 3]

export function badgeColor(isGood: boolean): string {
  return LOOKS[isGood ? 'reachable' : 'noRoute'].color
}

/** A tick or a cross on the map, the same size at any zoom. */
export function Badge({ at, isGood, zoom }: { at: Point; isGood: boolean; zoom: number }): JSX.Element {
  return (
    <Group {...at} scaleX={1 / zoom} scaleY={1 / zoom}>
      <Circle radius={RADIUS} fill={badgeColor(isGood)} stroke={CASING} strokeWidth={1.5} />
      <Line points={isGood ? TICK : CROSS} stroke={CASING} strokeWidth={2} lineCap="round" lineJoin="round" />
    </Group>
  )
}
