import type { JSX } from 'react'
import { Group } from 'react-konva'
import { useStore } from 'zustand'
import type { Point, Rect } from '#shared/base/geometry'
import { layerOrigin, pictureArea, placedLayers, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { MapObject } from '#shared/map/model'
import { useTabValue } from '../../documents/editor'
import { ImageLayerView, useTileStyles } from '../canvas/LayerViews'
import { drawnTogether } from '../canvas/renderTiles/layerRuns'
import { cellsOfStack } from '../canvas/renderTiles/rasterize'
import { RenderTiles } from '../canvas/renderTiles/RenderTiles'
import { RuleLayerView, ValuesView } from '../canvas/RuleLayerView'
import { ObjectLayerView } from '../objects/drawing/ObjectLayerView'
import { objectView } from '../objects/view'
import { placeOnCanvas } from '../play/PlayedRoom'
import { shownPlay } from '../play/view'
import type { SceneProps } from '../tool'
import { currentLayer, mapCamera, mapDisplay } from '../view'

interface Props extends SceneProps {
  /** Decides where parallax puts each layer. */
  center: Point
  /** Leaves out objects and animation. */
  miniature?: boolean
}

const DIMMED_OPACITY = 0.25
const OVERLAY_OPACITY = 0.65

/** The layers as a tab's display settings have them. */
export function Layers({ tab, miniature = false, ...scene }: Props): JSX.Element {
  const animated = useStore(mapDisplay(tab), ({ animation }) => animation && !miniature)
  const highlighted = useTabValue(tab, () =>
    mapDisplay(tab).getState().highlight && !miniature && shownPlay(tab).getState().away === undefined
      ? currentLayer(tab)?.id
      : undefined,
  )
  const isGame = useStore(mapCamera(tab), (state) => state.isGame)
  const lifted = useStore(objectView(tab), ({ lift }) => lift?.hidden)
  const placeOf: StackProps['placeOf'] = (object) =>
    lifted?.has(object.id) ? undefined : placeOnCanvas(tab, scene.map, object)
  return <LayerStack {...scene} {...{ miniature, animated, isGame, highlighted, placeOf }} />
}

interface StackProps extends Omit<Props, 'tab'> {
  animated: boolean
  isGame?: boolean
  /** The others are dimmed. */
  highlighted?: string
  /** Where play has put an object. Undefined if it is gone. */
  placeOf?: (object: MapObject) => MapObject | undefined
}

/** The visible layers, bottom first, each where its offset and parallax put it. */
export function LayerStack({
  center,
  miniature,
  animated,
  isGame = false,
  highlighted,
  placeOf = (object) => object,
  ...scene
}: StackProps): JSX.Element[] {
  const styleFor = useTileStyles(scene.map, animated)
  const dimmingOf = ({ layer, groups }: PlacedLayer): number =>
    highlighted === undefined || [layer, ...groups].some(({ id }) => id === highlighted) ? 1 : DIMMED_OPACITY
  const picture = pictureArea(scene.map)
  return drawnTogether(placedLayers(scene.map)).flatMap((run) => {
    const [placed, shown, isAlone] = [run[0], run.filter(({ visible }) => visible), run.length === 1]
    if (shown.length === 0) return []
    const { layer } = placed
    const grids = shown.flatMap((each) =>
      each.layer.kind === 'tiles'
        ? { grid: each.layer.cells, opacity: each.opacity * (isAlone ? 1 : dimmingOf(each)) }
        : [],
    )
    const origin = layerOrigin(scene.map, placed, center)
    const props = { ...scene, visible: seenFrom(origin, scene.visible), placed }
    const mapArea = seenFrom(origin, pixelBounds(scene.map))
    const isCut =
      (layer.kind === 'rules' && !scene.map.orientation) || (layer.kind !== 'objects' && scene.map.clip !== undefined)
    return (
      <Group
        key={layer.id}
        {...origin}
        {...(isCut && clipTo(seenFrom(placed.offset, picture)))}
        opacity={isAlone ? dimmingOf(placed) : 1}
      >
        {layer.kind === 'tiles' && (
          <RenderTiles style={styleFor(placed.tint)} cells={cellsOfStack(grids)} visible={props.visible} />
        )}
        {layer.kind === 'rules' && <RuleLayerView {...props} {...{ layer, animated, isGame }} />}
        {layer.kind === 'image' && <ImageLayerView {...props} layer={layer} mapArea={mapArea} />}
        {layer.kind === 'objects' && !miniature && (
          <ObjectLayerView {...props} layer={layer} animated={animated} placeOf={placeOf} />
        )}
      </Group>
    )
  })
}

function clipTo({ x, y, width, height }: Rect): Record<`clip${'X' | 'Y' | 'Width' | 'Height'}`, number> {
  return { clipX: x, clipY: y, clipWidth: width, clipHeight: height }
}

/** Every visible layer's values, to see over the art. */
export function ValuesOverlay({ center, ...scene }: Props): JSX.Element[] {
  return placedLayers(scene.map).flatMap((placed) => {
    const { layer } = placed
    if (layer.kind !== 'rules' || layer.source !== undefined || !placed.visible) return []
    const origin = layerOrigin(scene.map, placed, center)
    return (
      <Group key={layer.id} {...origin} opacity={OVERLAY_OPACITY}>
        <ValuesView map={scene.map} layer={layer} visible={seenFrom(origin, scene.visible)} />
      </Group>
    )
  })
}

export function seenFrom(origin: Point, area: Rect): Rect {
  return { ...area, x: area.x - origin.x, y: area.y - origin.y }
}
