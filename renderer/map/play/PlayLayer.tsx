import type { Context } from 'konva/lib/Context'
import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { useEffect, useRef, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { Pen } from '../../canvas/Pen'
import { useThemeColors } from '../../ui/theme'
import type { SceneProps } from '../tool'
import { cameraCenter, mapDisplay, mapView, parallaxCenter } from '../view'
import { drawGuides, drawRoute, drawTrails } from './drawGuides'
import { drawPlayer } from './drawPlayer'
import { runningGame } from './Game'
import { JumpArcs } from './JumpArcs'
import { frameOnCanvas } from './PlayedRoom'
import { playView, shownPlay, type Showing } from './view'

/** A canvas of its own, so that a frame of play draws neither the map nor anything of React again. */
export function PlayLayer(scene: SceneProps): JSX.Element | null {
  const { tab, map, zoom } = scene
  const { showing, away } = useStore(shownPlay(tab))
  const { isTuning, showsArc, trails } = useStore(playView(tab))
  // The arc would lie over the dropped box and its caption.
  const isDropping = useStore(mapView(tab), ({ toolId }) => toolId === 'drop')
  if (!showing && !isTuning) return null
  const drawLast = (pen: Pen): void => drawTrails(pen, map, tab.document.name, trails)
  return (
    <Layer imageSmoothingEnabled={false}>
      {showing ? (
        <Player {...scene} showing={showing} />
      ) : (
        <Shape sceneFunc={(context) => Pen.on(context, zoom, drawLast)} />
      )}
      {isTuning && showsArc && !isDropping && away === undefined && (
        <JumpArcs tab={tab} zoom={zoom} home={showing ? undefined : (map.spawn ?? cameraCenter(tab))} />
      )}
    </Layer>
  )
}

function Player({ tab, map, zoom, showing }: SceneProps & { showing: Showing }): JSX.Element {
  const colors = useThemeColors()
  const shape = useRef<KonvaShape>(null)
  useEffect(() => showing.frames.subscribe(() => shape.current?.getLayer()?.batchDraw()), [showing])

  function draw(context: Context): void {
    const frame = frameOnCanvas(tab)
    if (!frame) return
    const isAnimated = mapDisplay(tab).getState().animation
    drawPlayer(context, frame, { map, viewCenter: parallaxCenter(tab), isAnimated, colors })
    if (!runningGame(tab).getState().game) Pen.on(context, zoom, (pen) => drawRoute(pen, frame))
    else if (playView(tab).getState().showsGuides) Pen.on(context, zoom, (pen) => drawGuides(pen, frame))
  }
  return <Shape ref={shape} sceneFunc={draw} />
}
