import type { JSX } from 'react'
import { Group } from 'react-konva'
import { useStore } from 'zustand'
import type { Point, Rect } from '#shared/base/geometry'
import { layerOrigin, placedLayers } from '#shared/map/drawing/placedLayers'
import { pixelBounds } from '#shared/map/gridGeometry'
import { useTabValue } from '../../documents/editor'
import { ImageLayerView, TileLayerView } from '../canvas/LayerViews'
import { ObjectLayerView } from '../objects/drawing/ObjectLayerView'
import type { SceneProps } from '../tool'
import { currentLayer, mapDisplay } from '../view'

interface Props extends SceneProps {
  /** Decides where parallax puts each layer. */
  center: Point
  /** Leaves out objects and animation. */
  miniature?: boolean
}

const DIMMED_OPACITY = 0.25

/** The visible layers, bottom first, each where its offset and parallax put it. */
export function Layers({ center, miniature = false, ...scene }: Props): JSX.Element[] {
  const { tab } = scene
  const animated = useStore(mapDisplay(tab), ({ animation }) => animation && !miniature)
  const highlighted = useTabValue(tab, () =>
    mapDisplay(tab).getState().highlight && !miniature ? currentLayer(tab)?.id : undefined,
  )
  const shown = placedLayers(scene.map).filter(({ visible }) => visible)
  return shown.map((placed) => {
    const { layer } = placed
    const origin = layerOrigin(scene.map, placed, center)
    const props = { ...scene, visible: seenFrom(origin, scene.visible), placed }
    const mapArea = seenFrom(origin, pixelBounds(scene.map))
    const isDimmed = highlighted !== undefined && ![layer, ...placed.groups].some(({ id }) => id === highlighted)
    return (
      <Group key={layer.id} {...origin} opacity={isDimmed ? DIMMED_OPACITY : 1}>
        {layer.kind === 'tiles' && <TileLayerView {...props} layer={layer} animated={animated} />}
        {layer.kind === 'image' && <ImageLayerView {...props} layer={layer} mapArea={mapArea} />}
        {layer.kind === 'objects' && !miniature && <ObjectLayerView {...props} layer={layer} animated={animated} />}
      </Group>
    )
  })
}

export function seenFrom(origin: Point, area: Rect): Rect {
  return { ...area, x: area.x - origin.x, y: area.y - origin.y }
}
