import type { JSX } from 'react'
import { Circle, Group, Line } from 'react-konva'
import { useStore } from 'zustand'
import { useThemeColors } from '../../ui/theme'
import type { SceneProps } from '../tools/tool'
import { testView, useTestResults } from './testView'

const TICK = [-3.5, 0, -1, 2.5, 3.5, -2.5]
const CROSS = [-3, -3, 3, 3, 0, 0, 3, -3, -3, 3]

/** Each saved test's path, with a tick or a cross where it should end. */
export function TestMarks({ tab, zoom }: SceneProps): JSX.Element[] {
  const { success, danger, panel } = useThemeColors()
  const selectedId = useStore(testView(tab), (view) => view.selectedId)
  return useTestResults(tab).map(({ test, path, passed }) => {
    const color = passed ? success : danger
    const isSelected = test.id === selectedId
    return (
      <Group key={test.id}>
        <Line
          points={path.flatMap(({ x, y }) => [x, y])}
          stroke={color}
          strokeWidth={isSelected ? 2 : 1}
          strokeScaleEnabled={false}
          opacity={isSelected || !passed ? 1 : 0.5}
        />
        <Group {...test.ends} scaleX={1 / zoom} scaleY={1 / zoom}>
          <Circle radius={7} fill={color} stroke={panel} strokeWidth={1.5} />
          <Line points={passed ? TICK : CROSS} stroke={panel} strokeWidth={1.75} lineCap="round" lineJoin="round" />
        </Group>
      </Group>
    )
  })
}
