import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { inflated, intersection, minus, plus } from '#shared/base/geometry'
import { chunkKeysIn } from '#shared/map/cellGrid'
import { gridShiftOf } from '#shared/map/rules/RuleTiles'
import { onDevice } from '../../canvas/screenDrawing'
import { useTabValue } from '../../documents/editor'
import { currentRuleSet, rulesView } from '../../tilesetPanes/ruleView'
import { lineAround, pathThrough } from '../canvas/cellPaths'
import type { SceneProps } from '../tool'
import { firingsIn, ruledOrigin, ruledTiles } from './firing'
import { isEditingRules, ruledLayer } from './view'

/** With more in view, cells are too small to point out. */
const MOST_CELLS = 256 * 256
const SMALLEST_OUTLINED_PIXELS = 12
const COLORS = { wash: '#ffd84d59', line: '#ffd84d', halo: '#000000b3' }

/** The cells in which the selected rule or group fires, or the one that the pointer is over in the list. */
export function FiringOverlay({ tab, visible }: SceneProps): JSX.Element | null {
  const itemId = useStore(rulesView(tab), (view) => view.hoveredId ?? view.itemId)
  const layer = useTabValue(tab, () => (isEditingRules(tab) ? ruledLayer(tab) : undefined))
  const tiles = layer && itemId !== undefined && ruledTiles(tab)
  if (!tiles) return null
  const group = currentRuleSet(tab)?.groups.find(({ id }) => id === itemId)
  const shown = new Set(group ? idsOf(group.rules) : [itemId])
  const origin = plus(ruledOrigin(tab), gridShiftOf(tab.content, layer))
  const area = intersection(tiles.area, inflated(tiles.geometry.cellsIn({ ...visible, ...minus(visible, origin) }), 1))
  if (!area || area.width * area.height > MOST_CELLS) return null

  const draw = (context: Context): void =>
    onDevice(context, (canvas, device) => {
      const firings = chunkKeysIn(area).flatMap((key) =>
        firingsIn(tiles.inChunk(key)).filter(({ rule }) => rule && shown.has(rule.id)),
      )
      const cells = firings.map(({ column, row }) => ({ x: column, y: row, width: 1, height: 1 }))
      canvas.fillStyle = COLORS.wash
      if (tiles.geometry.grid.orientation) {
        const path = pathThrough(
          cells.map((cell) => lineAround(tiles.geometry, cell)),
          device,
        )
        canvas.fill(path)
        canvas.strokeStyle = COLORS.line
        return canvas.stroke(path)
      }
      const boxes = cells.map((cell) => device.rectOf(tiles.geometry.boundsOf(cell)))
      for (const [x, y, width, height] of boxes) {
        canvas.fillRect(x, y, width, height)
        if (width < SMALLEST_OUTLINED_PIXELS * devicePixelRatio) continue
        canvas.strokeStyle = COLORS.halo
        canvas.strokeRect(x + 1.5, y + 1.5, width - 3, height - 3)
        canvas.strokeStyle = COLORS.line
        canvas.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1)
      }
    })
  return <Shape {...origin} sceneFunc={draw} />
}
