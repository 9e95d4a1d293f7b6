import type { JSX } from 'react'
import { Group, Line } from 'react-konva'
import { useStore } from 'zustand'
import { Badge, badgeColor } from '../canvas/Badge'
import type { SceneProps } from '../tools/tool'
import { testView, useTestResults } from './testView'

/** Each saved test's path, with a tick or a cross where it should end. */
export function TestOverlay({ tab, zoom }: SceneProps): JSX.Element[] {
  const selectedId = useStore(testView(tab), (view) => view.selectedId)
  return useTestResults(tab).map(({ test, path, passed }) => {
    const isSelected = test.id === selectedId
    return (
      <Group key={test.id}>
        <Line
          points={path.flatMap(({ x, y }) => [x, y])}
          stroke={badgeColor(passed)}
          strokeWidth={isSelected ? 2 : 1}
          strokeScaleEnabled={false}
          opacity={isSelected || !passed ? 1 : 0.5}
        />
        <Badge at={test.ends} isGood={passed} zoom={zoom} />
      </Group>
    )
  })
}
