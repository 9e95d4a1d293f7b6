import { Info } from 'lucide-react'
import { useEffect, useSyncExternalStore, type JSX } from 'react'
import { Group, Layer } from 'react-konva'
import { useStore } from 'zustand'
import type { Point } from '#shared/base/geometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Drag } from '../../canvas/drag'
import { Viewport, type WorldPointer } from '../../canvas/Viewport'
import type { TabProps } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { TestOverlay } from '../landing/TestOverlay'
import { ObjectGuides } from '../objects/drawing/ObjectGuides'
import { ObjectMenu } from '../objects/ObjectMenu'
import { runningGame } from '../play/Game'
import { PlayHud } from '../play/PlayHud'
import { PlayLayer } from '../play/PlayLayer'
import { ReachLegend } from '../reach/ReachLegend'
import { ReachOverlay } from '../reach/ReachOverlay'
import { useSettledMap } from '../settled'
import { cellUnder, gridOrigin } from '../tools/aim'
import { followMovedCells } from '../tools/lifted'
import { MapToolbar, ToolStrip } from '../tools/MapToolbar'
import type { SceneProps } from '../tools/tool'
import { currentTool } from '../tools/tools'
import { mapCamera, mapDisplay, mapHand, mapView, parallaxCenter, pixelBounds, type MapTab } from '../view'
import { Backdrop } from './Backdrop'
import { CollisionOverlay } from './CollisionOverlay'
import { fitMap } from './fitMap'
import { Border, Grid, Marquee } from './Guides'
import { Layers, seenFrom } from './Layers'
import css from './MapCanvas.module.css'
import { Minimap } from './Minimap'
import { TouchedCells } from './TouchedCells'
import { usePreview } from './usePreview'

/** The map with its tools around it. */
export function MapCanvas({ tab }: TabProps<GameMap>): JSX.Element {
  const map = useSettledMap(tab)
  const { game } = useStore(runningGame(tab))
  const hasMinimap = useStore(mapDisplay(tab), ({ minimap }) => minimap)
  const note = useSyncExternalStore(
    tab.subscribe,
    () => currentTool(tab).obstacle?.(tab) ?? currentTool(tab).hint?.(tab),
  )
  const cursor = useSyncExternalStore(tab.subscribe, () =>
    currentTool(tab).cursor?.(tab, mapHand(tab).getState().pointer),
  )
  useEffect(() => followMovedCells(tab), [tab])
  // A canvas that is taken away never hears the pointer leave.
  useEffect(() => () => mapHand(tab).setState({ pointer: null }), [tab])
  return (
    <>
      <MapToolbar tab={tab} />
      <div className={css.workArea}>
        <ToolStrip tab={tab} />
        <ObjectMenu tab={tab}>
          <div className={css.canvas}>
            <Viewport
              label={t('map.canvas')}
              store={mapCamera(tab)}
              content={pixelBounds(map)}
              fit={fitMap}
              cursor={cursor}
              describe={(point) => describe(tab, point)}
              onPress={(pointer) => press(tab, pointer)}
              onHover={(pointer) => mapHand(tab).setState({ pointer })}
            >
              {({ camera, visible }) => <Scene tab={tab} zoom={camera.zoom} visible={visible} />}
            </Viewport>
            {note && !game && (
              <p role="note" className={css.obstacle}>
                <Info />
                {note}
              </p>
            )}
            {hasMinimap && !game && <Minimap tab={tab} />}
            <PlayHud tab={tab} />
            <ReachLegend tab={tab} hidden={Boolean(game)} />
          </div>
        </ObjectMenu>
      </div>
    </>
  )
}

/** The art is on one canvas and the guides on another, so that a tool's overlay never has the art drawn again. */
function Scene({ tab, zoom, visible }: Omit<SceneProps, 'map'>): JSX.Element {
  const content = useContent(tab)
  const preview = usePreview(tab)
  const { selection, paints } = useStore(mapView(tab))
  const display = useStore(mapDisplay(tab))
  const touched = useStore(mapHand(tab), (hand) => hand.touched) ?? preview?.touched
  const { Overlay } = currentTool(tab)
  const scene = { tab, map: preview?.map ?? content, zoom, visible }
  const origin = gridOrigin(tab)
  const onGrid = { ...scene, visible: seenFrom(origin, visible) }
  return (
    <>
      <Layer imageSmoothingEnabled={false}>
        <Backdrop {...scene} />
        <Layers {...scene} center={parallaxCenter(tab)} />
      </Layer>
      <Layer imageSmoothingEnabled={false}>
        {(display.collision || paints === 'collision') && <CollisionOverlay {...scene} />}
        <Border {...scene} />
        <Group {...origin}>
          {display.grid && <Grid {...onGrid} />}
          {touched && <TouchedCells {...onGrid} region={touched} />}
          {selection && <Marquee map={content} area={selection} />}
        </Group>
        <ObjectGuides {...scene} />
        <ReachOverlay {...scene} />
        <TestOverlay {...scene} />
        {Overlay && <Overlay {...scene} />}
      </Layer>
      <PlayLayer tab={tab} zoom={zoom} />
    </>
  )
}

function press(tab: MapTab, pointer: WorldPointer): Drag<WorldPointer> | undefined {
  const drag = currentTool(tab).press(tab, pointer)
  if (!drag) return undefined
  const release = (): void => mapHand(tab).setState({ isDragging: false, touched: null })
  mapHand(tab).setState({ isDragging: true })
  return {
    followsEveryMove: drag.followsEveryMove,
    move: (to) => drag.move(to),
    end(at) {
      drag.end?.(at)
      release()
    },
    cancel() {
      drag.cancel?.()
      release()
    },
  }
}

function describe(tab: MapTab, point: Point): string {
  const { x: column, y: row } = cellUnder(tab, point)
  return t('map.position', { column, row, x: Math.floor(point.x), y: Math.floor(point.y) })
}
