import { useMemo, useState, type JSX } from 'react'
import { Group, Layer, Line, Rect as KonvaRect } from 'react-konva'
import { plus, type Rect } from '#shared/base/geometry'
import { coverOf, type ClueExtent } from '#shared/convert/tiled/collision/cover'
import type { CellGrid } from '#shared/map/chunks'
import { outlineOf, shapeBox } from '#shared/map/drawing/outlines'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { boundsOfLayer, geometryOfLayer } from '#shared/map/ruleLayers'
import { t } from '#shared/messages/translate'
import { createCameraStore } from '../canvas/camera'
import { Viewport } from '../canvas/Viewport'
import { fitMap } from '../map/camera'
import { CollisionOverlay } from '../map/canvas/CollisionOverlay'
import { Backdrop } from '../map/canvas/Guides'
import { patternBitmap, patternStyle, pixelOf } from '../map/canvas/renderTiles/cellBitmaps'
import { cellsOfGrid } from '../map/canvas/renderTiles/rasterize'
import { RenderTiles } from '../map/canvas/renderTiles/RenderTiles'
import { LayerStack, seenFrom } from '../map/editor/Layers'
import css from './collision.module.css'

const HIGHLIGHT = '#ffe14d'
const HIGHLIGHT_FILL = `${HIGHLIGHT}80`
const DIMMED = '#14151a80'

/** A map under its collision. `pointed` is the key of a clue, whose tiles and objects are lit. */
export function MapPreview({ map, pointed }: { map: GameMap; pointed?: string }): JSX.Element {
  const [store] = useState(createCameraStore)
  const covers = useMemo(() => (pointed === undefined ? undefined : coverOf(map, pointed)), [map, pointed])
  const area = pixelBounds(map)
  // Where parallax leaves every layer in its place.
  const center = map.parallaxOrigin ?? { x: 0, y: 0 }
  return (
    <div className={css.canvas}>
      <Viewport
        label={t('collision.preview')}
        store={store}
        content={area}
        fit={(_, size) => fitMap({ ...map, world: undefined }, size)}
      >
        {({ camera: { zoom }, visible }) => (
          <>
            <Layer imageSmoothingEnabled={false}>
              <Backdrop {...{ map, zoom, visible }} />
              <LayerStack {...{ map, zoom, visible, center }} animated={false} />
            </Layer>
            <Layer imageSmoothingEnabled={false}>
              {covers && <KonvaRect {...visible} fill={DIMMED} />}
              {covers?.map((cover) => (
                <CoverView key={cover.layer.id} {...{ map, cover, visible }} />
              ))}
              <CollisionOverlay {...{ map, visible }} />
            </Layer>
          </>
        )}
      </Viewport>
    </div>
  )
}

interface CoverProps {
  map: GameMap
  cover: ClueExtent
  visible: Rect
}

function CoverView({ map, cover, visible }: CoverProps): JSX.Element {
  if ('cells' in cover) return <CoveredCells {...{ map, cover, visible }} cells={cover.cells} />
  return (
    <>
      {cover.objects.map((object) => {
        const points = outlineOf(map, object, shapeBox(map, object)).map((point) => plus(point, cover.offset))
        return (
          <Line
            key={object.id}
            points={points.flatMap(({ x, y }) => [x, y])}
            closed={object.shape.kind !== 'polyline'}
            fill={HIGHLIGHT_FILL}
            stroke={HIGHLIGHT}
            strokeScaleEnabled={false}
          />
        )
      })}
    </>
  )
}

function CoveredCells({
  map,
  cover: { layer, offset },
  cells,
  visible,
}: CoverProps & { cells: CellGrid }): JSX.Element {
  const style = useMemo(() => {
    const pixel = pixelOf(HIGHLIGHT_FILL)
    return patternStyle(geometryOfLayer(map, layer), boundsOfLayer(map, layer), (_, { block }) =>
      patternBitmap(block, () => pixel),
    )
  }, [map, layer])
  return (
    <Group {...offset}>
      <RenderTiles style={style} cells={cellsOfGrid(cells)} visible={seenFrom(offset, visible)} />
    </Group>
  )
}
