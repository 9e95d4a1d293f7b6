import type { JSX } from 'react'
import { Layer } from 'react-konva'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { Checkerboard } from '../../canvas/Checkerboard'
import { Viewport } from '../../canvas/Viewport'
import type { TabProps } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { currentTool } from '../tools/tools'
import { mapCamera, mapHand, mapView, pixelBounds, viewCenter } from '../view'
import { Layers } from './Layers'

export function MapCanvas({ tab }: TabProps<GameMap>): JSX.Element {
  const map = useContent(tab)
  const tool = useStore(mapView(tab), () => currentTool(tab))
  const cursor = useStore(mapHand(tab), ({ pointer }) => tool.cursor?.(tab, pointer))
  return (
    <Viewport
      label={t('map.canvas')}
      store={mapCamera(tab)}
      content={pixelBounds(map)}
      cursor={cursor}
      onPress={(pointer) => tool.press(tab, pointer)}
      onHover={(pointer) => mapHand(tab).setState({ pointer })}
    >
      {({ camera: { zoom }, visible }) => (
        <>
          <Layer imageSmoothingEnabled={false}>
            <Checkerboard area={pixelBounds(map)} zoom={zoom} />
            <Layers {...{ tab, map, zoom, visible }} center={viewCenter(tab)} />
          </Layer>
          <Layer imageSmoothingEnabled={false}>
            {tool.Overlay && <tool.Overlay {...{ tab, map, zoom, visible }} />}
          </Layer>
        </>
      )}
    </Viewport>
  )
}
