import weakMemoize from '@emotion/weak-memoize'
import type { JSX } from 'react'
import { Group } from 'react-konva'
import { minus } from '#shared/base/geometry'
import { conflictsOf, type StoredConflict } from '#shared/document/storedConflicts'
import { layerOrigin, placedLayers } from '#shared/map/drawing/placedLayers'
import { boundsOfLayer, geometryOfLayer } from '#shared/map/ruleLayers'
import { patchOf, regionOfPatch } from '#shared/map/stored/mergeCells'
import type { SceneProps } from '../tool'
import { parallaxCenter } from '../view'
import { TouchedCells } from './Guides'

const regionOf = weakMemoize((conflict: StoredConflict) => {
  const patch = patchOf(conflict)
  return patch && regionOfPatch(patch)
})

/** Marks the cells that two sides of a merge painted differently. */
export function ConflictOverlay({ tab, map, visible }: SceneProps): JSX.Element[] {
  return conflictsOf(map).flatMap((conflict, index) => {
    const [region, step] = [regionOf(conflict), conflict.path[1]]
    if (!region) return []
    const placed = placedLayers(map).find(({ layer }) => typeof step === 'object' && layer.id === step.id)
    const origin = placed ? layerOrigin(map, placed, parallaxCenter(tab)) : { x: 0, y: 0 }
    return (
      <Group key={index} {...origin}>
        <TouchedCells
          geometry={geometryOfLayer(map, placed?.layer)}
          bounds={boundsOfLayer(map, placed?.layer)}
          visible={{ ...visible, ...minus(visible, origin) }}
          region={region}
          tone="danger"
        />
      </Group>
    )
  })
}
