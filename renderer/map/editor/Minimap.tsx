import { clamp } from 'es-toolkit'
import { memo, useState, type JSX, type PointerEvent as ReactPointerEvent } from 'react'
import { Layer, Stage } from 'react-konva'
import { useStore } from 'zustand'
import { intersection } from '#shared/base/geometry'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { visibleRect } from '../../canvas/camera'
import { trackDrag } from '../../canvas/drag'
import { lookAt } from '../camera'
import { Backdrop } from '../canvas/Guides'
import { mapCamera, useSettledMap, type MapProps } from '../view'
import { Layers } from './Layers'
import css from './MapCanvas.module.css'

const MOST = { width: 176, height: 128 }
const LEAST_SIDE = 8

/** The whole map, while part of it is out of view. A click or a drag moves the view there. */
export function Minimap({ tab }: MapProps): JSX.Element | null {
  const settled = useSettledMap(tab)
  const { camera, size } = useStore(mapCamera(tab))
  // Hidden, it keeps its last picture, so that a pan which shows it again need not paint the whole map.
  const [map, setMap] = useState<GameMap>()
  if (!camera || !size) return null
  const whole = pixelBounds(settled)
  const seen = intersection(visibleRect(camera, size), whole)
  const isHidden = Boolean(seen && whole.width - seen.width < 1 && whole.height - seen.height < 1)
  if (!isHidden && map !== settled) setMap(settled)
  if (!map) return null
  const world = pixelBounds(map)
  const zoom = Math.min(MOST.width / world.width, MOST.height / world.height)

  const press = ({ currentTarget, nativeEvent }: ReactPointerEvent): void => {
    const box = currentTarget.getBoundingClientRect()
    const move = ({ clientX, clientY }: PointerEvent): void => {
      const x = world.x + clamp((clientX - box.left) / zoom, 0, world.width)
      const y = world.y + clamp((clientY - box.top) / zoom, 0, world.height)
      lookAt(tab, { x, y })
    }
    move(nativeEvent)
    trackDrag({ move, cancel: () => mapCamera(tab).setState({ camera }) })
  }

  const frame = seen && {
    left: (seen.x - world.x) * zoom,
    top: (seen.y - world.y) * zoom,
    width: seen.width * zoom,
    height: seen.height * zoom,
  }
  return (
    <div role="img" aria-label={t('map.minimap')} className={css.minimap} hidden={isHidden} onPointerDown={press}>
      <Picture tab={tab} map={map} zoom={zoom} />
      {frame && <div className={css.seen} style={frame} />}
    </div>
  )
}

// Panning moves only the frame.
const Picture = memo(function Picture({ tab, map, zoom }: MapProps & { map: GameMap; zoom: number }) {
  const world = pixelBounds(map)
  const side = (pixels: number): number => Math.max(LEAST_SIDE, Math.round(pixels * zoom))
  const size = { width: side(world.width), height: side(world.height) }
  const center = map.parallaxOrigin ?? { x: 0, y: 0 }
  return (
    <Stage {...size} x={-world.x * zoom} y={-world.y * zoom} scaleX={zoom} scaleY={zoom} listening={false}>
      <Layer>
        <Backdrop map={map} zoom={zoom} />
        <Layers {...{ tab, map, zoom, center }} visible={world} miniature />
      </Layer>
    </Stage>
  )
})
