import type { JSX } from 'react'
import { Group } from 'react-konva'
import { minus, plus } from '#shared/base/geometry'
import { layerOrigin, placedLayers } from '#shared/map/drawing/placedLayers'
import { LOOSE, pinGrid } from '#shared/map/edits/values'
import { geometryOfLayer, sourceOf, tileAreaOf } from '#shared/map/ruleLayers'
import type { RuleLayer } from '#shared/map/ruleModel'
import { gridShiftOf } from '#shared/map/rules/RuleTiles'
import type { SceneProps } from '../tool'
import { currentLayer, parallaxCenter } from '../view'
import { usePatternStyle } from './Guides'
import { patternBitmap, pixelOf } from './renderTiles/cellBitmaps'
import { cellsOfGrid, type CellBitmap, type Detail } from './renderTiles/rasterize'
import { RenderTiles } from './renderTiles/RenderTiles'

/** A corner on each pinned cell of the current layer: solid if it was pinned by hand, and hollow if by an import. */
export function PinMarks({ tab, map, visible }: SceneProps): JSX.Element | null {
  const placed = placedLayers(map).find(({ layer }) => layer.id === currentLayer(tab)?.id)
  if (placed?.layer.kind !== 'rules' || !placed.layer.pins || !placed.visible) return null
  const origin = plus(layerOrigin(map, placed, parallaxCenter(tab)), gridShiftOf(map, placed.layer))
  return (
    <Group {...origin}>
      <Marks map={map} layer={placed.layer} visible={{ ...visible, ...minus(visible, origin) }} />
    </Group>
  )
}

function Marks({ map, layer, visible }: Pick<SceneProps, 'map' | 'visible'> & { layer: RuleLayer }): JSX.Element {
  const style = usePatternStyle(geometryOfLayer(map, sourceOf(map, layer)), tileAreaOf(map, layer), markOf)
  return <RenderTiles style={style} cells={cellsOfGrid(pinGrid(layer))} visible={visible} />
}

const [INK, EDGE] = [pixelOf('#ffd24a'), pixelOf('#14151a')]

function markOf(value: number, { block }: Detail): CellBitmap {
  const side = Math.max(1, Math.round(Math.min(block.width, block.height) * 0.35))
  return patternBitmap(block, (x, y) => {
    const depth = side - 1 - x - y
    if (depth < 0) return depth === -1 ? EDGE : 0
    return value === LOOSE && depth > 0 ? 0 : INK
  })
}
