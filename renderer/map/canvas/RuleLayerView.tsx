import { useMemo, useState, type JSX } from 'react'
import { Group } from 'react-konva'
import type { GameMap } from '#shared/map/model'
import { boundsOfLayer, geometryOfLayer, ruleSetOf } from '#shared/map/ruleLayers'
import type { RuleLayer } from '#shared/map/ruleModel'
import { drawnValues, ruledExtent, valuesHiddenInPlay } from '#shared/map/rules/looks'
import { RuleTiles } from '#shared/map/rules/RuleTiles'
import { useImagesRevision } from '../../canvas/images'
import type { LayerProps } from '../tool'
import { pixelsOf } from './LayerViews'
import { NO_BITMAP, patternBitmap, patternStyle, pixelOf } from './renderTiles/cellBitmaps'
import { cellsOfGrid } from './renderTiles/rasterize'
import { RenderTiles } from './renderTiles/RenderTiles'
import { cellsOfRules, ruleStyle } from './renderTiles/ruleCells'

/** What the rules draw, over the colours of the values that they do not. */
export function RuleLayerView(props: LayerProps<RuleLayer> & { animated: boolean; isGame: boolean }): JSX.Element {
  const { map, layer, placed, visible, animated, isGame } = props
  const { opacity, tint } = placed
  const [follow] = useState(tilesFollower)
  const tiles = useMemo(() => follow(map, layer), [follow, map, layer])
  const uncolored = useMemo(() => (isGame ? valuesHiddenInPlay : drawnValues)(map, layer), [isGame, map, layer])
  const revision = useImagesRevision()
  const reach = JSON.stringify([tiles.area, ruledExtent(map, layer)])
  const style = useMemo(
    () => ruleStyle(map, layer, tiles, { opacity, tint, animated, pixelsOf }),
    // oxlint-disable-next-line react/exhaustive-deps -- all that it reads; the revision stands for `pixelsOf`
    [tiles.geometry, map.tileWidth, map.tileHeight, map.tilesets, reach, opacity, tint, animated, revision],
  )
  return (
    <>
      {layer.source === undefined && (
        <Group opacity={opacity}>
          <ValuesView map={map} layer={layer} visible={visible} except={uncolored} />
        </Group>
      )}
      <RenderTiles style={style} cells={cellsOfRules(map, layer, tiles)} visible={visible} />
    </>
  )
}

/** Gives a layer's tiles after each edit, keeping all that the edit left alone. */
function tilesFollower(): (map: GameMap, layer: RuleLayer) => RuleTiles {
  let last: RuleTiles | undefined
  return (map, layer) => (last = new RuleTiles(map, layer, last))
}

interface ValuesProps extends Pick<LayerProps<RuleLayer>, 'map' | 'layer' | 'visible'> {
  /** The numbers to leave out. */
  except?: number[]
}

const UNKNOWN = [pixelOf('#808080c0'), pixelOf('#80808040')] as const

/** Each cell in its value's colour, or striped where the value has been deleted. */
export function ValuesView({ map, layer, visible, except = [] }: ValuesProps): JSX.Element {
  const values = ruleSetOf(map, layer)?.values
  const [geometry, bounds] = [geometryOfLayer(map, layer), boundsOfLayer(map, layer)]
  const shown = JSON.stringify([bounds, except])
  const style = useMemo(
    () =>
      patternStyle(geometry, bounds, (number, { block }) => {
        if (except.includes(number)) return NO_BITMAP
        const color = values?.find((value) => value.number === number)?.color
        const pixel = color && pixelOf(color)
        return patternBitmap(block, (x, y) => pixel || UNKNOWN[(x + y) & 4 ? 1 : 0])
      }),
    // oxlint-disable-next-line react/exhaustive-deps -- `shown` stands for `bounds` and `except`
    [geometry, values, shown],
  )
  return <RenderTiles style={style} cells={cellsOfGrid(layer.values)} visible={visible} />
}
