import type { JSX } from 'react'
import { Circle, Group, Line } from 'react-konva'
import type { Point } from '#shared/base/geometry'
import type { Verdict } from '#shared/playtest/reach/reach'

const RADIUS = 8
const TICK = [-4, 0, -1, 3, 4, -3]
const CROSS = [-3, -3, 3, 3, 0, 0, 3, -3, -3, 3]

export function badgeColor(isGood: boolean): string {
  return VERDICT_STYLES[isGood ? 'reachable' : 'noRoute'].color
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

/** They are drawn on a dark casing over the art, so they are the same in both themes. */
export const CASING = '#101218'

/** Dashes are in widths of the line, so that the verdicts can be told apart without their colours. */
export const VERDICT_STYLES: Record<Verdict, { color: string; dash: number[] }> = {
  reachable: { color: '#5fe39a', dash: [] },
  deadEnd: { color: '#ffc94d', dash: [3, 1.5] },
  noRoute: { color: '#ff6b81', dash: [1, 1] },
}
